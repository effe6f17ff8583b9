// What every format's reader and writer is given.
import { IgnError } from '@ign-train/base';
import { Board } from '../board/board.js';
import { isLegal, isPseudoLegal } from '../board/rules.js';
import { NO_MOVE, moveFrom, moveTo, squareName } from '../board/types.js';
import { PositionAppender, type ChessBlock } from '../data/columns.js';
import type { Input } from './input.js';

export const BLOCK_ROWS = 16384;

export interface Place {
  /** In bytes, after decompression. */
  offset: number;
  line?: number;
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

  constructor(capacity?: number) {
    this.out = new PositionAppender(capacity);
  }
}

/** The reading of one file. */
export class Reading extends Decoding {
  skipped = 0;
  firstProblem?: string;
  blockRows = BLOCK_ROWS;
  readonly warnings = new Set<string>();

  constructor(
    readonly input: Input,
    private readonly skipBad = false,
  ) {
    super();
  }

  /** Stops at a bad record, or counts it. */
  bad({ offset, line }: Place, cause: string): void {
    const { path, compressed, damage, ended } = this.input;
    const place = `${line ? `line ${line}, ` : ''}offset ${offset}${compressed ? ' after decompression' : ''}`;
    const problem = `${place}: ${cause}${ended && damage && damage !== cause ? `; ${damage}` : ''}`;
    if (!this.skipBad) throw new IgnError('BAD_RECORD', `${path}: ${problem}`);
    this.firstProblem ??= problem;
    this.skipped++;
  }
}

/** Adds rows to `reading.out`, and yields whenever they should be taken. */
export type Reader = (reading: Reading) => AsyncGenerator<Span | undefined>;

/** Turns blocks into a file's content. `note` counts a position that the format cannot hold as it is. */
export type Writer = (
  blocks: AsyncIterable<ChessBlock>,
  note: (loss: Loss) => void,
) => AsyncGenerator<Uint8Array | string>;

export type Loss = 'noScore' | 'noMove';

/** The message of an error that bad text caused. */
export function causeOf(error: unknown): string {
  if (error instanceof IgnError) return error.message;
  throw error;
}

export const illegalMove = (move: number): string =>
  `the move ${squareName(moveFrom(move))}${squareName(moveTo(move))} is illegal`;

/** Why 16 bits from a file are neither a legal move nor "no move". */
export const moveProblem = (board: Board, move: number): string | undefined =>
  move === NO_MOVE || (isPseudoLegal(board, move) && isLegal(board, move)) ? undefined : illegalMove(move);
