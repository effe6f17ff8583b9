import { createRequire } from 'node:module';
import { IgnError } from '@ign-train/base';
import { withFile } from '@ign-train/base/internal';
import type * as Arrow from 'apache-arrow';
import { columnArrays, sliceBlock, type Block, type ColumnArray, type Layout } from './block.js';

/** Rows in an Arrow record batch: the unit that training reads in shuffled order. */
export const BLOCK_ROWS = 16384;

const load = createRequire(import.meta.url);

/** Arrow's build in one file. Its usual entry opens over a hundred, which can take seconds on Windows. */
const loadArrow = (): typeof Arrow => load('apache-arrow/Arrow.esnext.min');

/** An uncompressed Arrow IPC file. Wide byte columns are fixed-size binary, other wide ones fixed-size lists. */
export async function encodeShard(layout: Layout, rows: Block): Promise<Uint8Array> {
  const arrow = loadArrow();
  const toData = (values: ColumnArray, length: number, width: number): Arrow.Data => {
    const flat = arrow.makeVector(values as Uint8Array).data[0];
    if (width === 1) return flat;
    if (values instanceof Uint8Array) {
      return arrow.makeData({ type: new arrow.FixedSizeBinary(width), length, data: values });
    }
    const type = new arrow.FixedSizeList<Arrow.DataType>(width, new arrow.Field('item', flat.type));
    return arrow.makeData({ type, length, child: flat });
  };
  const batches = [];
  for (let start = 0; start < rows.rows; start += BLOCK_ROWS) {
    const block = sliceBlock(layout, rows, start, Math.min(start + BLOCK_ROWS, rows.rows));
    const columns = Object.entries(layout).map(([name, { width = 1 }]) => [
      name,
      toData(block.columns[name], block.rows, width),
    ]);
    batches.push(new arrow.RecordBatch(Object.fromEntries(columns)));
  }
  return arrow.tableToIPC(new arrow.Table(batches), 'file');
}

export async function readShardBlock(path: string, layout: Layout, number: number, rows: number): Promise<Block> {
  const arrow = loadArrow();
  const damaged = (cause: unknown): IgnError =>
    new IgnError('BAD_SHARD', `${path}: block ${number} is not what the data set's index describes`, { cause });
  return withFile(path, async (file) => {
    try {
      const reader = await (await arrow.RecordBatchReader.from(file)).open({ autoDestroy: false });
      const batch = reader.isFile() ? await reader.readRecordBatch(number) : null;
      if (batch?.numRows !== rows) throw new Error(`expected ${rows} rows`);
      const columns: Record<string, ColumnArray> = {};
      for (const [name, { type, width = 1 }] of Object.entries(layout)) {
        const data = batch.getChild(name)?.data[0];
        const values: unknown = (data?.children[0] ?? data)?.values;
        if (!(values instanceof columnArrays[type]) || values.length < rows * width) throw new Error(`column ${name}`);
        columns[name] = values.subarray(0, rows * width);
      }
      return { rows, columns };
    } catch (error) {
      throw damaged(error);
    }
  });
}
