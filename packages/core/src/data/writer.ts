import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { sha256, writeAtomic } from '@ign-train/base/internal';
import { encodeShard } from './arrow-shard.js';
import { allocateBlock, copyBlock, sliceBlock, type Block, type Layout } from './block.js';
import {
  isDataSet,
  writeIndex,
  type DataSetIndex,
  type DataSetKind,
  type IndexedFile,
  type Shard,
} from './index-file.js';

const SHARD_ROWS = 1 << 20;

/** Writes rows as Arrow shards. A reader sees nothing until `commit`, and then everything up to it. */
export class DataSetWriter<L extends Layout = Layout> {
  private readonly pending: Block<L>;
  private pendingRows = 0;
  private closedRows: number;
  private uncommitted: string[] = [];

  private constructor(
    readonly folder: string,
    private readonly kind: DataSetKind<L>,
    private readonly shards: Shard[],
    private readonly attachments: IndexedFile[],
    shardRows: number,
  ) {
    this.pending = allocateBlock(kind.columns, shardRows);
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
  static resume<L extends Layout>(folder: string, index: DataSetIndex, shardRows = SHARD_ROWS): DataSetWriter<L> {
    const kind = index as DataSetKind as DataSetKind<L>;
    return new DataSetWriter(folder, kind, [...index.shards], [...(index.attachments ?? [])], shardRows);
  }

  get positions(): number {
    return this.closedRows + this.pendingRows;
  }

  /** Copies the rows, so the caller may reuse `block` once this resolves. */
  async append(block: Block<L>): Promise<void> {
    const { columns } = this.kind;
    for (let start = 0; start < block.rows;) {
      const end = Math.min(block.rows, start + this.pending.rows - this.pendingRows);
      copyBlock(columns, sliceBlock(columns, block, start, end), this.pending, this.pendingRows);
      this.pendingRows += end - start;
      start = end;
      if (this.pendingRows === this.pending.rows) await this.closeShard();
    }
  }

  /** Lists a shard that already exists in another format. */
  async addShard(shard: Shard): Promise<void> {
    await this.closeShard();
    this.shards.push(shard);
    this.closedRows += shard.rows;
  }

  async attach(file: string, content: Uint8Array): Promise<void> {
    this.attachments.push(await this.writeFile(file, content));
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
    const { columns } = this.kind;
    const rows = this.pendingRows;
    if (rows === 0) return;
    const content = await encodeShard(columns, sliceBlock(columns, this.pending, 0, rows));
    const file = `shard-${String(this.shards.length).padStart(5, '0')}.arrow`;
    this.shards.push({ ...(await this.writeFile(file, content)), rows });
    this.closedRows += rows;
    this.pendingRows = 0;
  }

  private async writeFile(file: string, content: Uint8Array): Promise<IndexedFile> {
    await writeAtomic(join(this.folder, file), content);
    this.uncommitted.push(file);
    return { file, sha256: sha256(content), bytes: content.length };
  }
}
