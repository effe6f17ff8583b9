// JavaScript has no fast 64-bit integer, so a bitboard is two 32-bit halves: `low` holds a1 to h4, `high` a5 to h8.
// A function that gives a bitboard returns its low half and leaves the other in `highHalf[0]`, so nothing is allocated.

export const highHalf = new Int32Array(1);

const INNER_FILES = 0x7e7e7e7e;
const A_FILE = 0x01010101;

export function countBits(low: number, high: number): number {
  low = (low - ((low >>> 1) & 0x55555555)) | 0;
  high = (high - ((high >>> 1) & 0x55555555)) | 0;
  const nibbles =
    ((low & 0x33333333) + ((low >>> 2) & 0x33333333) + (high & 0x33333333) + ((high >>> 2) & 0x33333333)) | 0;
  return Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f), A_FILE) >>> 24;
}

export function lowestBit(half: number): number {
  return 31 - Math.clz32(half & -half);
}

export const lowBit = (square: number): number => (1 - (square >> 5)) << square;
export const highBit = (square: number): number => (square >> 5) << square;

/** The squares that lie just beyond a run of `other` discs that starts beside a `mover` disc on the same rank. */
function alongRanks(mover: number, other: number): number {
  const inner = other & INNER_FILES;
  const pairs = inner & (inner >>> 1);
  let run = inner & (mover >>> 1);
  run |= inner & (run >>> 1);
  run |= pairs & (run >>> 2);
  run |= pairs & (run >>> 2);
  // Toward the h-file, the carry of an addition crosses the whole run.
  return (run >>> 1) | ((inner + (inner & (mover << 1))) & ~inner);
}

export function legalMoves(moverLow: number, moverHigh: number, otherLow: number, otherHigh: number): number {
  let low = alongRanks(moverLow, otherLow);
  let high = alongRanks(moverHigh, otherHigh);
  for (let step = 7; step <= 9; step++) {
    const mask = step === 8 ? -1 : INNER_FILES;
    const innerLow = otherLow & mask;
    const innerHigh = otherHigh & mask;
    const carry = 32 - step;

    // A half has four ranks, so a run grows by at most three steps within it.
    let near = innerLow & (moverLow << step);
    near |= innerLow & (near << step);
    near |= innerLow & (near << step);
    let far = innerHigh & ((moverHigh << step) | ((moverLow | near) >>> carry));
    far |= innerHigh & (far << step);
    far |= innerHigh & (far << step);
    low |= near << step;
    high |= (far << step) | (near >>> carry);

    near = innerHigh & (moverHigh >>> step);
    near |= innerHigh & (near >>> step);
    near |= innerHigh & (near >>> step);
    far = innerLow & ((moverLow >>> step) | ((moverHigh | near) << carry));
    far |= innerLow & (far >>> step);
    far |= innerLow & (far >>> step);
    high |= near >>> step;
    low |= (far >>> step) | (near << carry);
  }
  highHalf[0] = high & ~(moverHigh | otherHigh);
  return low & ~(moverLow | otherLow);
}

/** By place on a line and the line's other discs: the squares where a mover's disc would close a run. */
const closers = new Uint8Array(8 * 256);
/** By place on a line and the closing discs: the squares between them. */
const enclosed = new Uint8Array(8 * 256);
/** By square: both halves of its rising diagonal, then of its falling one. */
const diagonals = new Int32Array(64 * 4);

for (let place = 0; place < 8; place++) {
  for (let line = 0; line < 256; line++) {
    for (const step of [-1, 1]) {
      let run = 0;
      let end = place + step;
      while (end >= 0 && (line >> end) & 1) end += step;
      if (end >= 0 && end < 8 && end !== place + step) closers[place * 256 + line] |= 1 << end;
      for (end = place + step; end >= 0 && end < 8 && !((line >> end) & 1); end += step) run |= 1 << end;
      if (end >= 0 && end < 8) enclosed[place * 256 + line] |= run;
    }
  }
}
for (let square = 0; square < 64; square++) {
  for (let other = 0; other < 64; other++) {
    const files = (other & 7) - (square & 7);
    const ranks = (other >> 3) - (square >> 3);
    if (files === ranks) diagonals[square * 4 + (other >> 5)] |= 1 << other;
    if (files === -ranks) diagonals[square * 4 + 2 + (other >> 5)] |= 1 << other;
  }
}

/** The discs that a move on an empty square turns over. Each of its four lines is gathered into a byte and looked up. */
export function flips(
  square: number,
  moverLow: number,
  moverHigh: number,
  otherLow: number,
  otherHigh: number,
): number {
  const file = square & 7;
  const byFile = file << 8;
  const byRank = (square >> 3) << 8;

  const inHigh = -(square >> 5);
  const shift = square & 24;
  let mover = ((moverLow & ~inHigh) | (moverHigh & inHigh)) >>> shift;
  let other = (((otherLow & ~inHigh) | (otherHigh & inHigh)) >>> shift) & 255;
  let turned = enclosed[byFile | (closers[byFile | other] & mover)] << shift;
  let low = turned & ~inHigh;
  let high = turned & inHigh;

  mover = Math.imul(((moverLow >>> file) & A_FILE) | (((moverHigh >>> file) & A_FILE) << 4), 0x01020408) >>> 24;
  other = Math.imul(((otherLow >>> file) & A_FILE) | (((otherHigh >>> file) & A_FILE) << 4), 0x01020408) >>> 24;
  turned = enclosed[byRank | (closers[byRank | other] & mover)];
  low |= (Math.imul(turned & 15, 0x00204081) & A_FILE) << file;
  high |= (Math.imul(turned >> 4, 0x00204081) & A_FILE) << file;

  for (let at = square << 2, end = at + 4; at < end; at += 2) {
    const maskLow = diagonals[at];
    const maskHigh = diagonals[at + 1];
    mover = Math.imul((moverLow & maskLow) | (moverHigh & maskHigh), A_FILE) >>> 24;
    other = Math.imul((otherLow & maskLow) | (otherHigh & maskHigh), A_FILE) >>> 24;
    turned = Math.imul(enclosed[byFile | (closers[byFile | other] & mover)], A_FILE);
    low |= turned & maskLow;
    high |= turned & maskHigh;
  }
  highHalf[0] = high;
  return low;
}

/** The mover's disc difference in a finished game. Empty squares count for the winner. */
export function finalScore(moverLow: number, moverHigh: number, otherLow: number, otherHigh: number): number {
  const mover = countBits(moverLow, moverHigh);
  const other = countBits(otherLow, otherHigh);
  return mover > other ? 64 - 2 * other : mover < other ? 2 * mover - 64 : 0;
}
