// Rows side by side in whole words, so that moving one to a random place costs one cache miss, not one for each column.
import { allocateBlock, columnArrays, rowBytes, type Block, type Layout } from '../data/block.js';

/** Copies `width` values of each of `rows` rows. Each size of value has its own copy, as a loop that meets several is slow. */
type Copy<T> = (from: T, fromStep: number, to: T, toStep: number, rows: number, width: number) => void;

const copy32: Copy<Int32Array> = (from, fromStep, to, toStep, rows, width) => {
  for (let row = 0; row < rows; row++) for (let n = 0; n < width; n++) to[row * toStep + n] = from[row * fromStep + n];
};

const copy16: Copy<Uint16Array> = (from, fromStep, to, toStep, rows, width) => {
  for (let n = 0; n < width; n++) for (let row = 0; row < rows; row++) to[row * toStep + n] = from[row * fromStep + n];
};

const copy8: Copy<Uint8Array> = (from, fromStep, to, toStep, rows, width) => {
  for (let n = 0; n < width; n++) for (let row = 0; row < rows; row++) to[row * toStep + n] = from[row * fromStep + n];
};

/** Rows that are copied together, so that they stay in the cache from one column to the next. */
const SLICE_ROWS = 2048;

export class RowPacking {
  readonly words: number;
  /** Those of larger units come first, which keeps each aligned. */
  readonly #columns: { name: string; bytes: number; unit: number }[];

  constructor(private readonly layout: Layout) {
    this.words = Math.ceil(rowBytes(layout) / 4);
    this.#columns = Object.entries(layout)
      .map(([name, { type, width = 1 }]) => {
        const bytes = width * columnArrays[type].BYTES_PER_ELEMENT;
        return { name, bytes, unit: Math.min(4, bytes & -bytes) };
      })
      .sort((a, b) => b.unit - a.unit);
  }

  pack(block: Block, packed: Uint32Array): void {
    this.#copy(block, packed, true);
  }

  unpack(packed: Uint32Array): Block {
    const block = allocateBlock(this.layout, packed.length / this.words);
    this.#copy(block, packed, false);
    return block;
  }

  #copy(block: Block, packed: Uint32Array, packs: boolean): void {
    const stride = 4 * this.words;
    for (let first = 0; first < block.rows; first += SLICE_ROWS) {
      const rows = Math.min(SLICE_ROWS, block.rows - first);
      let at = packed.byteOffset + first * stride;
      for (const { name, bytes, unit } of this.#columns) {
        const [View, copy] =
          unit === 4 ? [Int32Array, copy32] : unit === 2 ? [Uint16Array, copy16] : [Uint8Array, copy8];
        const { buffer, byteOffset } = block.columns[name];
        const width = bytes / unit;
        const column = new View(buffer as ArrayBuffer, byteOffset + first * bytes, rows * width) as never;
        const inRows = new View(packed.buffer as ArrayBuffer, at, ((rows - 1) * stride + bytes) / unit) as never;
        if (packs) copy(column, width, inRows, stride / unit, rows, width);
        else copy(inRows, stride / unit, column, width, rows, width);
        at += bytes;
      }
    }
  }
}
