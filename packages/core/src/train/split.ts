// Chooses the rows that validate, and reads them.
import { IgnError } from '@ign-train/base';
import type { DataSet } from '../data/data-set.js';
import { Random } from '../random.js';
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
    const block = await checks.read(set, number);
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
    const block = await checks.read(set, number);
    const rows = rowsOf(set, number, block, holdOut, true);
    const samples = new Uint32Array(rows.length * sampler.words);
    const count = sampler.select({ index: set.index, block, rows }, samples);
    parts.push(samples.subarray(0, count * sampler.words));
    if ((total += count) >= wantedSamples(sampler)) break;
  }
  if (total === 0) throw noUsablePositions(set, 'validation');
  return parts;
}
