import type { Block } from '../data/block.js';
import type { DataSetIndex, DataSetKind } from '../data/index-file.js';
import { DataSetWriter } from '../data/writer.js';
import type { Random } from '../random.js';
import type { TaskOptions } from '@ign-train/base';
import { Shuffler } from './shuffle.js';
import type { SourceLabel } from './table.js';

/** One data set that a sample writes. It numbers the games afresh, and shuffles if asked to. */
export class SampleOutput {
  readonly writer: DataSetWriter;
  rows = 0;
  private readonly shuffler?: Shuffler;
  private games = 0;
  private last = { input: -1, game: -1 };

  constructor(
    readonly folder: string,
    kind: DataSetKind,
    shuffle?: { random: Random; prefix: string },
  ) {
    this.writer = DataSetWriter.create(folder, kind);
    this.shuffler = shuffle && new Shuffler(kind.columns, shuffle.random, shuffle.prefix);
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

  commit(hasGames: boolean, sourceLabels: SourceLabel[]): Promise<DataSetIndex> {
    return this.writer.commit({ games: hasGames && !this.shuffler ? this.games : 0, details: { sourceLabels } });
  }
}
