// How often a tree search visited each move: the policy target of a zero net, as one more column.
import { IgnError } from '@ign-train/base';
import type { Block, DataSetKind } from '@ign-train/core';
import type { Board } from '../board/board.js';
import { quote } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import { CHESS_COLUMNS, chessKind, type ChessBlock } from './columns.js';

/** A row keeps this many moves, the most visited first. */
export const VISITED_MOVES = 32;
const MAX_COUNT = 0xffff;

/** Each value is a move in the high 16 bits and its count in the low ones, or 0. */
const VISIT_COLUMNS = { ...CHESS_COLUMNS, visits: { type: 'uint32', width: VISITED_MOVES } } as const;

export type VisitBlock = Block<typeof VISIT_COLUMNS>;

export const visitsKind = (): DataSetKind<typeof VISIT_COLUMNS> => ({ ...chessKind(), columns: VISIT_COLUMNS });

/** `e2e4:60 d2d4:31`, as a game's record has it. Counts too large for a row are scaled down together. */
export function visitsText(visits: Record<string, number>): string {
  const entries = Object.entries(visits).sort(([, a], [, b]) => b - a);
  const scale = Math.min(1, MAX_COUNT / entries[0][1]);
  return entries
    .slice(0, VISITED_MOVES)
    .map(([move, count]) => `${move}:${Math.min(MAX_COUNT, Math.ceil(count * scale))}`)
    .join(' ');
}

/** A row's values. */
export function packVisits(board: Board, text: string, game: number): number[] {
  const row = Array<number>(VISITED_MOVES).fill(0);
  for (const [place, entry] of text.split(' ').entries()) {
    const [, name = '', count] = /^(\w+):([1-9]\d*)$/.exec(entry) ?? [];
    const move = parseUciMove(board, name);
    if (move === NO_MOVE || Number(count) > MAX_COUNT || place >= VISITED_MOVES)
      throw new IgnError('BAD_RECORD', `game ${game} has the impossible visit count ${quote(entry)}`);
    row[place] = move * (MAX_COUNT + 1) + Number(count);
  }
  return row;
}

export function withVisits({ rows, columns }: ChessBlock, visits: number[][]): VisitBlock {
  return { rows, columns: { ...columns, visits: Uint32Array.from(visits.flat()) } };
}
