import { unitAtMaterial } from '@ign-train/chess/internal';
import type { DataSetIndex } from '@ign-train/core/internal';
import { FACTOR_ONE, MAX_FACTOR, phaseOf, type Formula } from '../formula/formula.js';

const SLOT_BITS = 14;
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
  readonly #keys = new Int32Array(1 << SLOT_BITS).fill(-1);
  readonly #entries = new Int32Array(1 << SLOT_BITS);

  constructor(private readonly formula: Formula) {}

  /** In a sample's fixed point. `pieces` counts the kings. */
  lookUp(officers: number, pieces: number, halfmove: number): number {
    const clock = Math.min(halfmove, 99);
    const key = officers | ((pieces - 2) << 20) | (clock << 25);
    const slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
    if (this.#keys[slot] !== key) {
      const counts = countsOf(officers);
      const phase = phaseOf([counts.reduce((pawns, count) => pawns - count, pieces - 2), ...counts], clock);
      const factor = Math.max(0, Math.min(MAX_FACTOR, this.formula.factor(phase)));
      this.#keys[slot] = key;
      this.#entries[slot] = (phase.material << 16) | (factor * FACTOR_ONE + 0.5);
    }
    this.material = this.#entries[slot] >> 16;
    return this.#entries[slot] & 0xffff;
  }
}
