// Threads that read, check, decode and filter blocks, so that the main thread only deals batches and starts steps.
// They never change the result.
import { ServiceThread } from '@ign-train/base/internal';
import { recycleBlock } from '../../data/block.js';
import { DataSet, type ShardDecoder } from '../../data/data-set.js';
import type { DataSetIndex, Shard } from '../../data/index-file.js';
import { Background, handledLater } from '../background.js';
import type { ModelFamily } from '../family.js';
import type { Plan } from '../plan.js';
import { BlockSampler, type BlockRequest } from './block-samples.js';

const MAX_READERS = 16;
/** Up to so many training threads, the main thread keeps up as their reader. */
const THREADS_WITHOUT_READER = 4;
/** A thread is added when the trainer has waited for data for this share of so many milliseconds. */
const WAITING_SHARE = 0.1;
const WATCHED_MS = 300;
/** And one for each so many of a single long wait, such as a resumed run's for its window. */
const LONG_WAIT_MS = 1000;

/** What each of those threads answers. A data set goes by its number. */
export class ReaderService {
  private readonly sets: DataSet[] = [];
  private readonly blocks: BlockSampler;

  constructor(
    family: ModelFamily,
    plan: Plan,
    private readonly decoders: Readonly<Record<string, ShardDecoder>>,
  ) {
    this.blocks = new BlockSampler(family, plan);
  }

  /** Answers once the thread has started. */
  greet(): void {}

  /** Takes the main thread's index, so that the two cannot have read different ones. */
  open(set: number, folder: string, index: DataSetIndex, sha256: string): void {
    this.sets[set] = new DataSet(folder, index, sha256, this.decoders);
  }

  /** `to` is shared memory. */
  async read(set: number, request: BlockRequest, to: Uint32Array): Promise<number> {
    const block = await this.sets[set].readUnchecked(request.number);
    return this.blocks.sample(this.sets[set], block, request, to).finally(() => recycleBlock(block));
  }

  check(set: number, block: number): Promise<void> {
    return this.sets[set].checkFile(this.sets[set].placeOf(block).shard);
  }
}

interface Reader {
  thread: ServiceThread<ReaderService>;
  opened: DataSet[];
  reads: number;
}

export class ReaderThreads {
  private readonly started: Reader[] = [];
  private readonly ready: Reader[] = [];
  private readonly starting = new Background();
  /** A shard stays with the thread that remembers having hashed it. Null is the main thread. */
  private readonly hashers = new Map<Shard, Reader | null>();
  private readonly most: number;
  private watched = { since: 0, waitedMs: 0 };

  /** `script` serves a `ReaderService` for the plan that it gets as its data. */
  constructor(
    private readonly script: URL,
    private readonly plan: Plan,
    { threads, device = 'cpu' }: { threads: number; device?: string },
  ) {
    this.most = threads > 1 ? Math.min(MAX_READERS, threads) : 0;
    if (this.most && (device !== 'cpu' || threads > THREADS_WITHOUT_READER)) this.ready.push(this.start());
  }

  get count(): number {
    return this.ready.length;
  }

  /** For data that the trainer needs next. Threads are added when it has to wait. */
  async waitFor<T>(data: Promise<T>): Promise<T> {
    const started = performance.now();
    const timer = setInterval(() => this.add(), LONG_WAIT_MS);
    const result = await data.finally(() => clearInterval(timer));
    this.starting.throwIfFailed();
    const now = performance.now();
    const { since, waitedMs } = this.watched;
    this.watched.waitedMs += now - started;
    if (now - since < WATCHED_MS) return result;
    if (since && waitedMs + now - started > WAITING_SHARE * (now - since)) this.add();
    this.watched = { since: now, waitedMs: 0 };
    return result;
  }

  /** Fills `to`, which is shared memory, and gives the number of words. */
  read(set: DataSet, { number, holdOut, training }: BlockRequest, to: Uint32Array): Promise<number> {
    const reader = this.ready.reduce((least, one) => (one.reads < least.reads ? one : least));
    reader.reads++;
    const read = reader.thread.call('read', this.numberOf(set, reader), { number, holdOut, training }, to);
    return read.finally(() => reader.reads--);
  }

  /** Checks the shard of a block against its digest. Undefined where that is left to the caller. */
  check(set: DataSet, block: number): Promise<void> | undefined {
    const { shard } = set.placeOf(block);
    if (!this.hashers.has(shard)) this.hashers.set(shard, this.ready[this.hashers.size % this.count] ?? null);
    const reader = this.hashers.get(shard);
    return reader?.thread.call('check', this.numberOf(set, reader), block);
  }

  async close(): Promise<void> {
    await Promise.all(this.started.map(({ thread }) => thread.close()));
  }

  private add(): void {
    if (this.starting.isBusy || this.started.length >= this.most) return;
    const reader = this.start();
    this.starting.add(reader.thread.call('greet').then(() => this.ready.push(reader)));
  }

  private start(): Reader {
    const thread = new ServiceThread<ReaderService>(this.script, this.plan, 'a thread that reads data');
    this.started.push({ thread, opened: [], reads: 0 });
    return this.started.at(-1)!;
  }

  private numberOf(set: DataSet, { thread, opened }: Reader): number {
    if (!opened.includes(set))
      void handledLater(thread.call('open', opened.push(set) - 1, set.folder, set.index, set.sha256));
    return opened.indexOf(set);
  }
}
