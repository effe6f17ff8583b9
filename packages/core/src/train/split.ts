// Chooses the rows that validate, reads them, and measures how many are training positions too.
import { IgnError } from '@ign-train/base';
import type { DataSet } from '../data/data-set.js';
import { mix32, Random } from '../random.js';
import type { Sampler } from './family.js';
import { groupOf, rowsOf, type HoldOut } from './hold-out.js';
import type { ShardChecks } from './shard-checks.js';

const wantedSamples = (sampler: Sampler): number => sampler.validationSamples ?? 200_000;

/** The same for every seed, so that runs on the same data can be compared. */
const validationOrder = (set: DataSet): number[] => new Random(0).shuffle([...set.blocks.keys()]);

export function noUsablePositions(set: DataSet, purpose: string): IgnError {
  const cause = `the filters leave none of its ${set.index.positions} positions for ${purpose}`;
  return new IgnError('EMPTY_DATA', `${set.folder}: ${cause}`);
}

/** One game in 20 or, of a large data set, as few as one in 200; always including one with a usable position. */
export async function chooseHoldOut(
  set: DataSet,
  sampler: Sampler,
  checks: ShardChecks,
  signal?: AbortSignal,
): Promise<HoldOut> {
  const { index } = set;
  if (index.games === 1 || index.positions === 1) {
    const advice = 'so none can be held out; add more, or give other data with --validation';
    throw new IgnError(
      'EMPTY_DATA',
      `${set.folder}: the data set has only one ${index.games ? 'game' : 'position'}, ${advice}`,
    );
  }
  const stride = Math.max(20, Math.min(200, Math.round(index.positions / wantedSamples(sampler))));
  const groupRows = index.games ? 0 : Math.min(256, Math.ceil(index.positions / (2 * stride)));
  const sample = new Uint32Array(sampler.words);
  for (const number of validationOrder(set)) {
    signal?.throwIfAborted();
    const block = await checks.read(set, number, signal);
    for (let row = 0; row < block.rows; row++) {
      if (sampler.select({ index, block, rows: Uint32Array.of(row) }, sample) === 0) continue;
      return { stride, groupRows, remainder: groupOf(set, number, block, groupRows)(row) % stride };
    }
  }
  throw noUsablePositions(set, 'training');
}

/** The validation samples of one data set: its held-out rows, or all of them. */
export async function readValidation(
  set: DataSet,
  sampler: Sampler,
  checks: ShardChecks,
  holdOut?: HoldOut,
  signal?: AbortSignal,
): Promise<Uint32Array[]> {
  const parts: Uint32Array[] = [];
  let total = 0;
  for (const number of validationOrder(set)) {
    signal?.throwIfAborted();
    const block = await checks.read(set, number, signal);
    const rows = rowsOf(set, number, block, holdOut, true);
    const samples = new Uint32Array(rows.length * sampler.words);
    const count = sampler.select({ index: set.index, block, rows }, samples);
    parts.push(samples.subarray(0, count * sampler.words));
    if ((total += count) >= wantedSamples(sampler)) break;
  }
  if (total === 0) throw noUsablePositions(set, 'validation');
  return parts;
}

/** Finds which validation positions turn up among training samples. */
export class OverlapMeter {
  private readonly keys: Int32Array;
  private readonly found: Uint8Array;
  private readonly distinct: number;

  constructor(
    private readonly sampler: Sampler,
    validation: Uint32Array,
  ) {
    const size = 1 << (33 - Math.clz32(validation.length / sampler.words));
    this.keys = new Int32Array(size);
    this.found = new Uint8Array(size);
    for (let at = 0; at < validation.length; at += sampler.words) {
      const key = this.keyAt(validation, at);
      this.keys[this.slotOf(key)] = key;
    }
    this.distinct = this.keys.reduce((count, key) => count + Number(key !== 0), 0);
  }

  add(samples: Uint32Array): void {
    for (let at = 0; at < samples.length; at += this.sampler.words) {
      const slot = this.slotOf(this.keyAt(samples, at));
      if (this.keys[slot] !== 0) this.found[slot] = 1;
    }
  }

  get share(): number {
    return this.found.reduce((count, isFound) => count + isFound, 0) / this.distinct;
  }

  private keyAt(samples: Uint32Array, at: number): number {
    let key = 0;
    for (let i = 0; i < this.sampler.keyWords; i++) key = Math.imul(key ^ (key >>> 15) ^ samples[at + i], 0x2c1b3c6d);
    return mix32(key) | 0 || 1;
  }

  private slotOf(key: number): number {
    const mask = this.keys.length - 1;
    let slot = key & mask;
    while (this.keys[slot] !== 0 && this.keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }
}
