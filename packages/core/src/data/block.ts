/** The unit that training reads in shuffled order. */
export const BLOCK_ROWS = 16384;

export const columnArrays = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
};

interface ColumnArrays {
  int8: Int8Array;
  uint8: Uint8Array;
  int16: Int16Array;
  uint16: Uint16Array;
  int32: Int32Array;
  uint32: Uint32Array;
  float32: Float32Array;
}

export type ColumnType = keyof ColumnArrays;
export type ColumnArray = ColumnArrays[ColumnType];

/** A game's columns. A column has `width` values a row, one unless said. */
export type Layout = Readonly<Record<string, { readonly type: ColumnType; readonly width?: number }>>;

/** Rows as whole columns, so that no position needs an object. */
export interface Block<L extends Layout = Layout> {
  rows: number;
  columns: { [Name in keyof L]: ColumnArrays[L[Name]['type']] };
}

export function mapColumns<L extends Layout>(
  layout: L,
  rows: number,
  make: (name: string, type: ColumnType, width: number) => ColumnArray,
): Block<L> {
  const entries = Object.entries(layout).map(([name, { type, width = 1 }]) => [name, make(name, type, width)]);
  return { rows, columns: Object.fromEntries(entries) };
}

export const rowBytes = (layout: Layout): number =>
  Object.values(layout).reduce((sum, { type, width = 1 }) => sum + width * columnArrays[type].BYTES_PER_ELEMENT, 0);

export function allocateBlock<L extends Layout>(layout: L, rows: number): Block<L> {
  return mapColumns(layout, rows, (_, type, width) => new columnArrays[type](rows * width));
}

/** A view of some rows; nothing is copied. */
export function sliceBlock<L extends Layout>(layout: L, block: Block<L>, start: number, end: number): Block<L> {
  return mapColumns(layout, end - start, (name, _, width) => block.columns[name].subarray(start * width, end * width));
}

/** Copies all of `source` into `target`, from the row `at`. */
export function copyBlock<L extends Layout>(layout: L, source: Block<L>, target: Block<L>, at: number): void {
  for (const [name, { width = 1 }] of Object.entries(layout)) {
    target.columns[name].set(source.columns[name].subarray(0, source.rows * width), at * width);
  }
}

// The page faults of fresh memory cost half as much as decoding into it, so a reader may hand a block back.
const lent = new WeakMap<Block, { layout: Layout; whole: Block }>();
let spare: { layout: Layout; whole: Block } | undefined;

/** Like `allocateBlock`, but its rows may hold anything. */
export function borrowBlock<L extends Layout>(layout: L, rows: number): Block<L> {
  const fits = spare?.layout === layout && spare.whole.rows >= rows;
  const whole = fits ? (spare!.whole as Block<L>) : allocateBlock(layout, rows + (rows >> 4));
  spare = undefined;
  const block = sliceBlock(layout, whole, 0, rows);
  lent.set(block, { layout, whole });
  return block;
}

/** Says that nobody will look at a block again. It does nothing to one that was not borrowed. */
export function recycleBlock(block: Block): void {
  spare = lent.get(block) ?? spare;
  lent.delete(block);
}
