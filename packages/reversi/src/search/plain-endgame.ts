// An exact endgame solver. Every search asks only "is the value above alpha?", which keeps a node small; the root
// narrows the value down with a few such questions, and a table of bounds saves most of the repeated work.
import { countBits, finalScore, flips, highBit, highHalf, legalMoves, lowBit, lowestBit } from '../board/bitboards.js';
import type { Board } from '../board/board.js';

/** Up to here, sorting the moves costs more than it saves. */
const UNSORTED_EMPTIES = 5;
const TABLE_EMPTIES = 8;
const TABLE_BITS = 19;
const LOST = -66;
const NO_MOVE = 64;
const LEFT = 0x0f0f0f0f;

/** Five words an entry: the position, then its lower bound, upper bound and best move as bytes. */
let table = new Int32Array();
/** For each count of empty squares, up to 64 moves of three words: sort key with square, and both halves of the flips. */
const moveLists = new Int32Array(61 * 64 * 3);

const quadrantBit = (square: number): number => 1 << (((square >> 2) & 1) | ((square >> 4) & 2));
const quadrantsOf = (bits: number): number => (-(bits & 1) & LEFT) | (-((bits >> 1) & 1) & ~LEFT);

/** Bit q is set when quadrant q has an odd number of empty squares. The last move in a region is worth having. */
function oddQuadrants(emptyLow: number, emptyHigh: number): number {
  const counts = [emptyLow & LEFT, emptyLow & ~LEFT, emptyHigh & LEFT, emptyHigh & ~LEFT];
  return counts.reduce((odd, half, quadrant) => odd | ((countBits(half, 0) & 1) << quadrant), 0);
}

// In this file `ml`, `mh`, `ol` and `oh` are the low and high halves of the mover's discs and of the other side's.

function lastSquare(ml: number, mh: number, ol: number, oh: number, alpha: number): number {
  const emptyLow = ~(ml | ol);
  const square = emptyLow ? lowestBit(emptyLow) : 32 + lowestBit(~(mh | oh));
  let low = flips(square, ml, mh, ol, oh);
  if (low | highHalf[0]) return 2 * countBits(ml | low, mh | highHalf[0]) - 62;
  const lead = 2 * countBits(ml, mh) - 63;
  const unplayed = lead > 0 ? lead + 1 : lead - 1;
  if (unplayed <= alpha) return unplayed;
  low = flips(square, ol, oh, ml, mh);
  return low | highHalf[0] ? lead - 1 - 2 * countBits(low, highHalf[0]) : unplayed;
}

function unsorted(ml: number, mh: number, ol: number, oh: number, alpha: number, empties: number, odd: number): number {
  let best = LOST;
  // Four rounds: the odd quadrants of each half, then the even ones.
  for (let round = 0; round < 4; round++) {
    const inHigh = round & 1;
    const empty = inHigh ? ~(mh | oh) : ~(ml | ol);
    for (let left = empty & quadrantsOf((round < 2 ? odd : ~odd) >> (2 * inHigh)); left; left &= left - 1) {
      const square = (inHigh << 5) | lowestBit(left);
      const low = flips(square, ml, mh, ol, oh);
      const high = highHalf[0];
      if (!(low | high)) continue;
      const pl = ml | low | lowBit(square);
      const ph = mh | high | highBit(square);
      const reply =
        empties === 2
          ? lastSquare(ol ^ low, oh ^ high, pl, ph, ~alpha)
          : unsorted(ol ^ low, oh ^ high, pl, ph, ~alpha, empties - 1, odd ^ quadrantBit(square));
      if (0 - reply > best) best = 0 - reply;
      if (best > alpha) return best;
    }
  }
  return best === LOST ? afterPass(ml, mh, ol, oh, alpha, empties, odd) : best;
}

function afterPass(
  ml: number,
  mh: number,
  ol: number,
  oh: number,
  alpha: number,
  empties: number,
  odd: number,
): number {
  if (!(legalMoves(ol, oh, ml, mh) | highHalf[0])) return finalScore(ml, mh, ol, oh);
  return 0 - bound(ol, oh, ml, mh, ~alpha, empties, odd);
}

/** The squares of a half that touch one of `discs` in the same half. */
function beside(discs: number): number {
  const rank = discs | ((discs << 1) & 0xfefefefe) | ((discs >>> 1) & 0x7f7f7f7f);
  return rank | (rank << 8) | (rank >>> 8);
}

