import { realpath, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { sha256, withFile, writeAtomic } from '@ign-train/base/internal';
import { encodeArrow } from './arrow-shard.js';
import { allocateBlock, copyBlock, sliceBlock, type Block, type Layout } from './block.js';
import { isDataSet, writeIndex } from './index-file.js';
import type { DataSetIndex, DataSetKind, IndexedFile, Shard } from './index-file.js';
import { shardName, shardOfRows, writeShard, type NewShard } from './shard-file.js';
import { readSpan } from './shard-parts.js';

export const SHARD_ROWS = 1 << 20;

/** Writes rows as shards. A reader sees nothing until `commit`, and then everything up to it. */
export class DataSetWriter<L extends Layout = Layout> {
  /** Write Arrow without digests by block, to make a data set of version 1 or 2 again. */
  writesBareArrow = false;
  private pending?: Block<L>;
  private pendingRows = 0;
  private closedRows: number;
  private uncommitted: string[] = [];

  private constructor(
    readonly folder: string,
    private readonly kind: DataSetKind<L>,
    private readonly shards: Shard[],
    private readonly attachments: IndexedFile[],
    private readonly shardRows: number,
  ) {
    this.closedRows = shards.reduce((sum, { rows }) => sum + rows, 0);
  }

  static create<L extends Layout>(folder: string, kind: DataSetKind<L>, shardRows = SHARD_ROWS): DataSetWriter<L> {
    if (isDataSet(folder)) {
      throw new IgnError(
        'ALREADY_EXISTS',
        `${folder}: already holds a data set; name another folder or delete this one`,
      );
    }
    return new DataSetWriter(folder, kind, [], [], shardRows);
  }

  /** Carries on after the last commit. */
  static resume<L extends Layout>(
    folder: string,
    index: DataSetIndex & Pick<DataSetKind, 'codec'>,
    shardRows = SHARD_ROWS,
  ): DataSetWriter<L> {
    const kind = index as DataSetKind as DataSetKind<L>;
    return new DataSetWriter(folder, kind, [...index.shards], [...(index.attachments ?? [])], shardRows);
  }

  get positions(): number {
    return this.closedRows + this.pendingRows;
  }

  /** Copies the rows, so the caller may reuse `block` once this resolves. */
  async append(block: Block<L>): Promise<void> {
    const { columns } = this.kind;
    const pending = (this.pending ??= allocateBlock(columns, this.shardRows));
    for (let start = 0; start < block.rows;) {
      const end = Math.min(block.rows, start + pending.rows - this.pendingRows);
      copyBlock(columns, sliceBlock(columns, block, start, end), pending, this.pendingRows);
      this.pendingRows += end - start;
      start = end;
      if (this.pendingRows === pending.rows) await this.closeShard();
    }
  }

  /** Writes a shard that the caller has encoded. */
  async appendShard(shard: NewShard): Promise<void> {
    await this.closeShard();
    await this.write(shard);
  }

  /** Lists a shard that exists already. One that stays in its own format gets a digest for each block. */
  async addShard(shard: Shard): Promise<void> {
    await this.closeShard();
    if (!shard.external) this.uncommitted.push(shard.file);
    this.list(shard.blocks ? { ...shard, digests: await this.digestsOf(shard) } : shard);
  }

  async attach(file: string, content: Uint8Array): Promise<void> {
    await writeAtomic(join(this.folder, file), content);
    this.uncommitted.push(file);
    this.attachments.push({ file, sha256: sha256(content), bytes: content.length });
  }

  /** Ends the current shard and writes the index. More rows may follow. */
  async commit({ games, details }: Pick<DataSetIndex, 'games' | 'details'>): Promise<DataSetIndex> {
    await this.closeShard();
    const attachments = this.attachments.length ? [...this.attachments] : undefined;
    const index = await writeIndex(this.folder, this.kind, { games, shards: [...this.shards], attachments, details });
    this.uncommitted = [];
    return index;
  }

  /** Removes what was written since the last commit. The writer is of no use afterwards. */
  async discard(): Promise<void> {
    for (const file of this.uncommitted) await rm(join(this.folder, file), { force: true });
  }

  private async closeShard(): Promise<void> {
    const { kind, pendingRows: rows } = this;
    if (rows === 0) return;
    const block = sliceBlock(kind.columns, this.pending!, 0, rows);
    await this.write(
      this.writesBareArrow
        ? { pieces: [await encodeArrow(kind.columns, block)], rows }
        : await shardOfRows(kind, block),
    );
    this.pendingRows = 0;
  }

  private async write(shard: NewShard): Promise<void> {
    const file = shardName(this.shards.length, shard.format);
    this.list(await writeShard(this.folder, file, shard));
    this.uncommitted.push(file);
  }

  private list(shard: Shard): void {
    this.shards.push(shard);
    this.closedRows += shard.rows;
  }

  private async digestsOf({ file, blocks }: Shard): Promise<string[]> {
    return withFile(resolve(await realpath(this.folder), file), async (opened) => {
      const digests = [];
      for (const { offset, bytes } of blocks!) digests.push(sha256(await readSpan(opened, { offset, bytes })));
      return digests;
    });
  }
}
