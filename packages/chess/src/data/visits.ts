// How often a tree search visited each move: the policy target of a zero net, as one more column.
import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import type { Block, DataSetKind } from '@ign-train/core/internal';
import { MAX_VISITS, VISITED_MOVES } from '@ign-train/play/internal';
import type { Board } from '../board/board.js';
import { NO_MOVE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import { CHESS_COLUMNS, chessKind, type ChessBlock } from './columns.js';

export { VISITED_MOVES };

/** Each value is a move in the high 16 bits and its count in the low ones, or 0. */
const VISIT_COLUMNS = { ...CHESS_COLUMNS, visits: { type: 'uint32', width: VISITED_MOVES } } as const;

export type VisitBlock = Block<typeof VISIT_COLUMNS>;

export const visitsKind = (): DataSetKind<typeof VISIT_COLUMNS> => ({ ...chessKind(), columns: VISIT_COLUMNS });

/** A row's values. */
export function packVisits(board: Board, text: string, game: number): number[] {
  const row = Array<number>(VISITED_MOVES).fill(0);
  for (const [place, entry] of text.split(' ').entries()) {
    const [, name = '', count] = /^(\w+):([1-9]\d*)$/.exec(entry) ?? [];
    const move = parseUciMove(board, name);
    if (move === NO_MOVE || Number(count) > MAX_VISITS || place >= VISITED_MOVES)
      throw new IgnError('BAD_RECORD', `game ${game} has the impossible visit count ${quote(entry)}`);
    row[place] = move * (MAX_VISITS + 1) + Number(count);
  }
  return row;
}

export function withVisits({ rows, columns }: ChessBlock, visits: number[][]): VisitBlock {
  return { rows, columns: { ...columns, visits: Uint32Array.from(visits.flat()) } };
}
