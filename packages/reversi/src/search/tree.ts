import type { Board } from '../board/board.js';
import { SCALE } from '../evaluation/patterns.js';

/** Beyond every value of a search. */
export const INFINITE = 65 * SCALE;

/**
 * What lies below a search's root. Every tree gives the same values within a window, whatever it searched before, and
 * outside the window a true bound. So the root's move and score do not depend on which tree it asks.
 */
export interface Tree {
  /** The minimax value at this depth, in 1/128 disc for the side to move. NaN if it takes longer than the time given. */
  value(board: Board, depth: number, alpha: number, beta: number, milliseconds: number): number;
  /** In discs. A result above `alpha` is a lower bound on the exact value, and any other an upper bound. */
  bound(board: Board, alpha: number): number;
}
