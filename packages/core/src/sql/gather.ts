import { allocateBlock, type Block, type ColumnArray, type Layout } from '../data/block.js';

export const bytesOf = ({ buffer, byteOffset, byteLength }: ColumnArray): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** A copy of the listed rows, in that order. */
export function gatherRows(layout: Layout, block: Block, rows: Uint32Array): Block {
  const gathered = allocateBlock(layout, rows.length);
  for (const [name, { width = 1 }] of Object.entries(layout)) {
    // Through DataViews, one loop serves every column type and stays monomorphic.
    const [from, to] = [block.columns[name], gathered.columns[name]];
    const source = new DataView(from.buffer, from.byteOffset, from.byteLength);
    const target = new DataView(to.buffer);
    const size = width * from.BYTES_PER_ELEMENT;
    for (let i = 0, out = 0; i < rows.length; i++) {
      let at = rows[i] * size;
      const end = at + size;
      for (; at + 4 <= end; at += 4, out += 4) target.setInt32(out, source.getInt32(at, true), true);
      for (; at < end; at++, out++) target.setUint8(out, source.getUint8(at));
    }
  }
  return gathered;
}
