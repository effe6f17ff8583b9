// What the next ply of a stored game is taken to be. It knows only plain moves; whatever else happens is stored as a
// correction, so any rows come back exactly, and reading needs no attack tables.
import { countBelow } from '../board/bits.js';
import { NO_PIECE, NO_SQUARE, PAWN } from '../board/types.js';

export const BOARD_WORDS = 6;

// The columns that are neither the board, the move's squares nor the score, as fields of 16 bits.
export const SIDE = 0;
export const EN_PASSANT = 1;
export const HALFMOVE = 2;
export const FULLMOVE = 3;
export const MOVE_KIND = 4;
export const RESULT = 5;
export const PLY = 6;
export const GAME_LOW = 7;
export const GAME_HIGH = 8;
export const SOURCE = 9;
export const FLAGS = 10;
export const FIELDS = 11;

/** A ply starts with a head: the move's two squares, and these bits. */
export const HEAD_BITS = 14;
export const SQUARES = 0xfff;
export const CHECK_BIT = 1 << 12;
export const LEFT_OUT_BIT = 1 << 13;

/**
 * A head whose two squares are the same, and not a1, announces corrections. Its square is one more than the number of
 * squares that changed, or this.
 */
export const WHOLE_BOARD = 63;
export const STEP_BITS = 4;

export const announcesCorrections = (head: number): boolean =>
  ((head ^ (head >> 6)) & 63) === 0 && (head & SQUARES) !== 0;

/** At 4 * count + word, the bits of that word which belong to the first `count` nibbles. */
const BELOW = Int32Array.from(
  { length: 4 * 66 },
  (_, at) => 16 ** Math.max(0, Math.min(8, (at >> 2) - 8 * (at & 3))) - 1,
);

export class Prediction {
  /** A packed board, and a word of zeros that shifts in. */
  readonly board = new Int32Array(BOARD_WORDS + 1);
  readonly fields = new Int32Array(FIELDS);
  score = 0;
  private squares = 0;

  /** Plays the last move, and counts so many plies. */
  advance(steps: number): void {
    const { fields } = this;
    const from = this.squares >> 6;
    const to = this.squares & 63;
    fields[HALFMOVE] += steps;
    if (from !== to && this.holds(from)) {
      const piece = this.take(from);
      if (this.holds(to) || (piece & 7) === PAWN) fields[HALFMOVE] = steps - 1;
      this.put(to, piece);
    }
    fields[FULLMOVE] += (steps + (fields[SIDE] & 1)) >> 1;
    fields[PLY] += steps;
    fields[EN_PASSANT] = NO_SQUARE;
    fields[MOVE_KIND] = 0;
    if ((steps & 1) === 0) return;
    fields[SIDE] ^= 1;
    fields[RESULT] = 0 - fields[RESULT];
    this.score = 0 - this.score;
  }

  /** Sets the move, and the two lowest flags: in check, and tactical. */
  begin(head: number): void {
    this.squares = head & SQUARES;
    const captures = Number(this.squares !== 0 && this.holds(head & 63));
    this.fields[FLAGS] = (this.fields[FLAGS] & ~3) | ((head >> 12) & 1) | (captures << 1);
  }

  set(square: number, piece: number): void {
    if (piece !== NO_PIECE) this.put(square, piece);
    else if (this.holds(square)) this.take(square);
  }

  private holds(square: number): boolean {
    return ((this.board[square >> 5] >> square) & 1) !== 0;
  }

  private take(square: number): number {
    const { board } = this;
    const place = countBelow(board[0], board[1], square);
    const piece = (board[2 + ((place >> 3) & 3)] >> (4 * place)) & 15;
    board[square >> 5] ^= 1 << square;
    for (let word = 0; word < 4; word++) {
      const below = BELOW[4 * place + word];
      const old = board[2 + word];
      board[2 + word] = (old & below) | (((old >>> 4) | (board[3 + word] << 28)) & ~below);
    }
    return piece;
  }

  private put(square: number, piece: number): void {
    const { board } = this;
    const place = countBelow(board[0], board[1], square);
    const replaces = 0 - ((board[square >> 5] >> square) & 1);
    const pieces = Math.imul(piece, 0x11111111);
    board[square >> 5] |= 1 << square;
    for (let word = 0, carry = 0; word < 4; word++) {
      const below = BELOW[4 * place + word];
      const through = BELOW[4 * place + 4 + word];
      const old = board[2 + word];
      const above = (old & replaces) | (((old << 4) | carry) & ~replaces);
      board[2 + word] = (old & below) | (pieces & through & ~below) | (above & ~through);
      carry = old >>> 28;
    }
  }
}
