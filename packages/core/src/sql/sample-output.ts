import type { Block, Layout } from '../data/block.js';
import type { DataSetWriter } from '../data/writer.js';
import type { Random } from '../random.js';
import type { TaskOptions } from '@ign-train/base/internal';
import { Shuffler } from './serial-shuffle.js';

/** Writes a sample's rows as they come, and numbers their games afresh. For sampler 1 it also shuffles. */
export class SampleOutput {
  games = 0;
  private rows = 0;
  private readonly shuffler?: Shuffler;
  private last = { input: -1, game: -1 };

  constructor(
    private readonly writer: DataSetWriter,
    shuffle?: { columns: Layout; random: Random; prefix: string },
  ) {
    this.shuffler = shuffle && new Shuffler(shuffle.columns, shuffle.random, shuffle.prefix);
  }

  async append(block: Block, input: number): Promise<void> {
    const { game } = block.columns;
    let last = input === this.last.input ? this.last.game : -1;
    for (let row = 0; row < block.rows; row++) {
      if (game[row] !== last) this.games++;
      last = game[row];
      game[row] = this.games - 1;
    }
    this.last = { input, game: last };
    this.rows += block.rows;
    await (this.shuffler ?? this.writer).append(block);
  }

  async flush({ signal, onProgress }: TaskOptions): Promise<void> {
    for await (const block of this.shuffler?.drain() ?? []) {
      signal?.throwIfAborted();
      await this.writer.append(block);
      onProgress?.({ task: 'shuffling', done: this.writer.positions, total: this.rows });
    }
  }
}
