// The formats of the bullet trainer. Its 32-byte record shows the board as if White were to move; its text gives
// score and result from White's side.
import { quote } from '@ign-train/base/internal';
import { firstLines } from '@ign-train/core/internal';
import { lowestBit, popCount } from '../board/bits.js';
import type { Board } from '../board/board.js';
import { makeFen, parseFen } from '../board/fen.js';
import { BLACK, KING, NO_MOVE, NO_SQUARE, WHITE } from '../board/types.js';
import { int32At, PACKED_BYTES, unpackBoard } from '../data/packed-board.js';
import { looksFixed, readFixed, type Decoder } from './binary.js';
import type { Encoder, Reader } from './format.js';
import { resultFor, scoreFor } from './sides.js';
import { eachLine, encodeLines, hasCounters, parseInteger, pointsResult, refuse } from './text.js';

const RECORD_BYTES = 32;

const decodeRecord: Decoder = (bytes, at, { board, out }) => {
  const problem = unpackBoard(bytes, at, board, WHITE, NO_SQUARE);
  if (problem) return problem;
  if (bytes[at + 26] > 2) return `the result is ${bytes[at + 26]}, not 0, 1 or 2`;
  if (bytes[at + 27] !== board.king(WHITE) || bytes[at + 28] !== (board.king(BLACK) ^ 56)) {
    return 'the king squares do not match the board';
  }
  out.add(board, NO_MOVE, bytes.readInt16LE(at + 24), bytes[at + 26] - 1, undefined, 0);
  return at + RECORD_BYTES;
};

export const looksLikeBullet = (head: Buffer): boolean => looksFixed(head, RECORD_BYTES, decodeRecord);

export const readBullet: Reader = (reading) => readFixed(reading, RECORD_BYTES, decodeRecord);

/** By a packed board's nibble: the piece without a right to castle, and from 16 on with the other colour. */
const PIECES = Uint8Array.from({ length: 32 }, (_, at) => (at & 8) ^ ((at & 16) >> 1) ^ ((at & 7) === 6 ? 3 : at & 7));

/** It works on the packed board, as setting up a `Board` would take several times as long. */
export const encodeBullet: Encoder = ({ rows, columns: { board, side, score, result } }) => {
  const bytes = new Uint8Array(rows * RECORD_BYTES);
  for (let row = 0, from = 0, at = 0; row < rows; row++, from += PACKED_BYTES, at += RECORD_BYTES) {
    const isBlack = side[row];
    let read = isBlack ? popCount(int32At(board, from)) + popCount(int32At(board, from + 4)) : 0;
    let written = 0;
    for (let rank = 0; rank < 8; rank++) {
      let files = (bytes[at + rank] = board[from + (rank ^ (7 * isBlack))]);
      // Black's ranks are taken from the last, each from its first file.
      let next = isBlack ? (read -= popCount(files)) : written;
      for (; files !== 0; files &= files - 1, next++, written++) {
        const piece = PIECES[((board[from + 8 + (next >> 1)] >> (4 * (next & 1))) & 15) | (isBlack << 4)];
        bytes[at + 8 + (written >> 1)] |= piece << (4 * (written & 1));
        if ((piece & 7) === KING) bytes[at + 27 + (piece >> 3)] = (8 * rank + lowestBit(files)) ^ (56 * (piece >> 3));
      }
    }
    bytes[at + 24] = score[row];
    bytes[at + 25] = score[row] >> 8;
    bytes[at + 26] = result[row] + 1;
  }
  return bytes;
};

export const looksLikeBulletText = (head: Buffer): boolean =>
  firstLines(head).some((line) => /^(\w+\/){7}[^|;]*\|[^|]*\|/.test(line));

/** bullet looks only at a FEN's first two fields, so its writers may fill the rest with anything. True if all was read. */
function readPosition(fen: string, board: Board): boolean {
  try {
    parseFen(fen, board);
    return true;
  } catch {
    parseFen(fen.trim().split(/ +/, 2).join(' '), board);
    return false;
  }
}

export const bulletText = eachLine((reading) => ({ text }) => {
  const fields = text.replace(/ #.*/, '').replace(/\|$/, '').split('|');
  if (fields.length !== 3) refuse(`${quote(text)} is not "FEN | score | result"; --format csv reads other columns`);
  const { board } = reading;
  const whole = readPosition(fields[0], board);
  const score = parseInteger('score', fields[1].trim());
  const result = pointsResult(fields[2].trim().replace(/^\[(.*)\]$/, '$1'));
  if (result === undefined) refuse(`the result ${quote(fields[2].trim())} is not 1.0, 0.5 or 0.0`);
  const ply = whole && hasCounters(fields[0].trimEnd()) ? board.ply : undefined;
  reading.out.add(board, NO_MOVE, scoreFor(board.side, score, 'white'), resultFor(board.side, result, 'white'), ply);
});

export const encodeBulletText: Encoder = (block) =>
  encodeLines(block, (board, { score, result }, row) => {
    const points = ['0.0', '0.5', '1.0'][1 + resultFor(board.side, result[row], 'white')!];
    return `${makeFen(board)} | ${scoreFor(board.side, score[row], 'white')} | ${points}\n`;
  });
