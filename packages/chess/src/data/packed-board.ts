// 24 bytes: the occupancy as a little-endian uint64, then a nibble for each occupied square, ascending, low nibble
// first. A nibble is a piece, with type 6 for a rook that may still castle. Shards, viriformat and bullet share this.
import { dropLowest, lowestBit, popCount } from '../board/bits.js';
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
