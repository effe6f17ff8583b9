import { allocateBlock, type Block, type ColumnArray, type Layout } from './block.js';

export const bytesOf = ({ buffer, byteOffset, byteLength }: ColumnArray): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

// One loop for each size of value, because a loop that meets several kinds of array is slow.

function gather32(from: Int32Array, to: Int32Array, rows: Uint32Array, width: number): void {
  for (let i = 0, out = 0; i < rows.length; i++) for (let n = 0; n < width; n++) to[out++] = from[rows[i] * width + n];
}

function gather16(from: Uint16Array, to: Uint16Array, rows: Uint32Array): void {
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
}

function gather8(from: Uint8Array, to: Uint8Array, rows: Uint32Array, width: number): void {
  if (width === 1) for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
  else for (let i = 0; i < rows.length; i++) to.set(from.subarray(rows[i] * width, (rows[i] + 1) * width), i * width);
}

/** A copy of the listed rows, in that order. A column that the block lacks stays zero. */
export function gatherRows(layout: Layout, block: Block, rows: Uint32Array): Block {
  const gathered = allocateBlock(layout, rows.length);
  for (const [name, { width = 1 }] of Object.entries(layout)) {
    if (!Object.hasOwn(block.columns, name)) continue;
    const { buffer, byteOffset, byteLength, BYTES_PER_ELEMENT } = block.columns[name];
    const target = gathered.columns[name].buffer;
    const size = width * BYTES_PER_ELEMENT;
    if (size % 4 === 0 && byteOffset % 4 === 0) {
      gather32(new Int32Array(buffer, byteOffset, byteLength / 4), new Int32Array(target), rows, size / 4);
    } else if (size === 2 && byteOffset % 2 === 0) {
      gather16(new Uint16Array(buffer, byteOffset, byteLength / 2), new Uint16Array(target), rows);
    } else {
      gather8(bytesOf(block.columns[name]), new Uint8Array(target), rows, size);
    }
  }
  return gathered;
}
