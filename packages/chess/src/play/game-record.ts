import { START_FEN } from '../board/fen.js';
import { visitsText } from '../data/visits.js';
import type { Score } from '../player.js';
import type { Game, GameEnd, GameResult } from './game.js';

/** Centipawns, `#3` for a mate, `>40` or `<40` for a bound, or null for none. */
export type StoredScore = number | string | null;

/** All that one self-play game gave, before any filter. A data set keeps these as lines of JSON. */
export interface GameRecord {
  game: number;
  /** How many lopsided openings were dropped before this one. */
  attempt: number;
  fen: string;
  /** The book's and the random moves, in UCI notation with spaces between. */
  opening: string;
  /** The engine's moves. */
  moves: string;
  /** One for each of `moves`, from the view of the side that made it. */
  scores: StoredScore[];
  /** From a tree search, one for each of `moves`: `e2e4:60 d2d4:31`. */
  visits?: string[];
  result: GameResult | '*';
  /** `failed`: the game broke the engine twice, and was left out. */
  end: GameEnd | 'failed';
}

export const splitMoves = (moves: string): string[] => (moves ? moves.split(' ') : []);

export function storedScore(score: Score | undefined): StoredScore {
  if (!score) return null;
  if (score.bound) return `${score.bound === 'lower' ? '>' : '<'}${score.unit === 'mate' ? '#' : ''}${score.value}`;
  return score.unit === 'mate' ? `#${score.value}` : score.value;
}

export function toRecord(game: number, attempt: number, { opening, turns, outcome }: Game): GameRecord {
  const moves = turns.map((turn) => turn.move).join(' ');
  const scores = turns.map((turn) => storedScore(turn.score));
  const visits = turns[0]?.visits && { visits: turns.map((turn) => visitsText(turn.visits!)) };
  return { game, attempt, fen: opening.fen, opening: opening.moves.join(' '), moves, scores, ...visits, ...outcome! };
}

export function failedRecord(game: number): GameRecord {
  return { game, attempt: 0, fen: START_FEN, opening: '', moves: '', scores: [], result: '*', end: 'failed' };
}

/** Reads one stored line. Returns nothing unless it is a whole record of that game. */
export function parseRecord(line: string | undefined, game: number): GameRecord | undefined {
  try {
    const record: GameRecord = JSON.parse(line ?? '');
    const texts = [record.fen, record.opening, record.moves, record.result, record.end];
    const isWhole = texts.every((text) => typeof text === 'string') && Number.isSafeInteger(record.attempt);
    const fitsMoves = (list: unknown): boolean =>
      Array.isArray(list) && list.length === splitMoves(record.moves).length;
    const { scores, visits } = record;
    const areVisitsWhole =
      visits === undefined || (fitsMoves(visits) && visits.every((text) => typeof text === 'string'));
    return isWhole && fitsMoves(scores) && areVisitsWhole && record.game === game ? record : undefined;
  } catch {
    return undefined;
  }
}

/** The name of the file whose first line is this game. */
export const recordsFile = (firstGame: number): string => `games-${String(firstGame).padStart(9, '0')}.jsonl`;
