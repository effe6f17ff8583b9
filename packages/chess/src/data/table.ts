import type { GameTable, SqlColumn } from '@ign-train/core/internal';
import { makeFen } from '../board/fen.js';
import { hasChess960Castling } from '../board/rules.js';
import { CASTLING, NO_MOVE, moveKind } from '../board/types.js';
import { makeUciMove } from '../board/uci-move.js';
import { chessCodec } from '../stored/codec.js';
import {
  IN_CHECK,
  KNOWN_WIN,
  NO_PLY,
  NO_RESULT,
  NO_SCORE,
  TACTICAL,
  boardAt,
  type ChessBlock,
  type ChessLayout,
} from './columns.js';
import { PACKED_BYTES, packedPieceCount } from './packed-board.js';
import { VISITED_MOVES, type VisitBlock } from './visits.js';

function moveText(block: ChessBlock, row: number, move = block.columns.move[row]): string | null {
  return move === NO_MOVE
    ? null
    : makeUciMove(move, moveKind(move) === CASTLING && hasChess960Castling(boardAt(block, row)));
}

/** `e2e4:60 d2d4:31`, the most visited first. */
function visitsOf(block: ChessBlock, row: number): string | null {
  const { visits } = block.columns as Partial<VisitBlock['columns']>;
  if (!visits?.[row * VISITED_MOVES]) return null;
  const entries = visits.subarray(row * VISITED_MOVES, (row + 1) * VISITED_MOVES).filter(Boolean);
  return Array.from(entries, (entry) => `${moveText(block, row, entry >>> 16)}:${entry & 0xffff}`).join(' ');
}

const flag = (bit: number): SqlColumn<ChessLayout> => ({
  type: 'BOOLEAN',
  value: ({ columns }, row) => (columns.flags[row] & bit) !== 0,
});

/** Chess positions in SQL. What a source did not give is NULL. */
export const chessTable: GameTable<ChessLayout> = {
  columns: {
    ply: { type: 'INTEGER', value: ({ columns }, row) => (columns.flags[row] & NO_PLY ? null : columns.ply[row]) },
    fen: { type: 'VARCHAR', value: (block, row) => makeFen(boardAt(block, row)) },
    move: { type: 'VARCHAR', value: moveText },
    score: {
      type: 'INTEGER',
      value: ({ columns }, row) => (columns.score[row] === NO_SCORE ? null : columns.score[row]),
    },
    result: {
      type: 'INTEGER',
      value: ({ columns }, row) => (columns.flags[row] & NO_RESULT ? null : columns.result[row]),
    },
    pieces: { type: 'INTEGER', value: ({ columns }, row) => packedPieceCount(columns.board, row * PACKED_BYTES) },
    side: { type: 'VARCHAR', value: ({ columns }, row) => 'wb'[columns.side[row]] },
    halfmove: { type: 'INTEGER', value: ({ columns }, row) => columns.halfmove[row] },
    in_check: flag(IN_CHECK),
    tactical: flag(TACTICAL),
    visits: { type: 'VARCHAR', value: visitsOf },
  },
  codec: chessCodec,
  keyColumns: ['board', 'side', 'enPassant'],
  rescale({ rows, columns: { score } }, factor) {
    for (let row = 0; row < rows; row++) {
      const size = Math.abs(score[row]);
      if (size < KNOWN_WIN) score[row] = Math.sign(score[row]) * Math.min(KNOWN_WIN - 1, Math.round(size * factor));
    }
  },
};
