import type { SearchLimit } from '@ign-train/play/internal';
import { WHITE, type Board } from '../board/board.js';

/** The mover's time and increment. */
export function clockOf({ side }: Board, clock: NonNullable<SearchLimit['clock']>): [leftMs: number, addedMs: number] {
  return side === WHITE ? [clock.whiteMs, clock.whiteIncrementMs] : [clock.blackMs, clock.blackIncrementMs];
}

/** Milliseconds for a move. A clock is shared evenly by the moves that are still to be searched, with two to spare. */
export function timeFor(
  board: Board,
  { moveTimeMs, clock, movesToGo = Infinity, solve = 0 }: SearchLimit,
): number | undefined {
  if (!clock) return moveTimeMs;
  const [leftMs, incrementMs] = clockOf(board, clock);
  const shares = Math.min(movesToGo + 1, 2 + Math.max(0, board.empties - solve) / 2);
  return Math.min(leftMs / 2, leftMs / shares + 0.75 * incrementMs);
}
