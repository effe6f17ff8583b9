// bullet's records from packed boards. Setting up a `Board`, or visiting each piece, would take several times as long,
// so this works on eight nibbles at once.
import { lowestBit, popCount } from '../board/bits.js';
import { BLACK, KING, makePiece } from '../board/types.js';
import type { ChessBlock } from '../data/columns.js';
import { PACKED_BYTES } from '../data/packed-board.js';
import { nthSquare } from './binpack-moves.js';
import type { Encoder } from './format.js';

const RECORD_WORDS = 8;
const BOARD_WORDS = PACKED_BYTES / 4;
const ONES = 0x11111111;
/** By a count of nibbles up to 8. */
const LOW_NIBBLES = Int32Array.from({ length: 9 }, (_, count) => 16 ** count - 1);
const FILES_IN = Uint8Array.from({ length: 256 }, (_, rank) => popCount(rank));

const swapBytes = (word: number): number =>
  (word << 24) | ((word & 0xff00) << 8) | ((word >> 8) & 0xff00) | (word >>> 24);

/** Writes the board with its ranks in reverse and its colours exchanged. */
function mirror(from: Int32Array, at: number, to: Int32Array, out: number): void {
  const lo = (to[out] = swapBytes(from[at + 1]));
  const hi = (to[out + 1] = swapBytes(from[at]));
  let read = popCount(lo) + popCount(hi);
  for (let rank = 0, written = 0; rank < 8; rank++) {
    const count = FILES_IN[((rank < 4 ? lo : hi) >>> (8 * rank)) & 255];
    read -= count;
    const source = at + 2 + Math.min(read >> 3, 3);
    // Two shifts, as one by 32 would be none.
    const next = (from[Math.min(source + 1, at + 5)] << 1) << (31 - 4 * (read & 7));
    const pieces = (((from[source] >>> (4 * (read & 7))) | next) ^ (ONES << 3)) & LOW_NIBBLES[count];
    const target = out + 2 + (written >> 3);
    to[target] |= pieces << (4 * (written & 7));
    to[target + 1] |= (pieces >>> 1) >>> (31 - 4 * (written & 7));
    written += count;
  }
}

/** The lowest bit of each nibble that is 0. */
const zeroNibbles = (word: number): number => ~(word | (word >>> 1) | (word >>> 2) | (word >>> 3)) & ONES;

function squareOf(piece: number, words: Int32Array, at: number): number {
  const pattern = Math.imul(piece, ONES);
  let index = 0;
  for (let word = 0; word < 4; word++) {
    const found = zeroNibbles(words[at + 2 + word] ^ pattern);
    index |= (8 * word + (lowestBit(found) >> 2)) & ((0 - found) >> 31);
  }
  return nthSquare(words[at], words[at + 1], index);
}

function fillRecords(
  { side, score, result }: ChessBlock['columns'],
  boards: Int32Array,
  rows: Uint32Array,
  words: Int32Array,
): void {
  for (let n = 0, out = 0; n < rows.length; n++, out += RECORD_WORDS) {
    const row = rows[n];
    if (side[row] === BLACK) mirror(boards, row * BOARD_WORDS, words, out);
    else for (let word = 0; word < BOARD_WORDS; word++) words[out + word] = boards[row * BOARD_WORDS + word];
    // A rook that may castle, type 6, becomes type 3.
    for (let at = out + 2; at < out + BOARD_WORDS; at++)
      words[at] ^= Math.imul(5, (words[at] >>> 1) & (words[at] >>> 2) & ONES);
    words[out + 6] = (score[row] & 0xffff) | ((result[row] + 1) << 16) | (squareOf(KING, words, out) << 24);
    words[out + 7] = squareOf(makePiece(BLACK, KING), words, out) ^ 56;
  }
}

export const encodeBullet: Encoder = ({ columns }, rows) => {
  const { board } = columns;
  const aligned = board.byteOffset % 4 === 0 ? board : new Uint8Array(board);
  const words = new Int32Array(rows.length * RECORD_WORDS);
  fillRecords(columns, new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4), rows, words);
  return new Uint8Array(words.buffer);
};
