// The two jobs of a uniform shuffle of more rows than fit in memory: to deal some rows at random into piles on disk,
// and to shuffle one pile into a shard. Each job's random numbers follow from its name, so any thread may do it.
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { toIgnError } from '@ign-train/base';
import { withFile } from '@ign-train/base/internal';
import { gatherSamples } from '@ign-train/kernels/internal';
import { recycleBlock, type Layout } from '../data/block.js';
import type { Shard } from '../data/index-file.js';
import { shardOfRows, writeShard } from '../data/shard-file.js';
import { Random } from '../random.js';
import { RowPacking } from './packed-rows.js';
import type { Pick } from './picks.js';
import type { SampleReader } from './sample-reader.js';
import { columnsOf } from './sample-settings.js';

/** The rows that one deal gave to one pile. */
export interface Hand {
  path: string;
  first: number;
  rows: number;
}

export interface Piling {
  /** The rows of a deal, and those that a pile is meant to get. One with over twice as many is dealt again. */
  rows: number;
  maxPiles: number;
}

export const PILING: Piling = { rows: 1 << 19, maxPiles: 256 };

export const pilesFor = (rows: number, piling: Piling): number =>
  Math.min(piling.maxPiles, Math.ceil(rows / piling.rows));

/** Lists of consecutive items that have at least `rows` rows, but for the last. */
export async function* inGroups<T>(
  items: Iterable<T> | AsyncIterable<T>,
  rows: number,
  rowsOf: (item: T) => number,
): AsyncGenerator<T[]> {
  let group: T[] = [];
  let total = 0;
  for await (const item of items) {
    group.push(item);
    if ((total += rowsOf(item)) < rows) continue;
    yield group;
    group = [];
    total = 0;
  }
  if (group.length > 0) yield group;
}

const totalRows = (hands: Hand[]): number => hands.reduce((sum, { rows }) => sum + rows, 0);

export class ShuffleService {
  readonly #columns: Layout;
  readonly #packing: RowPacking;
  /** Kept from job to job, as the page faults of fresh memory cost more than the copying. */
  readonly #buffers: Uint32Array[] = [];

  constructor(
    private readonly reader: SampleReader,
    private readonly scratch: string,
    private readonly piling: Piling,
  ) {
    this.#columns = columnsOf(reader.inputs);
    this.#packing = new RowPacking(this.#columns);
  }

  /** `piles` is by output. Gives a hand for each output and pile. */
  async deal(number: number, picks: Pick[], piles: number[]): Promise<Hand[][]> {
    const { words } = this.#packing;
    const most = picks.reduce((sum, { count }) => sum + count, 0);
    const outputs = piles.map((_, output) => ({ packed: this.#room(1 + output, most), rows: 0 }));
    for (const pick of picks) {
      const gamesBefore = this.reader.inputs.slice(0, pick.input).reduce((sum, { index }) => sum + index.games, 0);
      for (const [output, block] of (await this.reader.read(pick)).entries()) {
        const { game } = block.columns;
        if (gamesBefore > 0) for (let row = 0; row < block.rows; row++) game[row] += gamesBefore;
        this.#packing.pack(block, outputs[output].packed.subarray(outputs[output].rows * words));
        outputs[output].rows += block.rows;
        recycleBlock(block);
      }
    }
    const hands = [];
    for (const [output, { packed, rows }] of outputs.entries())
      hands.push(await this.#dealOut(packed.subarray(0, rows * words), piles[output], [output, number]));
    return hands;
  }

  /** Writes a pile into `folder` as shards, which the caller renames. */
  async shuffle(name: number[], hands: Hand[], folder: string): Promise<Shard[]> {
    const rows = totalRows(hands);
    if (rows === 0) return [];
    if (rows > 2 * this.piling.rows) return this.#dealAgain(name, hands, folder);
    const order = new Uint32Array(rows);
    for (let row = 0; row < rows; row++) order[row] = row;
    new Random(this.reader.plan.seed, 3, ...name).shuffle(order);
    const block = this.#packing.unpack(this.#inOrder(await this.#read(hands), order));
    return [await writeShard(folder, `pile-${name.join('-')}`, shardOfRows({ columns: this.#columns }, block))];
  }

  async #dealAgain(name: number[], hands: Hand[], folder: string): Promise<Shard[]> {
    const piles = pilesFor(totalRows(hands), this.piling);
    const deals: Hand[][] = [];
    for await (const some of inGroups(hands, this.piling.rows, ({ rows }) => rows))
      deals.push(await this.#dealOut(await this.#read(some), piles, [...name, deals.length]));
    const shards = [];
    for (let pile = 0; pile < piles; pile++) {
      const dealt = deals.map((deal) => deal[pile]);
      shards.push(...(await this.shuffle([...name, pile], dealt, folder)));
    }
    for (const [{ path }] of deals) await rm(path);
    return shards;
  }

  async #dealOut(packed: Uint32Array, piles: number, name: number[]): Promise<Hand[]> {
    const random = new Random(this.reader.plan.seed, 2, ...name);
    const pileOf = new Uint8Array(packed.length / this.#packing.words);
    const counts = new Uint32Array(piles);
    for (let row = 0; row < pileOf.length; row++) counts[(pileOf[row] = random.below(piles))]++;
    const path = join(this.scratch, `deal-${name.join('-')}`);
    let end = 0;
    const hands = Array.from(counts, (rows) => ({ path, first: (end += rows) - rows, rows }));
    const next = Uint32Array.from(hands, ({ first }) => first);
    const order = new Uint32Array(pileOf.length);
    for (let row = 0; row < pileOf.length; row++) order[next[pileOf[row]]++] = row;
    await writeFile(path, this.#inOrder(packed, order)).catch((error) => Promise.reject(toIgnError(error, path)));
    return hands;
  }

  async #read(hands: Hand[]): Promise<Uint32Array> {
    const bytes = 4 * this.#packing.words;
    const packed = this.#room(1, totalRows(hands));
    let at = 0;
    for (const { path, first, rows } of hands) {
      const { bytesRead } = await withFile(path, (file) => file.read(packed, at * bytes, rows * bytes, first * bytes));
      if (bytesRead < rows * bytes) throw toIgnError(new Error('a temporary file was cut short'), path);
      at += rows;
    }
    return packed;
  }

  #inOrder(packed: Uint32Array, order: Uint32Array): Uint32Array {
    const ordered = this.#room(0, order.length);
    gatherSamples(packed, order, this.#packing.words, ordered);
    return ordered;
  }

  #room(buffer: number, rows: number): Uint32Array {
    const length = rows * this.#packing.words;
    if (!(this.#buffers[buffer]?.length >= length)) this.#buffers[buffer] = new Uint32Array(length + (length >> 3));
    return this.#buffers[buffer].subarray(0, length);
  }
}
