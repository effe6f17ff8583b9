import { resolve } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { sha256File } from '@ign-train/base/internal';
import { BLOCK_ROWS, readShardBlock } from './arrow-shard.js';
import type { Block, Layout } from './block.js';
import { readIndex, type BlockEntry, type DataSetIndex, type Shard } from './index-file.js';

/**
 * Reads one block of a shard that stays in a game's own format. Training calls it while a step runs, so a long
 * decode should give way to the event loop every few milliseconds.
 */
export type ShardDecoder = (path: string, block: BlockEntry, shard: Shard) => Promise<Block>;

export interface BlockPlace {
  shard: Shard;
  numberInShard: number;
  /** Counted over the whole data set. */
  firstRow: number;
  rows: number;
}

/** A data set that is open for reading, a block at a time and in any order. */
export class DataSet<L extends Layout = Layout> {
  readonly blocks: readonly BlockPlace[];

  constructor(
    readonly folder: string,
    readonly index: DataSetIndex,
    /** Of the index, which names the data set. */
    readonly sha256: string,
    private readonly decoders: Readonly<Record<string, ShardDecoder>> = {},
  ) {
    let firstRow = 0;
    this.blocks = index.shards.flatMap((shard) =>
      blockSizes(shard).map((rows, numberInShard) => {
        firstRow += rows;
        return { shard, numberInShard, firstRow: firstRow - rows, rows };
      }),
    );
  }

  static async open<L extends Layout = Layout>(
    folder: string,
    decoders?: Readonly<Record<string, ShardDecoder>>,
  ): Promise<DataSet<L>> {
    const { index, sha256 } = await readIndex(folder);
    return new DataSet(folder, index, sha256, decoders);
  }

  async readBlock(number: number): Promise<Block<L>> {
    const { shard, numberInShard, rows } = this.blocks[number];
    const path = resolve(this.folder, shard.file);
    if (!shard.format) return (await readShardBlock(path, this.index.columns, numberInShard, rows)) as Block<L>;
    if (!Object.hasOwn(this.decoders, shard.format)) {
      throw new IgnError('BAD_SHARD', `${path}: no reader for shards in the format "${shard.format}"`);
    }
    return (await this.decoders[shard.format](path, shard.blocks![numberInShard], shard)) as Block<L>;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Block<L>> {
    for (let number = 0; number < this.blocks.length; number++) yield await this.readBlock(number);
  }

  /** Hashes every file. Whatever names this data set as its input must first know that it read the same bytes. */
  async verify({ signal, onProgress }: TaskOptions = {}): Promise<void> {
    const files = [...this.index.shards, ...(this.index.attachments ?? [])];
    for (const [done, { file, sha256 }] of files.entries()) {
      onProgress?.({ task: 'verifying', done, total: files.length, unit: 'files' });
      const path = resolve(this.folder, file);
      if ((await sha256File(path, signal)) !== sha256) {
        throw new IgnError('SHARD_CHANGED', `${path}: the file has changed since the data set ${this.folder} was made`);
      }
    }
  }
}

function blockSizes({ rows, blocks }: Shard): number[] {
  if (blocks) return blocks.map((block) => block.rows);
  return Array.from({ length: Math.ceil(rows / BLOCK_ROWS) }, (_, n) => Math.min(BLOCK_ROWS, rows - n * BLOCK_ROWS));
}
