// The two halves of a window's shuffle. Both give the same result however the work is cut up.
import type { Random } from '../random.js';

/** Fisher-Yates from the inside out, which needs no second pass over a full window. */
export function extendShuffle(order: Uint32Array, start: number, end: number, random: Random): void {
  // Drawing first leaves the swaps a short loop, which has many cache misses in flight at once.
  for (let i = start; i < end; i++) order[i] = random.below(i + 1);
  for (let i = start; i < end; i++) {
    const other = order[i];
    order[i] = order[other];
    order[other] = i;
  }
}
