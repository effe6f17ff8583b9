import { createRequire } from 'node:module';
import { IgnError } from '@ign-train/base';
import { withFile } from '@ign-train/base/internal';
import type * as Arrow from 'apache-arrow';
import { BLOCK_ROWS, columnArrays, mapColumns, sliceBlock } from './block.js';
import type { Block, ColumnArray, Layout } from './block.js';
import { withTable, type ShardContent } from './shard-parts.js';

const MAGIC_BYTES = 8;
/** A message starts with a mark and the length of its metadata. */
const PREFIX_BYTES = 8;

/** The footer's length and the closing magic. */
const TRAILER_BYTES = 10;

const padded = (bytes: number): number => 8 * Math.ceil(bytes / 8);

const load = createRequire(import.meta.url);

/** Arrow's build in one file. Its usual entry opens over a hundred, which can take seconds on Windows. */
const loadArrow = (): typeof Arrow => load('apache-arrow/Arrow.esnext.min');

/**
 * An uncompressed Arrow IPC file. Wide byte columns are fixed-size binary, other wide ones fixed-size lists.
 * It is written into `room` if it fits.
 */
export async function encodeArrow(layout: Layout, rows: Block, room?: Uint8Array): Promise<Uint8Array> {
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
  const pieces = [];
  for await (const piece of arrow.RecordBatchFileWriter.writeAll(batches)) pieces.push(piece);
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const file = room && room.length >= length ? room.subarray(0, length) : new Uint8Array(length);
  let at = 0;
  for (const piece of pieces) file.set(piece, (at += piece.length) - piece.length);
  return file;
}

/** The table goes in front of the footer, where no reader of Arrow looks. Its parts are the batches' bodies. */
export async function arrowWithTable(layout: Layout, rows: Block, room?: Uint8Array): Promise<ShardContent> {
  const file = await encodeArrow(layout, rows, room);
  const view = new DataView(file.buffer, file.byteOffset);
  const afterMetadata = (at: number): number => at + PREFIX_BYTES + view.getInt32(at + 4, true);
  const bodies = [];
  // This version of the library writes the schema only in the footer.
  let at = MAGIC_BYTES;
  for (let start = 0; start < rows.rows; start += BLOCK_ROWS) {
    const { columns } = sliceBlock(layout, rows, start, Math.min(start + BLOCK_ROWS, rows.rows));
    const bytes = Object.values(columns).reduce((sum, column) => sum + padded(column.byteLength), 0);
    bodies.push({ offset: afterMetadata(at), bytes });
    at = afterMetadata(at) + bytes;
  }
  const footerAt = file.length - TRAILER_BYTES - view.getInt32(file.length - TRAILER_BYTES, true);
  return withTable(file.subarray(0, footerAt), bodies, file.subarray(footerAt));
}

/** Without nulls, a batch's body is its columns in order, each padded to 8 bytes. */
export function blockOfBody(body: Uint8Array, layout: Layout, rows: number): Block {
  let at = body.byteOffset;
  return mapColumns(layout, rows, (_, type, width) => {
    const column = new columnArrays[type](body.buffer as ArrayBuffer, at, rows * width);
    at += padded(column.byteLength);
    return column;
  });
}

/** For a shard that has no table. */
export async function readArrowBlock(path: string, layout: Layout, number: number, rows: number): Promise<Block> {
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
