// marlinformat: 32-byte records, with White's score and result. A game in viriformat starts with one.
import type { Board } from '../board/board.js';
import { NO_MOVE, NO_SQUARE, WHITE } from '../board/types.js';
import { negateScore, type ChessBlock } from '../data/columns.js';
import { PACKED_BYTES, unpackBoard } from '../data/packed-board.js';
import { readFixed, type Decoder } from './binary.js';
import { Decoding, type Encoder, type Reader } from './format.js';

export const MARLIN_BYTES = 32;
const STATE = 24;
const HALFMOVE = 25;
const FULLMOVE = 26;
const SCORE = 28;
const RESULT = 30;

/** Sets `board` up, and returns the result for the side to move, or else what is wrong. */
export function readMarlinStart(bytes: Buffer, at: number, board: Board): number | string {
  const enPassant = bytes[at + STATE] & 127;
  if (enPassant > NO_SQUARE) return `${enPassant} is not an en passant square`;
  const problem = unpackBoard(bytes, at, board, bytes[at + STATE] >> 7, enPassant);
  if (problem) return problem;
  const result = bytes[at + RESULT] - 1;
  if (result > 1) return `the result is ${result + 1}, not 0, 1 or 2`;
  board.halfmove = bytes[at + HALFMOVE];
  board.fullmove = bytes.readUInt16LE(at + FULLMOVE) || 1;
  return board.side === WHITE ? result : 0 - result;
}

/** All of a record but its score. */
export function writeMarlinStart(bytes: Buffer, at: number, { columns }: ChessBlock, row: number): void {
  const side = columns.side[row];
  bytes.set(columns.board.subarray(row * PACKED_BYTES, (row + 1) * PACKED_BYTES), at);
  bytes[at + STATE] = (side << 7) | columns.enPassant[row];
  bytes[at + HALFMOVE] = Math.min(columns.halfmove[row], 255);
  bytes.writeUInt16LE(columns.fullmove[row], at + FULLMOVE);
  bytes[at + RESULT] = 1 + (side === WHITE ? columns.result[row] : -columns.result[row]);
}

const decodeRecord: Decoder = (bytes, at, { board, out }) => {
  const result = readMarlinStart(bytes, at, board);
  if (typeof result === 'string') return result;
  const score = bytes.readInt16LE(at + SCORE);
  const ply = bytes.readUInt16LE(at + FULLMOVE) > 0 ? Math.min(board.ply, 0xffff) : undefined;
  out.add(board, NO_MOVE, board.side === WHITE ? score : negateScore(score), result, ply, 0);
  return at + MARLIN_BYTES;
};

/** Most records must decode, since the first of a viriformat file does too. */
export function looksLikeMarlin(head: Buffer): boolean {
  const records = Math.min(256, Math.ceil(head.length / MARLIN_BYTES));
  const trial = new Decoding();
  for (let at = 0; at < records * MARLIN_BYTES && at + MARLIN_BYTES <= head.length; at += MARLIN_BYTES)
    decodeRecord(head, at, trial);
  return 2 * trial.out.rows > records;
}

export const readMarlin: Reader = (reading) => readFixed(reading, MARLIN_BYTES, decodeRecord);

export const encodeMarlin: Encoder = (block, rows) => {
  const { score, side } = block.columns;
  const bytes = Buffer.alloc(rows.length * MARLIN_BYTES);
  for (let n = 0, at = 0; n < rows.length; n++, at += MARLIN_BYTES) {
    const row = rows[n];
    writeMarlinStart(bytes, at, block, row);
    bytes.writeInt16LE(side[row] === WHITE ? score[row] : negateScore(score[row]), at + SCORE);
  }
  return bytes;
};
