// Which rows of a data set train and which validate.
import type { Block } from '../../data/block.js';
import type { DataSet } from '../../data/data-set.js';

/** Holds out every `stride`th game, or every `stride`th run of `groupRows` rows where there are no games. */
export interface HoldOut {
  stride: number;
  remainder: number;
  groupRows: number;
}

export function groupOf(set: DataSet, number: number, block: Block, groupRows: number): (row: number) => number {
  const { game } = block.columns;
  const { firstRow } = set.placeOf(number);
  return groupRows ? (row) => Math.floor((firstRow + row) / groupRows) : (row) => game[row];
}

/** The rows of a block on one side of the split; all of them without one. `rows` is the room for them. */
export function rowsOf(
  set: DataSet,
  number: number,
  block: Block,
  holdOut: HoldOut | undefined,
  heldOut: boolean,
  rows: Uint32Array = new Uint32Array(block.rows),
): Uint32Array {
  const groupAt = holdOut && groupOf(set, number, block, holdOut.groupRows);
  let count = 0;
  for (let row = 0; row < block.rows;) {
    const group = groupAt?.(row) ?? 0;
    let end = row + 1;
    if (groupAt) while (end < block.rows && groupAt(end) === group) end++;
    else end = block.rows;
    if (holdOut && (group % holdOut.stride === holdOut.remainder) !== heldOut) row = end;
    while (row < end) rows[count++] = row++;
  }
  return rows.subarray(0, count);
}
