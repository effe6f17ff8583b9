import { IgnError } from '@ign-train/base';
import { Board } from '../board/board.js';
import { makeFen } from '../board/fen.js';
import { hasChess960Castling } from '../board/rules.js';
import { NO_MOVE } from '../board/types.js';
import { loadRow, type ChessBlock } from '../data/columns.js';
import { PACKED_BYTES, int32At, packBoard } from '../data/packed-board.js';

/** Follows rows for the writers that store a position once and then only moves. */
export class ChainFollower {
  /** The position of the last row. */
  readonly board = new Board();
  private readonly words = new Int32Array(PACKED_BYTES / 4);
  private move = NO_MOVE;
  private ply = 0;
  private result = 0;

  /** Moves on to a row, and returns whether it continues the one before. With `restart` it never does. */
  next(block: ChessBlock, row: number, restart: boolean): boolean {
    const { move, ply, result } = block.columns;
    const continues =
      !restart &&
      move[row] !== NO_MOVE &&
      ply[row] === this.ply + 1 &&
      result[row] === -this.result &&
      this.leadsTo(block, row);
    if (!continues) loadRow(block, row, this.board);
    this.move = move[row];
    this.ply = ply[row];
    this.result = result[row];
    return continues;
  }

  private leadsTo({ columns }: ChessBlock, row: number): boolean {
    const { board, words } = this;
    if (this.move === NO_MOVE) return false;
    board.play(this.move);
    packBoard(board, words, 0);
    for (let i = 0; i < words.length; i++)
      if (words[i] !== int32At(columns.board, row * PACKED_BYTES + 4 * i)) return false;
    return board.side === columns.side[row] && board.enPassant === columns.enPassant[row];
  }
}

export function requireStandardCastling(board: Board, format: string): void {
  if (!hasChess960Castling(board)) return;
  throw new IgnError(
    'CANNOT_STORE',
    `${format} cannot store the Chess960 castling rights of ${makeFen(board)}; viriformat can`,
  );
}

/** A buffer that grows as a writer needs. */
export class Output {
  bytes = Buffer.alloc(1 << 16);
  length = 0;

  /** Adds `count` zero bytes, and returns where they start. Read `bytes` after this call. */
  extend(count: number): number {
    if (this.length + count > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * (this.length + count));
    return (this.length += count) - count;
  }

  take(): Buffer {
    const taken = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.alloc(this.bytes.length);
    this.length = 0;
    return taken;
  }
}
