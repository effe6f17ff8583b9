import type { Block } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import { Random } from '../random.js';
import type { Sampler } from './family.js';
import { rowsOf, type HoldOut } from './hold-out.js';

/** How many rows are handled before a finished step gets its turn to start the next. */
const SLICE_ROWS = 16384;

/** All that decides a block's training samples, so that any thread can make them. */
export interface BlockRequest {
  number: number;
  holdOut?: HoldOut;
  /** Of the random stream for skipping and augmentation. */
  names: number[];
}

/** Threads that read blocks and turn them into samples, where one would keep the trainer waiting. */
export interface BlockReaders {
  readonly count: number;
  read(set: DataSet, request: BlockRequest): Promise<Uint32Array>;
  /** Checks the shard of a block against its digest. */
  check?(set: DataSet, block: number): Promise<void>;
  /** Fills `order` with the shuffle that `names` decides, and `to` with the samples in it. All three are shared memory. */
  arrange?(samples: Uint32Array, order: Uint32Array, names: number[], to: Uint32Array): Promise<void>;
}

/** `to` has room for a sample of every row. Gives the part of it that was filled. */
export async function sampleBlock(
  set: DataSet,
  block: Block,
  sampler: Sampler,
  request: BlockRequest,
  to: Uint32Array,
): Promise<Uint32Array> {
  const random = new Random(...request.names);
  const rows = rowsOf(set, request.number, block, request.holdOut, false);
  let at = 0;
  for (let first = 0; first < rows.length; first += SLICE_ROWS) {
    if (first > 0) await new Promise(setImmediate);
    const selection = { index: set.index, block, rows: rows.subarray(first, first + SLICE_ROWS), random };
    at += sampler.words * sampler.select(selection, to.subarray(at));
  }
  return to.subarray(0, at);
}
