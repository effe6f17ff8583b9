import { writeFile } from 'node:fs/promises';
import { toIgnError } from '@ign-train/base/internal';
import { mix32, type Random } from '../random.js';

/** The rows that one deal gave to one pile. */
export interface Hand {
  path: string;
  first: number;
  rows: number;
}

/** A whole number below `limit` for each `row`. No draw waits for the one before, as those of `Random` do. */
const draw = (row: number, key: number, otherKey: number, limit: number): number =>
  Math.floor((mix32(mix32(row ^ key) ^ otherKey) * limit) / 2 ** 32);

/** The numbers below `rows`, shuffled. */
export function randomOrder(rows: number, random: Random): Uint32Array {
  const key = random.uint32() | 0;
  const otherKey = random.uint32() | 0;
  const order = new Uint32Array(rows);
  for (let row = 0; row < rows; row++) {
    const other = draw(row, key, otherKey, row + 1);
    order[row] = order[other];
    order[other] = row;
  }
  return order;
}

/** Where each of up to `rows` rows goes among piles that lie one after another. */
export class Deal {
  readonly places: Uint32Array;
  readonly #pileOf: Uint8Array;
  readonly #starts: number[];

  constructor(rows: number, piles: number, random: Random) {
    const pileOf = (this.#pileOf = new Uint8Array(rows));
    const counts = new Uint32Array(piles);
    const key = random.uint32() | 0;
    const otherKey = random.uint32() | 0;
    for (let row = 0; row < rows; row++) counts[(pileOf[row] = draw(row, key, otherKey, piles))]++;
    let end = 0;
    this.#starts = Array.from(counts, (count) => (end += count) - count);
    const next = Uint32Array.from(this.#starts);
    const places = (this.places = new Uint32Array(rows));
    for (let row = 0; row < rows; row++) places[row] = next[pileOf[row]]++;
  }

  /** Writes the piles that the first `rows` rows have made in `packed`. */
  async write(path: string, packed: Uint32Array, rows: number, words: number): Promise<Hand[]> {
    const counts = new Uint32Array(this.#starts.length);
    for (let row = 0; row < rows; row++) counts[this.#pileOf[row]]++;
    const piles = this.#starts.map((start, pile) => packed.subarray(start * words, (start + counts[pile]) * words));
    await writeFile(path, piles).catch((error) => Promise.reject(toIgnError(error, path)));
    let end = 0;
    return Array.from(counts, (count) => ({ path, first: (end += count) - count, rows: count }));
  }
}
