// 24 bytes: the occupancy as a little-endian uint64, then a nibble for each occupied square, ascending, low nibble
// first. A nibble is a piece, with type 6 for a rook that may still castle. Shards, viriformat and bullet share this.
import { countBelow, dropLowest, lowestBit, popCount } from '../board/bits.js';
import { CASTLING_BITS, type Board } from '../board/board.js';
import { finishSetup } from '../board/setup.js';
import { NO_PIECE, ROOK, pieceColour, pieceType } from '../board/types.js';

export const PACKED_BYTES = 24;
const CASTLING_ROOK = 6;

export const int32At = (bytes: Uint8Array, at: number): number =>
  bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);

export const packedPieceCount = (bytes: Uint8Array, at: number): number =>
  popCount(int32At(bytes, at)) + popCount(int32At(bytes, at + 4));

/** Writes six words from the index `at`. */
export function packBoard(board: Board, words: Int32Array, at: number): void {
  const { squares, castling } = board;
  const end = at + 6;
  words[at++] = board.occupiedLo;
  words[at++] = board.occupiedHi;
  let word = 0;
  let shift = 0;
  for (let half = 0; half < 2; half++) {
    for (let bits = words[end - 6 + half]; bits !== 0; bits = dropLowest(bits)) {
      const square = 32 * half + lowestBit(bits);
      const castles = castling !== 0 && (castling & CASTLING_BITS[square]) !== 0;
      word |= (castles ? squares[square] + CASTLING_ROOK - ROOK : squares[square]) << shift;
      if ((shift += 4) === 32) {
        words[at++] = word;
        word = shift = 0;
      }
    }
  }
  for (; at < end; word = 0) words[at++] = word;
}

/** At 4 * count + word, the bits of that word which belong to the first `count` nibbles. */
const NIBBLE_MASKS = Int32Array.from(
  { length: 4 * 33 },
  (_, at) => 16 ** Math.max(0, Math.min(8, (at >> 2) - 8 * (at & 3))) - 1,
);

/**
 * Like `packBoard`, but from the six words before `at`, which hold the board before a piece went from `from` to `to`.
 * Nothing else may have changed. It shifts whole words instead of visiting every piece, which is far quicker.
 */
export function packMoved(board: Board, words: Int32Array, at: number, from: number, to: number): void {
  const before = at - 6;
  const lo = (words[at] = board.occupiedLo);
  const hi = (words[at + 1] = board.occupiedHi);
  const removed = countBelow(words[before], words[before + 1], from);
  const placed = countBelow(lo, hi, to);
  const captures = 0 - ((words[before + (to >> 5)] >>> to) & 1);
  const piece = Math.imul(board.squares[to], 0x11111111);
  for (let word = 0, carry = 0; word < 4; word++) {
    const old = words[before + 2 + word];
    const kept = NIBBLE_MASKS[4 * removed + word];
    const closed = (old & kept) | (((old >>> 4) | (word < 3 ? words[before + 3 + word] << 28 : 0)) & ~kept);
    const below = NIBBLE_MASKS[4 * placed + word];
    const through = NIBBLE_MASKS[4 * placed + 4 + word];
    const above = (closed & captures) | (((closed << 4) | carry) & ~captures);
    words[at + 2 + word] = (closed & below) | (piece & through & ~below) | (above & ~through);
    carry = closed >>> 28;
  }
}

/** Sets `board` up. Returns why the position is illegal, if it is. */
export function unpackBoard(
  bytes: Uint8Array,
  at: number,
  board: Board,
  side: number,
  enPassant: number,
): string | undefined {
  const pieces = packedPieceCount(bytes, at);
  if (pieces < 2 || pieces > 32) return `the board has ${pieces} pieces`;
  board.clear();
  let castling = 0;
  for (let half = 0, n = 0; half < 2; half++) {
    for (let bits = int32At(bytes, at + 4 * half); bits !== 0; bits = dropLowest(bits), n++) {
      const square = 32 * half + lowestBit(bits);
      let piece = (bytes[at + 8 + (n >> 1)] >> (4 * (n & 1))) & 15;
      if (pieceType(piece) === NO_PIECE) return 'there is no piece of type 7';
      if (pieceType(piece) === CASTLING_ROOK) {
        if (square >> 3 !== 7 * pieceColour(piece)) return 'a rook may castle, but is not on its back rank';
        castling |= CASTLING_BITS[square];
        piece += ROOK - CASTLING_ROOK;
      }
      board.put(piece, square);
    }
  }
  return finishSetup(board, side, castling, enPassant);
}
