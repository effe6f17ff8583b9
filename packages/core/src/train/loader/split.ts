// Chooses the rows that validate, and reads them.
import { IgnError } from '@ign-train/base';
import type { DataSet } from '../../data/data-set.js';
import { Random } from '../../random.js';
import type { Sampler } from '../family.js';
import type { Plan } from '../plan.js';
import type { BlockRequest } from './block-samples.js';
import { groupOf, rowsOf, type HoldOut } from './hold-out.js';
import type { SampleSource } from './sample-source.js';
import { readingOrder, shuffledBlocks } from './shuffle.js';

/** Validation looks through no more of a data set than this. */
const MOST_ROWS = 1 << 25;

export interface Split {
  plan: Plan;
  source: SampleSource;
  signal?: AbortSignal;
}

const wantedSamples = (sampler: Sampler): number => sampler.validationSamples ?? 200_000;

/** The same for every seed, so that runs on the same data can be compared. */
function* validationBlocks(set: DataSet, { loader }: Plan, holdOut?: HoldOut): Generator<BlockRequest> {
  let rows = 0;
  for (const number of (loader ? readingOrder : shuffledBlocks)(set, new Random(0))) {
    yield { number, holdOut };
    if ((rows += set.blockRows(number)) >= MOST_ROWS && loader) return;
  }
}

export function noUsablePositions(set: DataSet, purpose: string): IgnError {
  const cause = `the filters leave none of its ${set.index.positions} positions for ${purpose}`;
  return new IgnError('EMPTY_DATA', `${set.folder}: ${cause}`);
}

/** One game in 20 or, of a large data set, as few as one in 200; always including one with a usable position. */
export async function chooseHoldOut(set: DataSet, { plan, source, signal }: Split): Promise<HoldOut> {
  const { index } = set;
  const { sampler } = source;
  if (index.games === 1 || index.positions === 1) {
    const advice = 'so none can be held out; add more, or give other data with --validation';
    throw new IgnError(
      'EMPTY_DATA',
      `${set.folder}: the data set has only one ${index.games ? 'game' : 'position'}, ${advice}`,
    );
  }
  const stride = Math.max(20, Math.min(200, Math.round(index.positions / wantedSamples(sampler))));
  const groupRows = index.games ? 0 : Math.min(256, Math.ceil(index.positions / (2 * stride)));
  let room = new Uint32Array();
  for (const { number } of validationBlocks(set, plan)) {
    signal?.throwIfAborted();
    const block = await source.readBlock(set, number);
    if (room.length < block.rows * sampler.words) room = new Uint32Array(block.rows * sampler.words);
    const hasUsable = (rows: Uint32Array): boolean => sampler.select({ index, block, rows }, room) > 0;
    const rows = rowsOf(set, number, block, undefined, false);
    const row = hasUsable(rows) ? rows.find((row) => hasUsable(Uint32Array.of(row))) : undefined;
    if (row !== undefined)
      return { stride, groupRows, remainder: groupOf(set, number, block, groupRows)(row) % stride };
  }
  throw noUsablePositions(set, 'training');
}

/** The validation samples of one data set: its held-out rows, or all of them. */
export async function readValidation(
  set: DataSet,
  { plan, source, signal }: Split,
  holdOut?: HoldOut,
): Promise<Uint32Array[]> {
  const { sampler } = source;
  const parts: Uint32Array[] = [];
  let total = 0;
  for await (const [, samples] of source.samples(set, validationBlocks(set, plan, holdOut))) {
    signal?.throwIfAborted();
    parts.push(samples.slice());
    if ((total += samples.length / sampler.words) >= wantedSamples(sampler)) break;
  }
  if (total === 0) throw noUsablePositions(set, 'validation');
  return parts;
}
