import { EvalFile } from '../net/eval-file.js';
import type { Board } from '../board/board.js';
import { Searcher, type SearchLimits } from '../search/searcher.js';
import type { Choice } from '../search/solver.js';
import { EdaxPlayer } from './edax.js';

export const BUILTIN = 'builtin';

export interface Player {
  /** The side to move must have a move. The choice does not depend on earlier ones. */
  choose(board: Board): Choice | Promise<Choice>;
  close(): Promise<void>;
}

/** Plain data, so that it can be sent to a worker thread. */
export interface PlayerSettings extends SearchLimits {
  /** `builtin`, or the path of an Edax binary. */
  engine: string;
  /** The path of an eval.dat. */
  net?: string;
  /** The most seconds to wait for an answer of Edax. */
  timeout?: number;
}

export async function openPlayer(settings: PlayerSettings): Promise<Player> {
  if (settings.engine !== BUILTIN) return EdaxPlayer.start(settings);
  const searcher = new Searcher(settings.net === undefined ? undefined : await EvalFile.read(settings.net));
  return { choose: (board) => searcher.search(board, settings), close: async () => {} };
}
