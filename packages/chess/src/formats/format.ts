// What every format's reader and writer is given.
import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import type { Basis, Findings, Input, Place, RecordFinder, Side, TextChunk } from '@ign-train/core/internal';
import { Board } from '../board/board.js';
import { isLegal, isPseudoLegal } from '../board/rules.js';
import { NO_MOVE, moveFrom, moveTo, squareName } from '../board/types.js';
import { PositionAppender, type ChessBlock } from '../data/columns.js';
import type { View, Views } from './sides.js';

export const BLOCK_ROWS = 16384;

/** What the options say of the labels. */
export interface Asked extends Views {
  whiteEngines?: string[];
  columns?: string;
  comments?: string;
  scoreUnit?: number;
}

export interface ScoredGame {
  start: number;
  end: number;
  /** By side, where the players wrote the scores. */
  names: (string | undefined)[];
  sides: Side[];
}

/** The bytes that a block of rows came from, where they decode on their own. */
export interface Span {
  offset: number;
  bytes: number;
}

/** Where records are decoded to. */
export class Decoding {
  readonly board = new Board();
  readonly out: PositionAppender;
  /** Games so far. Formats that mark their games count them here. */
  games = 0;
  /** A decoder that takes many chains at once stops when `out` has this many rows. */
  blockRows = BLOCK_ROWS;

  constructor(room?: number | ChessBlock) {
    this.out = new PositionAppender(room);
  }
}

/** The reading of one file, or of one file in an archive. */
export class Reading extends Decoding {
  /** How labels were last taken. */
  readonly sides: Partial<Record<keyof Views, Side>> = {};
  /** In a format whose games each have their own sources of scores. */
  readonly scoredGames: ScoredGame[] = [];

  constructor(
    readonly input: Input,
    readonly findings: Findings,
    readonly asked: Asked = {},
    blockRows = BLOCK_ROWS,
  ) {
    super();
    this.blockRows = blockRows;
  }

  /** Stops at a bad record, or counts it. */
  bad(place: Place, cause: string): void {
    this.findings.bad(this.input, place, cause);
  }

  unreadLabel(text: string, line: number): void {
    this.findings.tally(
      'did not read what looks like a score or a result in {place}',
      () => `${quote(text)} on line ${line}`,
    );
  }

  /** The side that labels are to be taken from: `usual`, unless the options say otherwise. */
  viewOf(labels: keyof Views, usual: View, basis: Basis = 'convention'): View {
    const asked = this.asked[labels];
    const isMovers = (asked ?? usual) === 'mover';
    if (this.sides[labels]?.isMovers !== isMovers) this.sides[labels] = { isMovers, basis: asked ? 'flag' : basis };
    return asked ?? usual;
  }
}

/** Adds the rows of a binary file to `reading.out`, and yields whenever they should be taken. */
export type Reader = (reading: Reading) => AsyncGenerator<Span | undefined>;

export interface TextFormat {
  /** Absent where each line is a record. */
  lastRecord?: RecordFinder;
  /**
   * `start` is the file's first chunk, which settles how all are read. What it returns adds a chunk's rows to
   * `reading.out`, and keeps nothing from a chunk that ends a record.
   */
  parser(reading: Reading, start: TextChunk): (chunk: TextChunk) => void;
}

/** For a format whose records stand alone. Each of the listed rows has all that the format needs. */
export type Encoder = (block: ChessBlock, rows: Uint32Array) => Uint8Array;

/** For a format that joins records into games. */
export type Writer = (blocks: AsyncIterable<ChessBlock>) => AsyncGenerator<Uint8Array>;

/** The message of an error that bad text caused. */
export function causeOf(error: unknown): string {
  // Labels that are not understood are no bad record: skipping would lose them all.
  if (error instanceof IgnError && !['BAD_LABELS', 'BAD_ARGUMENT'].includes(error.code)) return error.message;
  throw error;
}

export const illegalMove = (move: number): string =>
  `the move ${squareName(moveFrom(move))}${squareName(moveTo(move))} is illegal`;

/** Why 16 bits from a file are neither a legal move nor "no move". */
export const moveProblem = (board: Board, move: number): string | undefined =>
  move === NO_MOVE || (isPseudoLegal(board, move) && isLegal(board, move)) ? undefined : illegalMove(move);
