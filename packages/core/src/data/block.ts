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

function mapColumns<L extends Layout>(
  layout: L,
  rows: number,
  make: (name: string, type: ColumnType, width: number) => ColumnArray,
): Block<L> {
  const entries = Object.entries(layout).map(([name, { type, width = 1 }]) => [name, make(name, type, width)]);
  return { rows, columns: Object.fromEntries(entries) };
}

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
