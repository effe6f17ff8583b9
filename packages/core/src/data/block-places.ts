import { BLOCK_ROWS } from './block.js';
import type { Shard } from './index-file.js';

export interface BlockPlace {
  shard: Shard;
  numberInShard: number;
  /** Counted over the whole data set. */
  firstRow: number;
  rows: number;
}

/** 0, and then the running totals. */
function startsOf(sizes: number[]): number[] {
  let total = 0;
  return [0, ...sizes.map((size) => (total += size))];
}

/** The last place whose start is at most `value`. */
function placeAmong(starts: number[], value: number): number {
  let low = 0;
  for (let high = starts.length; high - low > 1;) {
    const middle = (low + high) >>> 1;
    if (starts[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** Finds blocks among shards, with no entry for each of the millions that a real run has. */
export class BlockPlaces {
  readonly count: number;
  readonly #firstBlocks: number[];
  readonly #firstRows: number[];
  /** For the shards that list their blocks. */
  readonly #rowsInShard: (number[] | undefined)[];

  constructor(private readonly shards: Shard[]) {
    this.#firstBlocks = startsOf(shards.map(({ rows, blocks }) => blocks?.length ?? Math.ceil(rows / BLOCK_ROWS)));
    this.#firstRows = startsOf(shards.map(({ rows }) => rows));
    this.#rowsInShard = shards.map(({ blocks }) => blocks && startsOf(blocks.map(({ rows }) => rows)));
    this.count = this.#firstBlocks[shards.length];
  }

  of(number: number): BlockPlace {
    const at = placeAmong(this.#firstBlocks, number);
    const shard = this.shards[at];
    const numberInShard = number - this.#firstBlocks[at];
    const before = this.#rowsInShard[at]?.[numberInShard] ?? numberInShard * BLOCK_ROWS;
    const rows = shard.blocks?.[numberInShard].rows ?? Math.min(BLOCK_ROWS, shard.rows - before);
    return { shard, numberInShard, firstRow: this.#firstRows[at] + before, rows };
  }

  holding(row: number): number {
    const at = placeAmong(this.#firstRows, row);
    if (at === this.shards.length) return this.count;
    const listed = this.#rowsInShard[at];
    const inShard = row - this.#firstRows[at];
    return this.#firstBlocks[at] + (listed ? placeAmong(listed, inShard) : Math.floor(inShard / BLOCK_ROWS));
  }
}
