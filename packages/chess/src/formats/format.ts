// What every format's reader and writer is given.
import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import { type Findings, type Input, type Place } from '@ign-train/core/internal';
import { Board } from '../board/board.js';
import { isLegal, isPseudoLegal } from '../board/rules.js';
import { BLACK, NO_MOVE, moveFrom, moveTo, squareName } from '../board/types.js';
import { PositionAppender, negateScore, type ChessBlock } from '../data/columns.js';

export const BLOCK_ROWS = 16384;

/** The side that a label is from. */
export type View = 'white' | 'mover';
export type Views = Partial<Record<'scores' | 'results', View>>;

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
  /** How labels were last taken, in a format where that depends on the record. */
  readonly views: Views = {};

  constructor(
    readonly input: Input,
    readonly findings: Findings,
    /** What the options say of the labels. */
    readonly asked: Views = {},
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

  /** A score for the board's side to move. It was written from the side `usual`, unless the options say otherwise. */
  scoreFrom(usual: View, score: number): number {
    const view = (this.views.scores = this.asked.scores ?? usual);
    return view === 'white' && this.board.side === BLACK ? negateScore(score) : score;
  }

  /** The same for a result. */
  resultFrom(usual: View, result: number | undefined): number | undefined {
    const view = (this.views.results = this.asked.results ?? usual);
    return result && view === 'white' && this.board.side === BLACK ? -result : result;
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
