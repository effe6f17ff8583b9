// Every block that a run uses is checked against its shard's digest. A window draws on hundreds of shards, so the run
// trains on while they are hashed, and waits for them only before anything is saved or compared.
import type { Block } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import { Background } from './background.js';
import type { BlockReaders } from './block-samples.js';

export class ShardChecks {
  private readonly checks = new Background();
  private readonly closing = new AbortController();

  constructor(private readonly readers?: BlockReaders) {}

  async read(set: DataSet, number: number): Promise<Block> {
    const block = await set.readUnchecked(number);
    this.add(set, number);
    return block;
  }

  /** Follows the reading of a block. */
  add(set: DataSet, number: number): void {
    this.checks.throwIfFailed();
    this.checks.add(this.readers?.check?.(set, number) ?? set.checkFile(set.blocks[number].shard, this.closing.signal));
  }

  /** Rejects if any block so far came from a changed file. */
  settled(): Promise<void> {
    return this.checks.settled();
  }

  close(): void {
    this.closing.abort();
  }
}
