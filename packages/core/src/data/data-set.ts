import { existsSync, realpathSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { IgnError, toIgnError, type TaskOptions } from '@ign-train/base';
import { sha256File } from '@ign-train/base/internal';
import { BLOCK_ROWS, readShardBlock } from './arrow-shard.js';
import type { Block, Layout } from './block.js';
import { readIndex, type BlockEntry, type DataSetIndex, type IndexedFile, type Shard } from './index-file.js';

/**
 * Reads one block of a shard that stays in a game's own format. Training calls it while a step runs, so a long
 * decode should give way to the event loop every few milliseconds.
 */
export type ShardDecoder = (path: string, block: BlockEntry, shard: Shard) => Promise<Block>;

const MAX_GLANCED_BYTES = 128 << 20;

export interface BlockPlace {
  shard: Shard;
  numberInShard: number;
  /** Counted over the whole data set. */
  firstRow: number;
  rows: number;
}

/**
 * A data set that is open for reading, a block at a time and in any order. A shard is hashed when its first block is
 * read, and again whenever the file system says that it was touched, so no row comes from bytes that the index does
 * not name.
 */
export class DataSet<L extends Layout = Layout> {
  readonly blocks: readonly BlockPlace[];
  /** By file: what the file system said of it when its hashing began. */
  private readonly checks = new Map<string, { stamp: string; done: Promise<void> }>();
  /** One file at a time, so that many waiting checks do not hold up the reading of blocks. */
  private hashing: Promise<void> = Promise.resolve();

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

  /** Where a file of the index lies. The way to a file outside starts at the real folder, behind any symbolic link. */
  pathOf({ file }: Pick<IndexedFile, 'file'>): string {
    const real = file.startsWith('..') ? resolve(realpathSync(this.folder), file) : undefined;
    return real && existsSync(real) ? real : resolve(this.folder, file);
  }

  /** The same data set, where files that were imported in place have moved. `paths` has them by their digests. */
  withFilesAt(paths: ReadonlyMap<string, string>): DataSet<L> {
    const shards = this.index.shards.map((shard) =>
      shard.external && paths.has(shard.sha256) ? { ...shard, file: resolve(paths.get(shard.sha256)!) } : shard,
    );
    return new DataSet(this.folder, { ...this.index, shards }, this.sha256, this.decoders);
  }

  /**
   * The same data set, except that iterating over it gives only a few evenly spaced blocks. It is for charts and
   * warnings, which are not worth hashing a very large file for.
   */
  async glance(count = 4): Promise<DataSet<L>> {
    const blocks: Block<L>[] = [];
    for (let i = 0, taken = Math.min(count, this.blocks.length); i < taken; i++) {
      const number = Math.floor(((i + 0.5) * this.blocks.length) / taken);
      const isLarge = this.blocks[number].shard.bytes > MAX_GLANCED_BYTES;
      blocks.push(await (isLarge ? this.readUnchecked(number) : this.readBlock(number)));
    }
    return Object.assign(Object.create(this), {
      async *[Symbol.asyncIterator](): AsyncGenerator<Block<L>> {
        yield* blocks;
      },
    });
  }

  async readBlock(number: number, signal?: AbortSignal): Promise<Block<L>> {
    const block = await this.readUnchecked(number);
    await this.checkFile(this.blocks[number].shard, signal);
    return block;
  }

  /** For a thread that reads on behalf of another, which calls `checkFile` before it uses the rows. */
  async readUnchecked(number: number): Promise<Block<L>> {
    const { shard, numberInShard, rows } = this.blocks[number];
    const path = this.pathOf(shard);
    if (!shard.format) return (await readShardBlock(path, this.index.columns, numberInShard, rows)) as Block<L>;
    if (!Object.hasOwn(this.decoders, shard.format)) {
      throw new IgnError('BAD_SHARD', `${path}: no reader for shards in the format "${shard.format}"`);
    }
    return (await this.decoders[shard.format](path, shard.blocks![numberInShard], shard)) as Block<L>;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Block<L>> {
    for (let number = 0; number < this.blocks.length; number++) yield await this.readBlock(number);
  }

  /** Checks a shard or an attachment against its digest. For a file that has not been touched since, this is one `stat`. */
  async checkFile(entry: IndexedFile, signal?: AbortSignal): Promise<void> {
    const stamp = await this.stampOf(entry);
    let check = this.checks.get(entry.file);
    if (check?.stamp !== stamp) {
      const done = this.hashing.then(async () => {
        const found = await sha256File(this.pathOf(entry), signal);
        if (found !== entry.sha256 || (await this.stampOf(entry)) !== stamp) throw this.changed(entry);
      });
      this.hashing = done.catch(() => {});
      this.checks.set(entry.file, (check = { stamp, done }));
      // An interrupted check says nothing about the file.
      done.catch(() => this.checks.delete(entry.file));
    }
    await check.done;
  }

  /** Finds a shard that is missing, cut or extended without reading any. */
  async checkSizes(): Promise<void> {
    for (const shard of this.index.shards) await this.stampOf(shard);
  }

  /** Checks every file, for work that vouches for the whole data set without reading all of it. */
  async verify({ signal, onProgress }: TaskOptions = {}): Promise<void> {
    const files = [...this.index.shards, ...(this.index.attachments ?? [])];
    for (const [done, entry] of files.entries()) {
      onProgress?.({ task: 'verifying', done, total: files.length, unit: 'files' });
      await this.checkFile(entry, signal);
    }
  }

  /** Any write changes the stamp, even one that keeps the size and puts the time of modification back. */
  private async stampOf(entry: IndexedFile): Promise<string> {
    const path = this.pathOf(entry);
    const { size, ino, mtimeNs, ctimeNs } = await stat(path, { bigint: true }).catch((error) =>
      Promise.reject(toIgnError(error, path)),
    );
    if (Number(size) !== entry.bytes) throw this.changed(entry);
    return `${ino} ${mtimeNs} ${ctimeNs}`;
  }

  private changed(entry: IndexedFile): IgnError {
    const cause = `the file has changed since the data set ${this.folder} was made`;
    return new IgnError('SHARD_CHANGED', `${this.pathOf(entry)}: ${cause}`);
  }
}

function blockSizes({ rows, blocks }: Shard): number[] {
  if (blocks) return blocks.map((block) => block.rows);
  return Array.from({ length: Math.ceil(rows / BLOCK_ROWS) }, (_, n) => Math.min(BLOCK_ROWS, rows - n * BLOCK_ROWS));
}
