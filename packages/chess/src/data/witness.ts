// What a chess position says about its labels: the material.
import type { Witness } from '@ign-train/core/internal';
import { popCount } from '../board/bits.js';
import { IN_CHECK, NO_SCORE, TACTICAL, type ChessBlock } from './columns.js';
import { int32At, PACKED_BYTES, packedPieceCount } from './packed-board.js';

/** In pawns, by the nibbles of a packed board. */
const MATERIAL = [1, 3, 3, 5, 9, 0, 5, 0, -1, -3, -3, -5, -9, 0, -5, 0];
/** Scores beyond this are mates in every engine's count. */
const MAX_EVALUATION = 31000;
/** With fewer, a search sees a small lead grow into a won ending. */
const MIDDLE_GAME_PIECES = 20;

/** The mover's, in pawns. */
export function materialLead({ columns: { board, side } }: ChessBlock, row: number): number {
  const at = row * PACKED_BYTES;
  let sum = 0;
  for (let n = packedPieceCount(board, at) - 1; n >= 0; n--)
    sum += MATERIAL[(board[at + 8 + (n >> 1)] >> (4 * (n & 1))) & 15];
  return side[row] === 0 ? sum : -sum;
}

export const chessWitness: Witness<ChessBlock> = {
  firstPlayer: 'White',
  score({ columns }, row) {
    const score = columns.score[row];
    if (Math.abs(score) <= MAX_EVALUATION) return score;
    return score === NO_SCORE ? NaN : score * Infinity;
  },
  result: ({ columns }, row) => columns.result[row],
  lead: materialLead,
  showsUnit({ columns: { board, flags } }, row) {
    if (flags[row] & (IN_CHECK | TACTICAL)) return undefined;
    return packedPieceCount(board, row * PACKED_BYTES) >= MIDDLE_GAME_PIECES ? 'well' : 'roughly';
  },
  /** A move changes two squares, and a capture one. Castling is passed over. */
  follows({ columns: { board } }, row) {
    const changedIn = (at: number): number => popCount(int32At(board, at) ^ int32At(board, at - PACKED_BYTES));
    const at = row * PACKED_BYTES;
    const captured = packedPieceCount(board, at - PACKED_BYTES) - packedPieceCount(board, at);
    return (captured === 0 || captured === 1) && changedIn(at) + changedIn(at + 4) === 2 - captured;
  },
};
