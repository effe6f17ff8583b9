import type { DataSet } from '@ign-train/core';
import { type Block, type Layout, allocateBlock, copyBlock, sliceBlock } from '@ign-train/core/internal';

/** Positions searched after one `newGame`. Clearing the engine for each would cost more than a shallow search. */
export const BATCH_ROWS = 64;

/** A coordinator posts rows a little ahead of those that it receives. */
const BLOCKS_KEPT = 8;

/** Gives copies of `count` rows from `first` on, or of as many as there are, wherever the blocks happen to end. */
export type RowReader = (first: number, count: number) => Promise<Block>;

export function rowReader(dataSet: DataSet, layout: Layout): RowReader {
  const kept = new Map<number, Promise<Block>>();
  return async (first, count) => {
    const copy = allocateBlock(layout, Math.min(count, dataSet.index.positions - first));
    for (let filled = 0; filled < copy.rows;) {
      const number = dataSet.blockOfRow(first + filled);
      const reading = kept.get(number) ?? dataSet.readBlock(number);
      kept.set(number, reading);
      if (kept.size > BLOCKS_KEPT) kept.delete(kept.keys().next().value!);
      const block = await reading;
      const start = first + filled - dataSet.placeOf(number).firstRow;
      const end = Math.min(block.rows, start + copy.rows - filled);
      copyBlock(layout, sliceBlock(layout, block, start, end), copy, filled);
      filled += end - start;
    }
    return copy;
  };
}

export async function* batchesOf(
  dataSet: DataSet,
  layout: Layout,
  first: number,
  size = BATCH_ROWS,
): AsyncGenerator<Block> {
  const read = rowReader(dataSet, layout);
  for (let row = first; row < dataSet.index.positions; row += size) yield await read(row, size);
}
