// The formats of the bullet trainer. Its 32-byte record shows the board as if White were to move; its text gives
// score and result from White's side.
import { quote } from '@ign-train/base/internal';
import { firstLines } from '@ign-train/core/internal';
import { Board } from '../board/board.js';
import { makeFen, parseFen } from '../board/fen.js';
import { BLACK, NO_MOVE, NO_PIECE, NO_SQUARE, WHITE } from '../board/types.js';
import { NO_SCORE, loadRow, negateScore } from '../data/columns.js';
import { unpackBoard } from '../data/packed-board.js';
import { looksFixed, readFixed, type Decoder } from './binary.js';
import type { Reader, Writer } from './format.js';
import { parseInteger, pointsResult, readLineRecords, refuse, resultFor, writeRows } from './text.js';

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

export const writeBullet: Writer = async function* (blocks, note) {
  const board = new Board();
  for await (const block of blocks) {
    const { score, result } = block.columns;
    const bytes = Buffer.alloc(block.rows * RECORD_BYTES);
    let at = 0;
    for (let row = 0; row < block.rows; row++) {
      if (score[row] === NO_SCORE) {
        note('noScore');
        continue;
      }
      const { side, squares } = loadRow(block, row, board);
      const flip = 56 * side;
      for (let square = 0, n = 0; square < 64; square++) {
        const piece = squares[square ^ flip];
        if (piece === NO_PIECE) continue;
        bytes[at + (square >> 3)] |= 1 << (square & 7);
        bytes[at + 8 + (n >> 1)] |= (piece ^ (side << 3)) << (4 * (n++ & 1));
      }
      bytes.writeInt16LE(score[row], at + 24);
      bytes[at + 26] = result[row] + 1;
      bytes[at + 27] = board.king(side) ^ flip;
      bytes[at + 28] = board.king(side ^ 1) ^ flip ^ 56;
      at += RECORD_BYTES;
    }
    yield bytes.subarray(0, at);
  }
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

export const readBulletText: Reader = (reading) =>
  readLineRecords(reading, () => ({ text }) => {
    const fields = text.replace(/ #.*/, '').replace(/\|$/, '').split('|');
    if (fields.length !== 3) refuse(`${quote(text)} is not "FEN | score | result"`);
    const { board } = reading;
    const whole = readPosition(fields[0], board);
    const score = parseInteger('score', fields[1].trim());
    const result = pointsResult(fields[2].trim().replace(/^\[(.*)\]$/, '$1'));
    if (result === undefined) refuse(`the result ${quote(fields[2].trim())} is not 1.0, 0.5 or 0.0`);
    const ply = whole && /\d\s+\d+\s*$/.test(fields[0]) ? board.ply : undefined;
    reading.out.add(
      board,
      NO_MOVE,
      board.side === WHITE ? score : negateScore(score),
      resultFor(board.side, result),
      ply,
      0,
    );
  });

export const writeBulletText: Writer = (blocks, note) =>
  writeRows(blocks, (board, { score, result }, row) => {
    if (score[row] === NO_SCORE) {
      note('noScore');
      return '';
    }
    const white = board.side === WHITE;
    const points = ['0.0', '0.5', '1.0'][1 + (white ? result[row] : -result[row])];
    return `${makeFen(board)} | ${white ? score[row] : negateScore(score[row])} | ${points}\n`;
  });
