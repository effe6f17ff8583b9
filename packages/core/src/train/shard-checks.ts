// Every block that a run uses is checked against its shard's digest. A window draws on hundreds of shards, so a resumed
// run trains on while they are hashed, and waits for them only before anything is saved or compared.
import type { Block } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import type { BlockReaders } from './block-samples.js';

export class ShardChecks {
  private pending: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(
    private readonly inBackground = false,
    private readonly readers?: BlockReaders,
  ) {}

  async read(set: DataSet, number: number, signal?: AbortSignal): Promise<Block> {
    const block = await set.readUnchecked(number);
    await this.add(set, number, signal);
    return block;
  }

  /** Follows the reading of a block. `signal` ends only a check that is being waited for. */
  async add(set: DataSet, number: number, signal?: AbortSignal): Promise<void> {
    const check =
      this.readers?.check?.(set, number) ??
      set.checkFile(set.blocks[number].shard, (!this.inBackground && signal) || this.closing.signal);
    if (!this.inBackground) return check;
    this.pending = handledLater(Promise.all([this.pending, check]).then(() => {}));
  }

  /** Rejects if any block so far came from a changed file. */
  async settled(): Promise<void> {
    await this.pending;
  }

  close(): void {
    this.closing.abort();
  }
}

/** For work that is started ahead: its failure surfaces when its result is needed. */
export function handledLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
