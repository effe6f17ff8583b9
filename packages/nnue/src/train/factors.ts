import { unitAtMaterial } from '@ign-train/chess/internal';
import type { DataSetIndex } from '@ign-train/core/internal';
import { FACTOR_ONE, MAX_FACTOR, phaseOf, type Formula } from '../formula/formula.js';

/** Real games have some hundred thousand combinations of material and clock. */
const SLOT_BITS = 20;
const MAX_CLOCK = 99;
/** By type, what a piece adds to the count of a position's officers. Type 6 is a rook that may castle. */
const OFFICER = [0, 1, 1 << 5, 1 << 10, 1 << 15, 0, 1 << 10, 0];

/** For a byte of two pieces. Summed over a board, it has five bits each for the knights, bishops, rooks and queens. */
export const OFFICERS_OF_BYTE = Int32Array.from(
  { length: 256 },
  (_, byte) => OFFICER[byte & 7] + OFFICER[(byte >> 4) & 7],
);

const countsOf = (officers: number): number[] => [0, 5, 10, 15].map((shift) => (officers >> shift) & 31);

const MAX_MATERIAL = 30 * 9;

/** Where scores were evened out by phase: for each material, what turns one back into the score that was printed. */
export function printedByMaterial({ phaseUnits, scoreUnit }: DataSetIndex): Float64Array | undefined {
  return (
    phaseUnits &&
    new Float64Array(MAX_MATERIAL + 1).map((_, material) => unitAtMaterial(phaseUnits, material) / scoreUnit)
  );
}

/** A formula's factors, kept by material and clock, since working one out costs more than the rest of a sample. */
export class FactorCache {
  /** Of the position last looked up, at 1, 3, 3, 5 and 9. */
  material = 0;
  /** Each slot is the complement of its key, so that 0 is none, and then its entry. */
  readonly #slots = new Int32Array(2 * ((1 << SLOT_BITS) + MAX_CLOCK));

  constructor(private readonly formula: Formula) {}

  /** In a sample's fixed point. `pieces` counts the kings. */
  lookUp(officers: number, pieces: number, halfmove: number): number {
    const slots = this.#slots;
    const clock = Math.min(halfmove, MAX_CLOCK);
    const men = officers | ((pieces - 2) << 20);
    const mark = ~(men | (clock << 25));
    // A game's next position mostly differs only in its clock, and then lies in the next slot.
    const at = 2 * ((Math.imul(men, 0x9e3779b1) >>> (32 - SLOT_BITS)) + clock);
    if (slots[at] !== mark) {
      slots[at] = mark;
      slots[at + 1] = this.#entry(officers, pieces, clock);
    }
    this.material = slots[at + 1] >> 16;
    return slots[at + 1] & 0xffff;
  }

  #entry(officers: number, pieces: number, clock: number): number {
    const counts = countsOf(officers);
    const phase = phaseOf([counts.reduce((pawns, count) => pawns - count, pieces - 2), ...counts], clock);
    const factor = Math.max(0, Math.min(MAX_FACTOR, this.formula.factor(phase)));
    return (phase.material << 16) | (factor * FACTOR_ONE + 0.5);
  }
}
