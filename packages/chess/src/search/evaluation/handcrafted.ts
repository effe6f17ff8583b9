import { kingAttacks, ATTACKS } from '../../board/attacks.js';
import { dropLowest, lowestBit, popCount } from '../../board/bits.js';
import type { Board } from '../../board/board.js';
import { ANY, BISHOP, BLACK, KING, PAWN, ROOK, WHITE } from '../../board/types.js';
import type { Evaluator } from './evaluator.js';
import { PLACEMENT, endgamePart, middlegamePart, tapered } from './placement.js';

const PASSED_PAWN = Int32Array.from([0, 0, 5, 15, 35, 65, 105, 0], (bonus) => tapered(bonus >> 1, bonus + 8));
const ISOLATED_PAWN = tapered(-10, -12);
const DOUBLED_PAWN = tapered(-8, -16);
const BISHOP_PAIR = tapered(25, 45);
/** Counted once for a file without own pawns, and once more if it has none at all. */
const ROOK_FILE = tapered(15, 5);
const SHELTER_PAWN = tapered(12, 0);
const TEMPO = 12;

/** How much each type of piece makes the position a middlegame. The start has FULL_PHASE. */
const PHASE = Int32Array.of(0, 1, 1, 2, 4, 0);
const FULL_PHASE = 24;
const A_FILE = 0x01010101;

/** The squares ahead of a pawn, on its file and those beside it: two halves at `128 * colour + 2 * square`. */
const FRONT_SPANS = new Int32Array(256);
for (let pawn = 0; pawn < 128; pawn++) {
  for (let square = 0; square < 64; square++) {
    const ranksAhead = ((square >> 3) - ((pawn & 63) >> 3)) * (pawn < 64 ? 1 : -1);
    if (ranksAhead > 0 && Math.abs((square & 7) - (pawn & 7)) < 2) FRONT_SPANS[2 * pawn + (square >> 5)] |= 1 << square;
  }
}

function pawnStructure({ lo, hi }: Board, colour: number, square: number): number {
  const us = colour << 3;
  const span = (colour << 7) | (square << 1);
  const file = A_FILE << (square & 7);
  const neighbours = ((file << 1) & ~A_FILE) | ((file & ~A_FILE) >>> 1);
  const value = ((lo[us] | hi[us]) & neighbours) === 0 ? ISOLATED_PAWN : 0;
  if ((((lo[us] & FRONT_SPANS[span]) | (hi[us] & FRONT_SPANS[span + 1])) & file) !== 0) return value + DOUBLED_PAWN;
  if (((lo[us ^ 8] & FRONT_SPANS[span]) | (hi[us ^ 8] & FRONT_SPANS[span + 1])) !== 0) return value;
  return value + PASSED_PAWN[(square >> 3) ^ (7 * colour)];
}

function rookFile({ lo, hi }: Board, colour: number, square: number): number {
  const file = A_FILE << (square & 7);
  if (((lo[colour << 3] | hi[colour << 3]) & file) !== 0) return 0;
  return ((lo[PAWN] | hi[PAWN] | lo[8 | PAWN] | hi[8 | PAWN]) & file) === 0 ? 2 * ROOK_FILE : ROOK_FILE;
}

function kingShelter({ lo, hi }: Board, colour: number, square: number): number {
  const around = kingAttacks(square);
  return SHELTER_PAWN * (popCount(ATTACKS[around] & lo[colour << 3]) + popCount(ATTACKS[around + 1] & hi[colour << 3]));
}

/** Material, placement, pawn structure, the bishop pair, rooks on open files and the king's shelter. */
export class HandcraftedEvaluator implements Evaluator {
  /** Each colour's share of the phase, left by `sum`. */
  private readonly phases = new Int32Array(2);

  evaluate(board: Board): number {
    const { phases } = this;
    const sum = this.sum(board, WHITE) - this.sum(board, BLACK);
    const phase = Math.min(phases[WHITE] + phases[BLACK], FULL_PHASE);
    let value = ((middlegamePart(sum) * phase + endgamePart(sum) * (FULL_PHASE - phase)) / FULL_PHASE) | 0;
    // Without pawns, a lead of one minor piece seldom wins.
    const leader = value > 0 ? WHITE : BLACK;
    if ((board.lo[leader << 3] | board.hi[leader << 3]) === 0 && phases[leader] - phases[leader ^ 1] < 2) {
      value = (value / 8) | 0;
    }
    return (board.side === WHITE ? value : 0 - value) + TEMPO;
  }

  private sum(board: Board, colour: number): number {
    let sum = 0;
    let phase = 0;
    let bishops = 0;
    for (let base = 0; base < 64; base += 32) {
      for (let bits = (base === 0 ? board.lo : board.hi)[(colour << 3) | ANY]; bits !== 0; bits = dropLowest(bits)) {
        const square = base + lowestBit(bits);
        const piece = board.squares[square];
        const type = piece & 7;
        sum += PLACEMENT[(piece << 6) | square];
        phase += PHASE[type];
        if (type === PAWN) sum += pawnStructure(board, colour, square);
        else if (type === ROOK) sum += rookFile(board, colour, square);
        else if (type === KING) sum += kingShelter(board, colour, square);
        else if (type === BISHOP && ++bishops === 2) sum += BISHOP_PAIR;
      }
    }
    this.phases[colour] = phase;
    return sum;
  }
}
