import type { Board } from '../../board/board.js';

/** A static evaluation. It may keep what it likes between calls, but its value depends on the position alone. */
export interface Evaluator {
  /** Whole centipawns for the side to move. */
  evaluate(board: Board): number;
}
