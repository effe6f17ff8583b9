import type { BlockPlace, DataSet } from '../../data/data-set.js';

interface Places {
  blockCount: number;
  placeOf(number: number): BlockPlace;
  blockRows(number: number): number;
  blockOfRow(row: number): number;
  checksBlocks(number: number): boolean;
}

/** Where a data set's blocks lie. */
export function places(set: DataSet): Places {
  if ('checksBlocks' in set) return set as never;
  const { blocks } = set as DataSet;
  return {
    blockCount: blocks.length,
    placeOf: (number) => blocks[number],
    blockRows: (number) => blocks[number].rows,
    blockOfRow: (row) => blocks.findLastIndex(({ firstRow }) => firstRow < row) + 1,
    checksBlocks: () => false,
  };
}
