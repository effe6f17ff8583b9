// A bitboard is two 32-bit integers, `lo` for ranks 1 to 4 and `hi` for ranks 5 to 8, with a1 as the lowest bit.
// BigInt would allocate on every operation.

export function popCount(bits: number): number {
  bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The index of the lowest set bit. `bits` must not be 0. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & (0 - bits));

/** `bits` without its lowest set bit. */
export const dropLowest = (bits: number): number => bits & (bits - 1);

/** The lowest square of a bitboard that is not empty. */
export const lowestSquare = (lo: number, hi: number): number => (lo !== 0 ? lowestBit(lo) : 32 + lowestBit(hi));

/** The halves of the bitboard that holds only `square`. */
export const squareLo = (square: number): number => ((~square >> 5) & 1) << square;
export const squareHi = (square: number): number => ((square >> 5) & 1) << square;

export const hasSquare = (lo: number, hi: number, square: number): boolean =>
  ((square < 32 ? lo : hi) & (1 << square)) !== 0;

/** How many squares of a bitboard come before `square`. */
export function countBelow(lo: number, hi: number, square: number): number {
  const upper = (31 - square) >> 31;
  const mask = ~(-1 << square);
  return popCount(lo & (mask | upper)) + popCount(hi & mask & upper);
}
