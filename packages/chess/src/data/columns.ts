import { IgnError } from '@ign-train/base';
import { type Block, type DataSetKind, allocateBlock, copyBlock, sliceBlock } from '@ign-train/core/internal';
import { Board } from '../board/board.js';
import { inCheckAfter, isTactical } from '../board/rules.js';
import { EN_PASSANT, moveFrom, moveKind, moveTo } from '../board/types.js';
import { PACKED_BYTES, packBoard, packMoved, unpackBoard } from './packed-board.js';

/** The columns of a chess data set. docs/data-formats.md says what each holds. */
export const CHESS_COLUMNS = {
  board: { type: 'uint8', width: PACKED_BYTES },
  side: { type: 'uint8' },
  enPassant: { type: 'uint8' },
  halfmove: { type: 'uint16' },
  fullmove: { type: 'uint16' },
  move: { type: 'uint16' },
  score: { type: 'int16' },
  result: { type: 'int8' },
  ply: { type: 'uint16' },
  game: { type: 'uint32' },
  source: { type: 'uint16' },
  flags: { type: 'uint8' },
} as const;

export type ChessLayout = typeof CHESS_COLUMNS;
export type ChessBlock = Block<ChessLayout>;

export const chessKind = (scoreUnit = 100): DataSetKind<ChessLayout> => ({
  game: 'chess',
  columns: CHESS_COLUMNS,
  scoreUnit,
});

export const NO_SCORE = 32002;
/** Mate in n plies scores this minus n. */
export const MATE_SCORE = 32000;
/** From here on a score is a mate or a known win, not an evaluation. */
export const KNOWN_WIN = 10000;

// The bits of `flags`.
export const IN_CHECK = 1;
/** The move captures or promotes. */
export const TACTICAL = 2;
export const NO_RESULT = 8;
/** The source does not say how far the game had gone, and `ply` holds 0 or 1. */
export const NO_PLY = 16;
/** The file had 0 in place of the score that the row lacks. */
export const PLACEHOLDER = 32;

/** The same score from the other side. */
export const negateScore = (score: number): number =>
  Math.abs(score) === NO_SCORE ? NO_SCORE : Math.min(0 - score, 32767);

const BOARD_WORDS = PACKED_BYTES / 4;

/** Collects positions as columns. It grows as needed. */
export class PositionAppender {
  /** Lower it to take rows back. */
  rows = 0;
  private block: ChessBlock;
  private boardWords: Int32Array;
  /** Of the last row. */
  private castling = 0;

  /** Starts with room for so many rows, or in a block of its own memory. */
  constructor(room: number | ChessBlock = 1024) {
    this.block = typeof room === 'number' ? allocateBlock(CHESS_COLUMNS, Math.max(room, 1)) : room;
    this.boardWords = new Int32Array(this.block.columns.board.buffer);
  }

  /**
   * `move` is legal or NO_MOVE. `score` and `result` (1, 0, -1, or undefined if unknown) are the side to move's.
   * Returns whether that side is in check.
   */
  add(
    board: Board,
    move: number,
    score: number,
    result: number | undefined,
    ply: number | undefined,
    game = 0,
  ): boolean {
    const row = this.newRow();
    packBoard(board, this.boardWords, row * BOARD_WORDS);
    return this.fillRow(row, board, move, score, result, ply, game, board.inCheck());
  }

  /** Like `add`, and quicker, for the next position of a game with a result: `board` is where that row's move led. */
  addNext(board: Board, move: number, score: number): boolean {
    const row = this.newRow();
    const { columns } = this.block;
    const played = columns.move[row - 1];
    if (moveKind(played) >= EN_PASSANT || board.castling !== this.castling)
      packBoard(board, this.boardWords, row * BOARD_WORDS);
    else packMoved(board, this.boardWords, row * BOARD_WORDS, moveFrom(played), moveTo(played));
    const result = 0 - columns.result[row - 1];
    const inCheck = inCheckAfter(board, played);
    return this.fillRow(row, board, move, score, result, columns.ply[row - 1] + 1, columns.game[row - 1], inCheck);
  }

  /** All the room that there is, for a decoder that fills rows itself and then raises `rows`. */
  get room(): ChessBlock {
    return this.block;
  }

  /** Hands over the rows added so far, and starts again empty. */
  take(): ChessBlock {
    const { rows } = this;
    this.rows = 0;
    return sliceBlock(CHESS_COLUMNS, this.replaceBlock(rows + (rows >> 4) + 1), 0, rows);
  }

  private newRow(): number {
    if (this.rows === this.block.rows) copyBlock(CHESS_COLUMNS, this.replaceBlock(2 * this.rows), this.block, 0);
    return this.rows++;
  }

  private fillRow(
    row: number,
    board: Board,
    move: number,
    score: number,
    result: number | undefined,
    ply: number | undefined,
    game: number,
    inCheck: boolean,
  ): boolean {
    const { columns } = this.block;
    this.castling = board.castling;
    columns.side[row] = board.side;
    columns.enPassant[row] = board.enPassant;
    columns.halfmove[row] = board.halfmove;
    columns.fullmove[row] = board.fullmove;
    columns.move[row] = move;
    columns.score[row] = score;
    columns.result[row] = result ?? 0;
    columns.ply[row] = ply ?? board.side;
    columns.game[row] = game;
    columns.flags[row] =
      (inCheck ? IN_CHECK : 0) |
      (isTactical(board, move) ? TACTICAL : 0) |
      (result === undefined ? NO_RESULT : 0) |
      (ply === undefined ? NO_PLY : 0);
    return inCheck;
  }

  private replaceBlock(capacity: number): ChessBlock {
    const old = this.block;
    this.block = allocateBlock(CHESS_COLUMNS, capacity);
    this.boardWords = new Int32Array(this.block.columns.board.buffer);
    return old;
  }
}

/** Sets `board` to a row's position. */
export function loadRow({ columns }: ChessBlock, row: number, board = new Board()): Board {
  const problem = unpackBoard(columns.board, row * PACKED_BYTES, board, columns.side[row] & 1, columns.enPassant[row]);
  if (problem) throw new IgnError('BAD_SHARD', `a data set holds an illegal position: ${problem}`);
  board.halfmove = columns.halfmove[row];
  board.fullmove = columns.fullmove[row];
  return board;
}

/** Made on first use, as the first board fills the attack tables. */
let reused: Board | undefined;

/** A row on a board that the next call writes over. */
export const boardAt = (block: ChessBlock, row: number): Board => loadRow(block, row, (reused ??= new Board()));

export interface Turned {
  scores?: boolean;
  results?: boolean;
}

/** Negates the labels of the rows where Black is to move, which turns White's into the mover's, and back. */
export function turnBlacksLabels({ rows, columns: { side, score, result } }: ChessBlock, turned: Turned): void {
  if (turned.scores) for (let row = 0; row < rows; row++) if (side[row] === 1) score[row] = negateScore(score[row]);
  if (turned.results) for (let row = 0; row < rows; row++) if (side[row] === 1) result[row] = -result[row];
}