/** Lists the moves, keyed so that those which leave the fewest replies come first. Gives the end of the list. */
function listMoves(ml: number, mh: number, ol: number, oh: number, empties: number, odd: number, hint: number): number {
  let end = empties * 192;
  let movesLow = legalMoves(ml, mh, ol, oh);
  let movesHigh = highHalf[0];
  while (movesLow | movesHigh) {
    const square = movesLow ? lowestBit(movesLow) : 32 + lowestBit(movesHigh);
    movesLow ^= lowBit(square);
    movesHigh ^= highBit(square);
    const low = flips(square, ml, mh, ol, oh);
    const high = highHalf[0];
    const pl = ml | low | lowBit(square);
    const ph = mh | high | highBit(square);
    const repliesLow = legalMoves(ol ^ low, oh ^ high, pl, ph);
    const repliesHigh = highHalf[0];
    const corners = countBits(repliesLow & 0x81, repliesHigh & 0x81000000);
    const frontier = countBits(beside(pl) & ~(pl | ol), beside(ph) & ~(ph | oh));
    const cost = 8 * (countBits(repliesLow, repliesHigh) + corners) + 2 * frontier + squareCosts[square];
    moveLists[end++] = square === hint ? square : ((cost + (odd & quadrantBit(square) ? 1 : 4)) << 6) | square;
    moveLists[end++] = low;
    moveLists[end++] = high;
  }
  return end;
}

/** Corners first, and the squares that give them away last. */
export const squareCosts = Uint8Array.from({ length: 64 }, (_, square) => {
  const [file, rank] = [square & 7, square >> 3].map((line) => Math.min(line, 7 - line));
  return [0, 12, 6, 7, 12, 16, 10, 9, 6, 10, 7, 8, 7, 9, 8, 8][4 * rank + file];
});

function sorted(ml: number, mh: number, ol: number, oh: number, alpha: number, empties: number, odd: number): number {
  let entry = -1;
  let lower = -64;
  let upper = 64;
  let bestMove = NO_MOVE;
  if (empties >= TABLE_EMPTIES) {
    const mixed = Math.imul(ml, 0x9e3779b1) ^ Math.imul(mh ^ (ml >>> 15), 0x85ebca6b) ^ Math.imul(ol, 0xc2b2ae35);
    entry = 5 * (Math.imul(mixed ^ (mixed >>> 15) ^ oh, 0x27d4eb2f) >>> (32 - TABLE_BITS));
    if (table[entry] === ml && table[entry + 1] === mh && table[entry + 2] === ol && table[entry + 3] === oh) {
      const known = table[entry + 4];
      lower = (known << 24) >> 24;
      upper = (known << 16) >> 24;
      bestMove = known >> 16;
      if (lower > alpha) return lower;
      if (upper <= alpha) return upper;
    }
  }

  const first = empties * 192;
  let end = listMoves(ml, mh, ol, oh, empties, odd, bestMove);
  if (end === first) return afterPass(ml, mh, ol, oh, alpha, empties, odd);
  let best = LOST;
  while (end > first && best <= alpha) {
    let next = first;
    for (let at = first + 3; at < end; at += 3) if (moveLists[at] < moveLists[next]) next = at;
    const square = moveLists[next] & 63;
    const low = moveLists[next + 1];
    const high = moveLists[next + 2];
    end -= 3;
    for (let word = 0; word < 3; word++) moveLists[next + word] = moveLists[end + word];
    const pl = ml | low | lowBit(square);
    const ph = mh | high | highBit(square);
    const score = 0 - bound(ol ^ low, oh ^ high, pl, ph, ~alpha, empties - 1, odd ^ quadrantBit(square));
    if (score > best) {
      best = score;
      bestMove = square;
    }
  }

  if (entry >= 0) {
    if (best > alpha) lower = best;
    else upper = best;
    table[entry] = ml;
    table[entry + 1] = mh;
    table[entry + 2] = ol;
    table[entry + 3] = oh;
    table[entry + 4] = (lower & 255) | ((upper & 255) << 8) | (bestMove << 16);
  }
  return best;
}

/** A result above `alpha` is a lower bound on the value; any other is an upper bound. */
function bound(ml: number, mh: number, ol: number, oh: number, alpha: number, empties: number, odd: number): number {
  if (empties > UNSORTED_EMPTIES) return sorted(ml, mh, ol, oh, alpha, empties, odd);
  if (empties > 1) return unsorted(ml, mh, ol, oh, alpha, empties, odd);
  return empties ? lastSquare(ml, mh, ol, oh, alpha) : finalScore(ml, mh, ol, oh);
}

export function endgameBound({ moverLow, moverHigh, otherLow, otherHigh, empties }: Board, alpha: number): number {
  if (table.length === 0) table = new Int32Array(5 << TABLE_BITS);
  const odd = oddQuadrants(~(moverLow | otherLow), ~(moverHigh | otherHigh));
  return bound(moverLow, moverHigh, otherLow, otherHigh, alpha, empties, odd);
}
