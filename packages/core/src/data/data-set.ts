import { existsSync, realpathSync, statSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, sha256, sha256File, withFile } from '@ign-train/base/internal';
import { blockOfBody, readArrowBlock } from './arrow-shard.js';
import { BlockPlaces, type BlockPlace } from './block-places.js';
import type { Block, Layout } from './block.js';
import { readIndex, type BlockEntry, type DataSetIndex, type IndexedFile, type Shard } from './index-file.js';
import { readSpan, type Part, type Span } from './shard-parts.js';

export type { BlockPlace };

/**
 * Decodes one block of a shard in a game's own format. Training calls it while a step runs, so a long decode should
 * give way to the event loop every few milliseconds. `path` is for errors.
 */
export type ShardDecoder = (bytes: Buffer, block: BlockEntry, path: string, columns: Layout) => Promise<Block> | Block;

const MAX_GLANCED_BYTES = 128 << 20;

/**
 * A data set that is open for reading, a block at a time and in any order. No row comes from bytes that the index does
 * not name: each block is checked against its digest. Before version 3 only shards had digests, and such a shard is
 * hashed when its first block is read, and again whenever the file system says that it was touched.
 */
export class DataSet<L extends Layout = Layout> {
  private readonly places: BlockPlaces;
  private allPlaces?: BlockPlace[];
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
    this.places = new BlockPlaces(index.shards);
  }

  get blockCount(): number {
    return this.places.count;
  }

  /** A large data set has millions. `placeOf` gives one without making the others. */
  get blocks(): readonly BlockPlace[] {
    return (this.allPlaces ??= Array.from({ length: this.blockCount }, (_, number) => this.placeOf(number)));
  }

  placeOf(number: number): BlockPlace {
    return this.places.of(number);
  }

  blockRows(number: number): number {
    return this.placeOf(number).rows;
  }

  /** The number of the block that holds this row, or `blockCount` past the last. */
  blockOfRow(row: number): number {
    return this.places.holding(row);
  }

  /** Whether this block has a digest of its own, so that reading it needs no `checkFile`. */
  checksBlocks(number: number): boolean {
    const { table, digests } = this.placeOf(number).shard;
    return Boolean(table ?? digests);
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
    for (let i = 0, taken = Math.min(count, this.blockCount); i < taken; i++) {
      const number = Math.floor(((i + 0.5) * this.blockCount) / taken);
      const isLarge = this.placeOf(number).shard.bytes > MAX_GLANCED_BYTES;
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
    if (!this.checksBlocks(number)) await this.checkFile(this.placeOf(number).shard, signal);
    return block;
  }

  /** Unless `checksBlocks`, the caller sees to `checkFile` before it relies on the rows. */
  async readUnchecked(number: number): Promise<Block<L>> {
    const { shard, numberInShard, rows } = this.placeOf(number);
    const { format, table, blocks } = shard;
    const { columns } = this.index;
    const path = this.pathOf(shard);
    if (!format && !table) return (await readArrowBlock(path, columns, numberInShard, rows)) as Block<L>;
    if (format && !Object.hasOwn(this.decoders, format)) {
      throw new IgnError('BAD_SHARD', `${path}: no reader for shards in the format "${format}"`);
    }
    const bytes = await this.readPart(shard, numberInShard);
    try {
      if (!format) return blockOfBody(bytes, columns, rows) as Block<L>;
      return (await this.decoders[format](bytes, blocks?.[numberInShard] ?? { rows }, path, columns)) as Block<L>;
    } catch (cause) {
      throw cause instanceof IgnError ? cause : this.unlikeIndex(shard, numberInShard, cause);
    }
  }

  /** The bytes of a block, or after the last block those of the notes on the shard's games. */
  readPart(shard: Shard, number: number): Promise<Buffer> {
    const { table, blocks, digests } = shard;
    const read = async (file: FileHandle, part: Span & Partial<Part>): Promise<Buffer> => {
      const fits = part.offset >= 0 && part.offset + part.bytes <= shard.bytes;
      const bytes = fits && (await readSpan(file, part));
      if (!bytes || (table && bytes.length < part.bytes)) throw this.unlikeIndex(shard, number);
      if ((table ?? digests) && sha256(bytes) !== part.sha256) throw this.changed(shard);
      return bytes;
    };
    return withFile(this.pathOf(shard), async (file) => {
      if (!table) {
        const { offset, bytes } = blocks![number];
        return read(file, { offset, bytes, sha256: digests?.[number] });
      }
      const listed = await read(file, table);
      try {
        return read(file, { ...JSON.parse(listed.toString())[number] });
      } catch (cause) {
        throw this.unlikeIndex(shard, number, cause);
      }
    });
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Block<L>> {
    for (let number = 0; number < this.blockCount; number++) yield await this.readBlock(number);
  }

  /** Checks a shard or an attachment against its digest. For a file that has not been touched since, this is one `stat`. */
  async checkFile(entry: IndexedFile, signal?: AbortSignal): Promise<void> {
    const stamp = this.stampOf(entry);
    let check = this.checks.get(entry.file);
    if (check?.stamp !== stamp) {
      const done = this.hashing.then(async () => {
        const found = await sha256File(this.pathOf(entry), signal);
        if (found !== entry.sha256 || this.stampOf(entry) !== stamp) throw this.changed(entry);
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
    for (const shard of this.index.shards) this.stampOf(shard);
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
  private stampOf(entry: IndexedFile): string {
    const path = this.pathOf(entry);
    try {
      const { size, ino, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
      if (Number(size) !== entry.bytes) throw this.changed(entry);
      return `${ino} ${mtimeNs} ${ctimeNs}`;
    } catch (error) {
      throw toIgnError(error, path);
    }
  }

  private unlikeIndex(shard: Shard, number: number, cause?: unknown): IgnError {
    const message = `${this.pathOf(shard)}: block ${number} is not what the data set's index describes`;
    return new IgnError('BAD_SHARD', message, { cause });
  }

  private changed(entry: IndexedFile): IgnError {
    const cause = `the file has changed since the data set ${this.folder} was made`;
    return new IgnError('SHARD_CHANGED', `${this.pathOf(entry)}: ${cause}`);
  }
}
