// What a search is asked, and what it answers.
import type { SearchResult } from '@ign-train/chess/internal';
import type { TreeLine } from '@ign-train/zero/internal';
import type { Game } from './game.js';
import type { Limit, Analysis } from '@ign-train/chess/portable';

/** That of a search without one, which only closing the thread stops. */
export const LAST_TICKET = 2 ** 31 - 1;

export interface SearchOrder extends Game {
  limit: Limit;
  chess960: boolean;
  /** Search only these moves. Illegal ones are left out. */
  rootMoves?: readonly string[];
  /** Makes the search report each iteration, and end when `stop` is called with this number or a higher one. */
  ticket?: number;
  /** Which of a tree search's games this is. */
  seat?: number;
  /** How many moves a tree search describes. */
  lines?: number;
}

export interface Report extends Omit<Analysis, 'line'>, Pick<SearchResult, 'visits' | 'resigns'> {
  line: string[];
  permilleFull?: number;
  lines?: (Omit<TreeLine, 'line'> & { line: string[] })[];
}

export const resultOf = ({ line, score, depth, nodes }: Report): SearchResult => ({
  move: line[0],
  score,
  depth,
  nodes,
});
