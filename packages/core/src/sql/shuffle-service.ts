// The two jobs of a uniform shuffle of more rows than fit in memory: to deal some rows at random into piles on disk,
// and to shuffle one pile into a shard. Each job's random numbers follow from its name, so any thread may do it.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { toIgnError, withFile } from '@ign-train/base/internal';
import { gatherSamples, onLargePages } from '@ign-train/kernels/internal';
import { arrowWithTable } from '../data/arrow-shard.js';
import { allocateBlock, recycleBlock, sliceBlock, type Block, type Layout } from '../data/block.js';
import type { Shard } from '../data/index-file.js';
import { writeShard } from '../data/shard-file.js';
import { Random } from '../random.js';
import { Deal, randomOrder, type Hand } from './deal.js';
import { RowPacking } from './packed-rows.js';
import type { Pick } from './picks.js';
import type { SampleReader } from './sample-reader.js';
import { columnsOf } from './sample-settings.js';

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

const withSlack = (size: number): number => size + (size >> 3);

/** Rows that are gathered together, so that they are still in the cache when they are unpacked. */
const SLICE_ROWS = 4096;

export class ShuffleService {
  readonly #columns: Layout;
  readonly #packing: RowPacking;
  /** Kept from job to job, as the page faults of fresh memory cost more than the copying. */
  readonly #buffers: Uint32Array[] = [];
  #block?: Block;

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
    const most = picks.reduce((sum, { count }) => sum + count, 0);
    const outputs = piles.map((count, output) => ({
      deal: new Deal(most, count, this.#random(2, [output, number])),
      packed: this.#room(output, most),
      rows: 0,
    }));
    for (const pick of picks) {
      const gamesBefore = this.reader.inputs.slice(0, pick.input).reduce((sum, { index }) => sum + index.games, 0);
      for (const [at, block] of (await this.reader.read(pick)).entries()) {
        const { game } = block.columns;
        const output = outputs[at];
        if (gamesBefore > 0) for (let row = 0; row < block.rows; row++) game[row] += gamesBefore;
        this.#packing.pack(block, output.packed, output.deal.places.subarray(output.rows));
        output.rows += block.rows;
        recycleBlock(block);
      }
    }
    const hands = [];
    for (const [output, { deal, packed, rows }] of outputs.entries())
      hands.push(await deal.write(this.#pathOf([output, number]), packed, rows, this.#packing.words));
    return hands;
  }

  /** Writes a pile into `folder` as shards, which the caller renames. */
  async shuffle(name: number[], hands: Hand[], folder: string): Promise<Shard[]> {
    const rows = totalRows(hands);
    if (rows === 0) return [];
    if (rows > 2 * this.piling.rows) return this.#dealAgain(name, hands, folder);
    const block = await this.#read(hands, randomOrder(rows, this.#random(3, name)));
    const { buffer } = this.#room(0, rows);
    const content = await arrowWithTable(this.#columns, block, new Uint8Array(buffer));
    return [await writeShard(folder, `pile-${name.join('-')}`, { ...content, rows })];
  }

  async #dealAgain(name: number[], hands: Hand[], folder: string): Promise<Shard[]> {
    const piles = pilesFor(totalRows(hands), this.piling);
    const deals: Hand[][] = [];
    for await (const some of inGroups(hands, this.piling.rows, ({ rows }) => rows)) {
      const rows = totalRows(some);
      const block = await this.#read(
        some,
        new Uint32Array(rows).map((_, row) => row),
      );
      const deal = new Deal(rows, piles, this.#random(2, [...name, deals.length]));
      const packed = this.#room(0, rows);
      this.#packing.pack(block, packed, deal.places);
      deals.push(await deal.write(this.#pathOf([...name, deals.length]), packed, rows, this.#packing.words));
    }
    const shards = [];
    for (let pile = 0; pile < piles; pile++) {
      const dealt = deals.map((deal) => deal[pile]);
      shards.push(...(await this.shuffle([...name, pile], dealt, folder)));
    }
    for (const [{ path }] of deals) await rm(path);
    return shards;
  }

  /** The rows of `hands` in that order, in a block that the next call writes over. */
  async #read(hands: Hand[], order: Uint32Array): Promise<Block> {
    const { words } = this.#packing;
    const packed = this.#room(0, order.length);
    let at = 0;
    for (const { path, first, rows } of hands) {
      const bytes = 4 * words * rows;
      const { bytesRead } = await withFile(path, (file) => file.read(packed, at, bytes, 4 * words * first));
      if (bytesRead < bytes) throw toIgnError(new Error('a temporary file was cut short'), path);
      at += bytes;
    }
    if (!this.#block || this.#block.rows < order.length)
      this.#block = allocateBlock(this.#columns, withSlack(order.length));
    const slice = new Uint32Array(SLICE_ROWS * words);
    for (let first = 0; first < order.length; first += SLICE_ROWS) {
      const end = Math.min(order.length, first + SLICE_ROWS);
      gatherSamples(packed, order.subarray(first, end), words, slice);
      this.#packing.unpack(slice, sliceBlock(this.#columns, this.#block, first, end));
    }
    return sliceBlock(this.#columns, this.#block, 0, order.length);
  }

  #random(purpose: number, name: number[]): Random {
    return new Random(this.reader.plan.seed, purpose, ...name);
  }

  #pathOf(name: number[]): string {
    return join(this.scratch, `deal-${name.join('-')}`);
  }

  #room(buffer: number, rows: number): Uint32Array {
    const length = rows * this.#packing.words;
    if (!(this.#buffers[buffer]?.length >= length))
      this.#buffers[buffer] = onLargePages(new Uint32Array(withSlack(length)));
    return this.#buffers[buffer].subarray(0, length);
  }
}
