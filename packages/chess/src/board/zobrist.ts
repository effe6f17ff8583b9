// Random numbers for position keys, two 32-bit halves each. They are the same in every run.

export const pieceKey = (piece: number, square: number): number => (piece << 7) | (square << 1);
/** `right` is a bit's index in `Board.castling`. */
export const castlingKey = (right: number): number => 2048 + (right << 1);
export const enPassantKey = (square: number): number => 2080 + ((square & 7) << 1);
export const SIDE_KEY = 2096;

export const ZOBRIST = Int32Array.from({ length: SIDE_KEY + 2 }, (_, index) => {
  let bits = Math.imul(index + 1, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
});
