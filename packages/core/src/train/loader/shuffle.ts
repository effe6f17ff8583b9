import { onLargePages } from '@ign-train/kernels/internal';
import type { DataSet } from '../../data/data-set.js';
import type { Random } from '../../random.js';

/** So many shards are a fair sample of a data set that has several times more. */
const SHARDS_AT_ONCE = 64;

/** The old array if it is long enough. A new one has a little to spare, as the next need will differ. */
export function withRoom(
  old: Uint32Array | undefined,
  length: number,
  Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer,
): Uint32Array {
  return old && old.length >= length ? old : onLargePages(new Uint32Array(new Memory(4 * Math.ceil(1.05 * length))));
}

/** Fisher-Yates from the inside out. It gives the same result however the work is cut up. */
export function extendShuffle(order: Uint32Array, start: number, end: number, random: Random): void {
  // Drawing first leaves the swaps a short loop, which has many cache misses in flight at once.
  for (let i = start; i < end; i++) order[i] = random.below(i + 1);
  for (let i = start; i < end; i++) {
    const other = order[i];
    order[i] = order[other];
    order[other] = i;
  }
}

const greatestDivisor = (a: number, b: number): number => (b ? greatestDivisor(b, a % b) : a);

/** Steps of this size visit each of `count` places in a ring once, and any run of them lies evenly around it. */
export function goldenStride(count: number): number {
  let stride = Math.round(0.6180339887498949 * count);
  while (count && greatestDivisor(stride, count) > 1) stride++;
  return stride;
}

export const shuffledBlocks = (set: DataSet, random: Random): Uint32Array =>
  random.shuffle(new Uint32Array(set.blockCount).map((_, number) => number));

/**
 * The blocks in random order. Where a block can only be checked by hashing its shard, and shards are many, they are
 * taken a few dozen at a time, or nearly every block would cost a whole shard.
 */
export function readingOrder(set: DataSet, random: Random): Uint32Array {
  const { shards } = set.index;
  if (shards.length <= 4 * SHARDS_AT_ONCE || set.checksBlocks(0)) return shuffledBlocks(set, random);
  let rows = 0;
  const firstBlocks = [0, ...shards.map((shard) => set.blockOfRow((rows += shard.rows)))];
  const shuffled = random.shuffle([...shards.keys()]);
  const groups = Math.floor(shards.length / SHARDS_AT_ONCE);
  const order = new Uint32Array(set.blockCount);
  for (let group = 0, at = 0; group < groups; group++) {
    const start = at;
    for (let i = group; i < shuffled.length; i += groups)
      for (let block = firstBlocks[shuffled[i]]; block < firstBlocks[shuffled[i] + 1]; block++) order[at++] = block;
    random.shuffle(order.subarray(start, at));
  }
  return order;
}
