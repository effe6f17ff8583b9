import { IgnError } from '@ign-train/base';
import { countBits, finalScore, flips, highBit, highHalf, legalMoves, lowBit, lowestBit } from './bitboards.js';

export const BLACK = 0;
export const WHITE = 1;

/** a1 is 0, h1 is 7 and h8 is 63. */
export const squareName = (square: number): string => `${'abcdefgh'[square & 7]}${(square >> 3) + 1}`;

export function parseSquare(name: string): number | undefined {
  if (!/^[a-h][1-8]$/i.test(name)) return undefined;
  return (name.charCodeAt(0) & 31) - 1 + 8 * (Number(name[1]) - 1);
}

const discOwners: Record<string, number | undefined> = { X: BLACK, '*': BLACK, B: BLACK, O: WHITE, W: WHITE };

/** A Reversi position, seen from the side to move. It never changes. */
export class Board {
  static readonly start = new Board(1 << 28, 1 << 3, 1 << 27, 1 << 4, BLACK);

  constructor(
    readonly moverLow: number,
    readonly moverHigh: number,
    readonly otherLow: number,
    readonly otherHigh: number,
    /** 0 when Black is to move, 1 for White. */
    readonly side: number,
  ) {}

  /** Reads OBF: 64 squares and the side to move. Whatever follows a `;` is left to the caller. */
  static parse(text: string): Board {
    const letters = text.split(';', 1)[0].replace(/\s/g, '').toUpperCase();
    const bad = (cause: string): IgnError => new IgnError('BAD_POSITION', `not an OBF position: ${cause}`);
    if (letters.length !== 65) {
      throw bad(`expected 64 squares and the side to move, but found ${letters.length} characters`);
    }
    const side = discOwners[letters[64]];
    if (side === undefined) throw bad(`the side to move is "${letters[64]}", not X or O`);
    const halves = [0, 0, 0, 0];
    for (let square = 0; square < 64; square++) {
      const letter = letters[square];
      const owner = discOwners[letter];
      if (owner !== undefined) halves[2 * (owner ^ side) + (square >> 5)] |= 1 << square;
      else if (letter !== '-' && letter !== '.') throw bad(`${squareName(square)} holds "${letter}", not X, O or -`);
    }
    const board = new Board(halves[0], halves[1], halves[2], halves[3], side);
    if (board.ply < 0) throw bad('it has fewer than four discs');
    return board;
  }

  /** The number of discs minus 4. A pass leaves it unchanged. */
  get ply(): number {
    return countBits(this.moverLow | this.otherLow, this.moverHigh | this.otherHigh) - 4;
  }

  get empties(): number {
    return 60 - this.ply;
  }

  /** 0 for a disc of the side to move, 1 for the other side's and 2 for an empty square, as in Edax's patterns. */
  digit(square: number): number {
    if ((square < 32 ? this.moverLow : this.moverHigh) & (1 << square)) return 0;
    return (square < 32 ? this.otherLow : this.otherHigh) & (1 << square) ? 1 : 2;
  }

  /** The squares of the legal moves, in rising order. */
  moves(): number[] {
    const squares = [];
    let low = legalMoves(this.moverLow, this.moverHigh, this.otherLow, this.otherHigh);
    for (; low; low &= low - 1) squares.push(lowestBit(low));
    for (let high = highHalf[0]; high; high &= high - 1) squares.push(32 + lowestBit(high));
    return squares;
  }

  canMove(): boolean {
    return (legalMoves(this.moverLow, this.moverHigh, this.otherLow, this.otherHigh) | highHalf[0]) !== 0;
  }

  /** Undefined when the move is not legal. */
  play(square: number): Board | undefined {
    if (square >>> 6 || this.digit(square) !== 2) return undefined;
    const { moverLow, moverHigh, otherLow, otherHigh } = this;
    const low = flips(square, moverLow, moverHigh, otherLow, otherHigh);
    const high = highHalf[0];
    if (!(low | high)) return undefined;
    const placedLow = moverLow | low | lowBit(square);
    const placedHigh = moverHigh | high | highBit(square);
    return new Board(otherLow ^ low, otherHigh ^ high, placedLow, placedHigh, this.side ^ 1);
  }

  pass(): Board {
    return new Board(this.otherLow, this.otherHigh, this.moverLow, this.moverHigh, this.side ^ 1);
  }

  /** The position in which the next disc is placed: this one, or the one after a forced pass. Undefined at the end. */
  nextTurn(): Board | undefined {
    if (this.canMove()) return this;
    const passed = this.pass();
    return passed.canMove() ? passed : undefined;
  }

  /** The disc difference for `side` if the game ends here. Empty squares count for the winner. */
  finalScore(side = this.side): number {
    const score = finalScore(this.moverLow, this.moverHigh, this.otherLow, this.otherHigh);
    return side === this.side ? score : 0 - score;
  }

  /** OBF. */
  toString(): string {
    const letters = this.side === BLACK ? 'XO-' : 'OX-';
    let text = '';
    for (let square = 0; square < 64; square++) text += letters[this.digit(square)];
    return `${text} ${letters[0]}`;
  }
}

/** The leaves of the game tree at `depth`. A pass is a move, and a game that ends sooner is one leaf. */
export function perft(board: Board, depth: number): number {
  if (depth === 0) return 1;
  const moves = board.moves();
  if (moves.length === 0) return board.nextTurn() ? perft(board.pass(), depth - 1) : 1;
  if (depth === 1) return moves.length;
  return moves.reduce((leaves, square) => leaves + perft(board.play(square)!, depth - 1), 0);
}
