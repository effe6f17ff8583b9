import type { TaskOptions } from '@ign-train/base';
import type { Block, DataSet } from '@ign-train/core';

/** A data set's blocks in order, with progress. */
export async function* blocksOf<Rows extends Block>(
  dataSet: DataSet,
  { signal, onProgress }: TaskOptions,
): AsyncGenerator<Rows> {
  let done = 0;
  for await (const block of dataSet) {
    signal?.throwIfAborted();
    onProgress?.({ task: 'reading', done: (done += block.rows), total: dataSet.index.positions });
    yield block as Rows;
  }
}
