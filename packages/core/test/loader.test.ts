import { describe, expect, test } from 'vitest';
import { type DataSet, type ModelFamily } from '../src/index.js';
import { makePlan, Random } from '../src/internal.js';
import { BlockSampler } from '../src/train/loader/block-samples.js';
import { RollingWindow } from '../src/train/loader/rolling-window.js';
import { SampleSource } from '../src/train/loader/sample-source.js';
import { SampleStream, type Cursor } from '../src/train/loader/sample-stream.js';
import { SeparateWindows } from '../src/train/loader/separate-windows.js';
import { readingOrder } from '../src/train/loader/shuffle.js';
import { sampler } from './toy-training.js';

/** Rows that are their own number, in memory. `reads` lists the blocks that were asked for. */
function countingSet(shardCount: number, blocksInShard: number, rows: number, hasDigests = true) {
  const reads: number[] = [];
  const blockCount = shardCount * blocksInShard;
  const set = {
    index: { positions: blockCount * rows, shards: Array(shardCount).fill({ rows: blocksInShard * rows }) },
    blockCount,
    blockRows: () => rows,
    blockOfRow: (row: number) => Math.floor(row / rows),
    checksBlocks: () => hasDigests,
    async readUnchecked(number: number) {
      reads.push(number);
      return { rows, columns: { id: new Uint32Array(rows).map((_, row) => number * rows + row) } };
    },
  };
  return { set: set as unknown as DataSet, reads };
}

function open(Mixer, set: DataSet, windowRows: number, cursor?: Cursor) {
  const source = new SampleSource(new BlockSampler({ sampler: () => sampler } as never, { stages: [{}] } as never));
  const options = { set, source, stage: 0, names: [1], windowRows };
  return new SampleStream(options, new Mixer(options), cursor);
}

async function take(stream: SampleStream, count: number) {
  const batch = new Uint32Array(count);
  await stream.fill(batch);
  return [...batch];
}

test.each([SeparateWindows, RollingWindow])('%o: a cursor carries on exactly', async (Mixer) => {
  const { set } = countingSet(10, 1, 700);
  const all = await take(open(Mixer, set, 2000), 19_000);
  for (const stop of [0, 1, 810, 1890, 6300, 6301, 15_000]) {
    const first = open(Mixer, set, 2000);
    await take(first, stop);
    expect(await take(open(Mixer, set, 2000, first.cursor), 19_000 - stop)).toEqual(all.slice(stop));
  }
});

test('separate windows give every sample once in each epoch, mixed across shards', async () => {
  const all = await take(open(SeparateWindows, countingSet(10, 1, 300).set, 1000), 5400);
  const usable = [...Array(3000).keys()].filter((id) => id % 10 !== 9);
  for (const epoch of [all.slice(0, 2700), all.slice(2700)]) expect(epoch.toSorted((a, b) => a - b)).toEqual(usable);
  expect(all.slice(0, 2700)).not.toEqual(all.slice(2700));
  expect(new Set(all.slice(0, 40).map((id) => Math.floor(id / 300))).size).toBeGreaterThan(2);
});

describe('a rolling window', () => {
  const WINDOW = 25_600;

  test('deals every sample once for each reading, spread evenly over the window', async () => {
    const { set, reads } = countingSet(400, 1, 300);
    const ids = await take(open(RollingWindow, set, WINDOW), 90_000);
    expect(new Set(ids).size).toBe(ids.length);
    const placesOf = (block: number) => [...ids.keys()].filter((at) => Math.floor(ids[at] / 300) === block);
    for (const block of [reads[0], reads[60], reads[250]]) expect(placesOf(block)).toHaveLength(270);
    const places = placesOf(reads[250]);
    expect((places.at(-1)! - places[0]) / (0.9 * WINDOW)).toBeCloseTo(1, 1);
    expect((places[135] - places[0]) / (0.9 * WINDOW)).toBeCloseTo(0.5, 1);
  });

  test('favours no sample over several epochs', async () => {
    const seen = new Uint8Array(6000);
    for (const id of await take(open(RollingWindow, countingSet(20, 1, 300).set, WINDOW), 5 * 5400)) seen[id]++;
    expect([...new Set(seen.filter((_, id) => id % 10 !== 9))].sort()).toEqual([4, 5, 6]);
  });

  test('reads a sixteenth of itself before the first sample, and one window to resume, however large the data', async () => {
    const { set, reads } = countingSet(100_000, 1, 100);
    await take(open(RollingWindow, set, WINDOW), 1);
    expect(reads.length).toBeLessThan(22);
    const resumed = countingSet(100_000, 1, 100);
    await take(open(RollingWindow, resumed.set, WINDOW, { epoch: 0, window: 777_777, offset: 0 }), 1);
    expect(resumed.reads.length).toBeLessThan(262);
  });
});

test('blocks without digests are read from a few dozen shards at a time', () => {
  const shardsIn = (blocks: Uint32Array) => new Set(blocks.map((block) => block / 8)).size;
  const order = readingOrder(countingSet(1000, 8, 10, false).set, new Random(1));
  expect(new Set(order).size).toBe(8000);
  expect(shardsIn(order.subarray(0, 500))).toBe(67);
  expect(shardsIn(readingOrder(countingSet(1000, 8, 10).set, new Random(1)).subarray(0, 500))).toBeGreaterThan(350);
});

test('an earlier plan keeps its defaults and gains none, unless one was typed and is now left out', async () => {
  const family = {
    parameterSchemas: {},
    defaults: () => ({ learningRate: 0.5, novelty: 1 }),
  } as unknown as ModelFamily;
  const plan = (earlier?: object) =>
    makePlan(family, { arch: 'test' }, [{ data: [{ set: 0 }] }], [1000], earlier as never);
  const { novelty, loader, shuffleWindow, ...old } = { ...(await plan()), learningRate: 0.25 };
  expect([novelty, loader, shuffleWindow]).toEqual([1, 2, 2 ** 26]);
  expect(await plan({ plan: old })).toEqual({ ...old, stages: [{ ...old.stages[0], learningRate: 0.25 }] });
  expect((await plan({ plan: old, given: ['learningRate'] })).learningRate).toBe(0.5);
});
