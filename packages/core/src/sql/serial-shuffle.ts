// The shuffle of sampler 1, which stored samples are made again with: deal the rows at random into piles on disk, then
// shuffle each pile, dealing it out again if it is still too large.
import { appendFile, rm } from 'node:fs/promises';
import { withFile } from '@ign-train/base/internal';
import { allocateBlock, copyBlock, sliceBlock, type Block, type Layout } from '../data/block.js';
import type { Random } from '../random.js';
import { bytesOf, gatherRows } from '../data/gather.js';

const PILES = 128;

export class Shuffler {
  private heldRows = 0;
  /** Of each pile, the rows of each part that was dealt to it. */
  private piles?: number[][];

  /** Piles are files whose names start with `prefix`. `held` is the room in memory. */
  constructor(
    private readonly layout: Layout,
    private readonly random: Random,
    private readonly prefix: string,
    private readonly held = allocateBlock(layout, 1 << 20),
  ) {}

  async append(block: Block): Promise<void> {
    for (let start = 0; start < block.rows;) {
      if (this.heldRows === this.held.rows) await this.deal();
      const end = Math.min(block.rows, start + this.held.rows - this.heldRows);
      copyBlock(this.layout, sliceBlock(this.layout, block, start, end), this.held, this.heldRows);
      this.heldRows += end - start;
      start = end;
    }
  }

  /** Every row that was appended, once. */
  async *drain(): AsyncGenerator<Block> {
    if (!this.piles) {
      const order = this.random.shuffle(new Uint32Array(this.heldRows).map((_, row) => row));
      for (let start = 0; start < order.length; start += 1 << 16) {
        yield gatherRows(this.layout, this.held, order.subarray(start, start + (1 << 16)));
      }
      return;
    }
    await this.deal();
    for (const [number, parts] of this.piles.entries()) {
      const path = `${this.prefix}-${number}`;
      const pile = new Shuffler(this.layout, this.random, path, this.held);
      await withFile(path, async (file) => {
        for (const rows of parts) {
          const part = allocateBlock(this.layout, rows);
          await file.readv(Object.values(part.columns).map(bytesOf));
          await pile.append(part);
        }
      });
      await rm(path);
      yield* pile.drain();
    }
  }

  private async deal(): Promise<void> {
    this.piles ??= Array.from({ length: PILES }, () => []);
    const pileOf = new Uint8Array(this.heldRows);
    const counts = new Uint32Array(PILES);
    for (let row = 0; row < pileOf.length; row++) counts[(pileOf[row] = this.random.below(PILES))]++;
    const members = Array.from(counts, (count) => new Uint32Array(count));
    for (let row = 0; row < pileOf.length; row++) members[pileOf[row]][--counts[pileOf[row]]] = row;
    for (const [number, rows] of members.entries()) {
      const { columns } = gatherRows(this.layout, this.held, rows);
      await appendFile(`${this.prefix}-${number}`, Buffer.concat(Object.values(columns).map(bytesOf)));
      this.piles[number].push(rows.length);
    }
    this.heldRows = 0;
  }
}
