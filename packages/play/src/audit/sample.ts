import type { TaskOptions } from '@ign-train/base';
import { Random, type Block, type DataSet } from '@ign-train/core';
import { allocateBlock, copyBlock, sliceBlock } from '@ign-train/core/internal';

/** The stretches of a block that carry one game number. */
function* runsOf({ rows, columns: { game } }: Block): Generator<[game: number, start: number, end: number]> {
  for (let start = 0, end = 1; start < rows; end++) {
    if (end < rows && game[end] === game[start]) continue;
    yield [game[start], start, end];
    start = end;
  }
}

/**
 * Picks games without replacement, each with a chance in proportion to its rows, so that false rows cannot hide in a
 * few long games. Every stretch of rows draws an exponential waiting time, and the games with the shortest win.
 */
export async function sampleGames(
  dataSet: DataSet,
  count: number,
  seed: number,
  { signal, onProgress }: TaskOptions,
): Promise<number[]> {
  const random = new Random(seed);
  const shortest = (times: Map<number, number>): [number, number][] =>
    [...times].sort((a, b) => a[1] - b[1]).slice(0, count);
  let times = new Map<number, number>();
  let done = 0;
  for await (const block of dataSet) {
    signal?.throwIfAborted();
    for (const [game, start, end] of runsOf(block)) {
      times.set(game, Math.min(times.get(game) ?? Infinity, -Math.log(1 - random.float()) / (end - start)));
    }
    times = new Map(shortest(times));
    onProgress?.({ task: 'sampling', done: (done += block.rows), total: dataSet.index.positions });
  }
  return [...times.keys()].sort((a, b) => a - b);
}

/** All the rows that carry each of these game numbers, wherever in the data set they lie. */
export async function rowsOfGames(
  dataSet: DataSet,
  games: number[],
  signal?: AbortSignal,
): Promise<Map<number, Block[]>> {
  const layout = dataSet.index.columns;
  const found = new Map(games.map((game): [number, Block[]] => [game, []]));
  for await (const block of dataSet) {
    signal?.throwIfAborted();
    for (const [game, start, end] of runsOf(block)) {
      if (!found.has(game)) continue;
      // A copy, so that the rest of the block can be freed.
      const copy = allocateBlock(layout, end - start);
      copyBlock(layout, sliceBlock(layout, block, start, end), copy, 0);
      found.get(game)!.push(copy);
    }
  }
  return found;
}

/** Picks `count` of the numbers below `limit`, in order. */
export function sampleNumbers(limit: number, count: number, seed: number): number[] {
  const random = new Random(seed);
  const picked = new Set<number>();
  // Floyd's method: one draw for each number picked, however near `count` is to `limit`.
  for (let top = Math.max(0, limit - count); top < limit; top++) {
    const number = random.below(top + 1);
    picked.add(picked.has(number) ? top : number);
  }
  return [...picked].sort((a, b) => a - b);
}
