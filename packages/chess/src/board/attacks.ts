// Attack tables. A function cannot return two integers without allocating, so each lookup returns a slot in one shared
// table: the bitboard's halves are ATTACKS[slot] and ATTACKS[slot + 1].
// Sliders use magic multiplication on each half separately, which needs only 32-bit products.
import { hasSquare, popCount, squareHi, squareLo } from './bits.js';
import { BISHOP_MAGICS, ROOK_MAGICS } from './magics.js';

const KNIGHTS = 256;
const KINGS = 384;
const BETWEEN = 512;
const LINES = BETWEEN + 8192;
const SLIDERS = LINES + 8192;
const SLIDER_ENTRIES = 5248 + 102400;

/** Filled when the first Board is made, so that importing the package costs nothing. */
export const ATTACKS = new Int32Array(SLIDERS + 2 * SLIDER_ENTRIES);

/** Eight numbers a square, bishops first: mask (2), magic (2), shift, first slot, padding. */
const MAGICS = new Int32Array(128 * 8);

export const pawnAttacks = (colour: number, square: number): number => (colour << 7) | (square << 1);
export const knightAttacks = (square: number): number => KNIGHTS + (square << 1);
export const kingAttacks = (square: number): number => KINGS + (square << 1);
/** The squares strictly between two squares; none unless they share a line. */
export const between = (a: number, b: number): number => BETWEEN + ((a << 7) | (b << 1));
/** The whole rank, file or diagonal through two squares, or nothing. */
export const lineThrough = (a: number, b: number): number => LINES + ((a << 7) | (b << 1));

function sliderSlot(at: number, lo: number, hi: number): number {
  const hash = Math.imul(lo & MAGICS[at], MAGICS[at + 2]) ^ Math.imul(hi & MAGICS[at + 1], MAGICS[at + 3]);
  return (MAGICS[at + 5] + ((hash >>> MAGICS[at + 4]) << 1)) | 0;
}

/** `lo` and `hi` are the occupied squares. A queen is a bishop and a rook. */
export const bishopAttacks = (square: number, lo: number, hi: number): number => sliderSlot(square << 3, lo, hi);
export const rookAttacks = (square: number, lo: number, hi: number): number => sliderSlot(512 + (square << 3), lo, hi);

/** Steps as [files, ranks]: the four diagonal ones, then the four straight ones. */
// prettier-ignore
const KING_STEPS = [[1, 1], [1, -1], [-1, 1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]];
// prettier-ignore
const KNIGHT_STEPS = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

/** The squares from `square` to the edge, in steps of [files, ranks]. */
function ray(square: number, [files, ranks]: number[]): number[] {
  const squares: number[] = [];
  for (let f = (square & 7) + files, r = (square >> 3) + ranks; ((f | r) & ~7) === 0; f += files, r += ranks) {
    squares.push(r * 8 + f);
  }
  return squares;
}

function addSquares(table: Int32Array, slot: number, squares: number[]): void {
  for (const square of squares) table[slot + (square >> 5)] |= 1 << square;
}

/** Returns the first slot after this square's. */
function fillSlider(at: number, rays: number[][], magic: number[], firstSlot: number): number {
  for (const squares of rays) addSquares(MAGICS, at, squares.slice(0, -1));
  const maskLo = MAGICS[at];
  const maskHi = MAGICS[at + 1];
  const bits = popCount(maskLo) + popCount(maskHi);
  MAGICS.set([...magic, 32 - bits, firstSlot], at + 2);
  for (let count = 1 << bits, lo = 0, hi = 0; count > 0; count--) {
    const slot = sliderSlot(at, lo, hi);
    for (let r = 0; r < 4; r++) {
      for (let i = 0, squares = rays[r]; i < squares.length; i++) {
        ATTACKS[slot] |= squareLo(squares[i]);
        ATTACKS[slot + 1] |= squareHi(squares[i]);
        if (hasSquare(lo, hi, squares[i])) break;
      }
    }
    lo = (lo - maskLo) & maskLo;
    if (lo === 0) hi = (hi - maskHi) & maskHi;
  }
  return firstSlot + (2 << bits);
}

export function fillAttackTables(): void {
  if (ATTACKS[KINGS] !== 0) return;
  for (let square = 0, slot = SLIDERS; square < 64; square++) {
    const leap = (steps: number[][]): number[] => steps.flatMap((step) => ray(square, step).slice(0, 1));
    addSquares(ATTACKS, pawnAttacks(0, square), leap([KING_STEPS[0], KING_STEPS[2]]));
    addSquares(ATTACKS, pawnAttacks(1, square), leap([KING_STEPS[1], KING_STEPS[3]]));
    addSquares(ATTACKS, knightAttacks(square), leap(KNIGHT_STEPS));
    addSquares(ATTACKS, kingAttacks(square), leap(KING_STEPS));

    const rays = KING_STEPS.map((step) => ray(square, step));
    KING_STEPS.forEach(([files, ranks], direction) => {
      const line = [...rays[direction], square, ...ray(square, [0 - files, 0 - ranks])];
      rays[direction].forEach((other, distance) => {
        addSquares(ATTACKS, between(square, other), rays[direction].slice(0, distance));
        addSquares(ATTACKS, lineThrough(square, other), line);
      });
    });
    slot = fillSlider(square << 3, rays.slice(0, 4), BISHOP_MAGICS.slice(2 * square, 2 * square + 2), slot);
    slot = fillSlider(512 + (square << 3), rays.slice(4), ROOK_MAGICS.slice(2 * square, 2 * square + 2), slot);
  }
}
