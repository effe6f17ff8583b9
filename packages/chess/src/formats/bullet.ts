// The formats of the bullet trainer. Its 32-byte record shows the board as if White were to move; its text gives
// score and result from White's side.
import { quote } from '@ign-train/base/internal';
import { firstLines } from '@ign-train/core/internal';
import type { Board } from '../board/board.js';
import { makeFen, parseFen } from '../board/fen.js';
import { BLACK, NO_MOVE, NO_SQUARE, WHITE } from '../board/types.js';
import { unpackBoard } from '../data/packed-board.js';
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

export const encodeBulletText: Encoder = (block, rows) =>
  encodeLines(block, rows, (board, { score, result }, row) => {
    const points = ['0.0', '0.5', '1.0'][1 + resultFor(board.side, result[row], 'white')!];
    return `${makeFen(board)} | ${scoreFor(board.side, score[row], 'white')} | ${points}\n`;
  });
