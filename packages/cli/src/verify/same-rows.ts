import type { TaskOptions } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import { type Block, positionKeys } from '@ign-train/core/internal';
import { FalseClaim } from '@ign-train/provenance/internal';
import { gameOf } from '../data/games.js';

/** A sample numbers these afresh. */
const RENUMBERED = ['game', 'source'];

/** A row as text, in the columns of `like`. */
function textOf({ columns }: Block, row: number, like: DataSet): string {
  const names = Object.keys(like.index.columns).filter((name) => !RENUMBERED.includes(name));
  const cells = (name: string): unknown => {
    const width = like.index.columns[name].width ?? 1;
    // A column that only another parent has is filled with zeros.
    return name in columns ? columns[name].subarray(row * width, (row + 1) * width) : Array(width).fill(0);
  };
  return names.map(cells).join(' ');
}

/** For some rows of a sample, rows of its parents that hold the same. If those are true, then so are these. */
export async function sameRowsIn(
  parents: DataSet[],
  sample: DataSet,
  rows: number[],
  { onProgress }: TaskOptions,
): Promise<number[][]> {
  const { table } = gameOf(sample);
  const keys = new Set<number>();
  const wanted = new Set<string>();
  const ahead = rows.toSorted((a, b) => b - a);
  for (const [number, { firstRow, rows }] of sample.blocks.entries()) {
    if (!(ahead.at(-1)! < firstRow + rows)) continue;
    const block = await sample.readBlock(number);
    const blockKeys = positionKeys(block, table.keyColumns);
    while (ahead.at(-1)! < firstRow + rows) {
      const row = ahead.pop()! - firstRow;
      keys.add(blockKeys[row]);
      wanted.add(textOf(block, row, sample));
    }
  }

  const found: number[][] = parents.map(() => []);
  const total = parents.reduce((sum, { index }) => sum + index.positions, 0);
  let done = 0;
  for (const [at, parent] of parents.entries()) {
    const factor = sample.index.scoreUnit / parent.index.scoreUnit;
    for (const [number, { firstRow, rows }] of parent.blocks.entries()) {
      if (wanted.size === 0) return found;
      const block = await parent.readBlock(number);
      if (factor !== 1) table.rescale!(block, factor);
      const blockKeys = positionKeys(block, table.keyColumns);
      for (let row = 0; row < rows; row++)
        if (keys.has(blockKeys[row]) && wanted.delete(textOf(block, row, sample))) found[at].push(firstRow + row);
      onProgress?.({ task: 'following rows back', done: (done += rows), total });
    }
  }
  if (wanted.size > 0) throw new FalseClaim('a sample behind it holds rows that none of its parents has');
  return found;
}
