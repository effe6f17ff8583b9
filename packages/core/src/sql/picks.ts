// Which rows a sample takes. No block is read to decide that.
import { IgnError } from '@ign-train/base';
import type { DataSet } from '../data/data-set.js';
import type { Random } from '../random.js';
import { CELLS, type Candidates } from './candidates.js';

/** Some rows of one block. */
export interface Pick {
  input: number;
  block: number;
  count: number;
  /** In ascending order. Absent for all. */
  rows?: Uint32Array;
}

/** A block has about a hundred games, so few of these rows share one. */
const ROWS_PER_DRAWN_BLOCK = 32;

/** Selection sampling meets each cell's quota exactly, in one pass and in order. */
export async function* pickAmong(
  inputs: DataSet[],
  { counts, batches }: Candidates,
  wanted: number[],
  random: Random,
): AsyncGenerator<Pick> {
  const left = Float64Array.from(counts);
  const needed = Float64Array.from(wanted);
  let batch: ArrayLike<number> = [];
  let at = 0;
  let first = 0;
  for (const [input, dataSet] of inputs.entries()) {
    for (let block = 0; block < dataSet.blockCount; block++) {
      const rows = dataSet.blockRows(block);
      const taken = new Uint32Array(rows);
      let count = 0;
      for (; ; at++) {
        if (at === batch.length) {
          const next = await batches.next();
          if (next.done) break;
          batch = next.value;
          at = 0;
        }
        const id = Math.floor(batch[at] / CELLS);
        if (id >= first + rows) break;
        const cell = batch[at] - id * CELLS;
        if (random.float() * left[cell]-- < needed[cell]) {
          needed[cell]--;
          taken[count++] = id - first;
        }
      }
      first += rows;
      if (count > 0) yield { input, block, count, rows: taken.slice(0, count) };
    }
  }
  if (left.some((rows) => rows !== 0))
    throw new IgnError('SQL_FAILED', 'the SQL did not give each row once', { kind: 'failure' });
}

/** `among` rows are still to come, of which `wanted` are to be taken. Gives those that fall among the next `rows`. */
function select(rows: number, wanted: number, among: number, random: Random): Uint32Array {
  const taken = new Uint32Array(Math.min(rows, wanted));
  let count = 0;
  for (let row = 0; row < rows; row++) if (random.float() * (among - row) < wanted - count) taken[count++] = row;
  return taken.slice(0, count);
}

/**
 * For a small sample of a large set: cuts the set into equal stretches, and draws from each the block of a random row.
 * Every row has the same chance. Gives the rows wanted of each such block, or nothing if that would save little.
 */
function drawBlocks(dataSet: DataSet, wanted: number, random: Random): Map<number, number> | undefined {
  const stretches = Math.ceil(wanted / ROWS_PER_DRAWN_BLOCK);
  if (2 * stretches > dataSet.blockCount) return undefined;
  const drawn = new Map<number, number>();
  for (let stretch = 0; stretch < stretches; stretch++) {
    const share = Math.min(ROWS_PER_DRAWN_BLOCK, wanted - stretch * ROWS_PER_DRAWN_BLOCK);
    const place = (stretch * ROWS_PER_DRAWN_BLOCK + share * random.float()) / wanted;
    const block = dataSet.blockOfRow(
      Math.min(Math.floor(place * dataSet.index.positions), dataSet.index.positions - 1),
    );
    drawn.set(block, share + (drawn.get(block) ?? 0));
    if (drawn.get(block)! > dataSet.blockRows(block)) return undefined;
  }
  return drawn;
}

/** For a sample without SQL. `wanted` is by input. */
export function* pickEvenly(inputs: DataSet[], wanted: number[], random: Random): Generator<Pick> {
  for (const [input, dataSet] of inputs.entries()) {
    const drawn = drawBlocks(dataSet, wanted[input], random);
    for (const [block, count] of drawn ?? []) {
      const rows = dataSet.blockRows(block);
      yield { input, block, count, rows: select(rows, count, rows, random) };
    }
    let needed = drawn ? 0 : wanted[input];
    for (let block = 0; needed > 0; block++) {
      const { firstRow, rows: all } = dataSet.placeOf(block);
      const left = dataSet.index.positions - firstRow;
      const rows = needed < left ? select(all, needed, left, random) : undefined;
      const count = rows?.length ?? all;
      needed -= count;
      if (count > 0) yield { input, block, count, rows };
    }
  }
}
