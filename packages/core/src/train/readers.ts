// Threads that read, check, filter and shuffle the data, so that with many cores the main thread only starts steps.
import { ServiceThread } from '@ign-train/base/internal';
import { gatherSamples } from '@ign-train/kernels/internal';
import { recycleBlock } from '../data/block.js';
import { DataSet, type ShardDecoder } from '../data/data-set.js';
import type { DataSetIndex } from '../data/index-file.js';
import { Random } from '../random.js';
import { sampleBlock, type BlockReaders, type BlockRequest } from './block-samples.js';
import type { Sampler } from './family.js';
import type { Plan } from './plan.js';
import { handledLater } from './background.js';
import { extendShuffle } from './shuffle.js';

/** One reader keeps up with about this many training threads, and up to here the main thread can be that reader. */
const THREADS_PER_READER = 4;
const MAX_READERS = 16;

/** What each of those threads answers. A data set goes by its number. */
export class ReaderService {
  private readonly sets: DataSet[] = [];

  constructor(
    private readonly sampler: Sampler,
    private readonly decoders: Readonly<Record<string, ShardDecoder>>,
  ) {}

  /** Takes the main thread's index, so that the two cannot have read different ones. */
  open(folder: string, index: DataSetIndex, sha256: string): void {
    this.sets.push(new DataSet(folder, index, sha256, this.decoders));
  }

  async read(set: number, request: BlockRequest): Promise<Uint32Array> {
    const block = await this.sets[set].readUnchecked(request.number);
    const room = new Uint32Array(block.rows * this.sampler.words);
    return sampleBlock(this.sets[set], block, this.sampler, request, room).finally(() => recycleBlock(block));
  }

  check(set: number, block: number): Promise<void> {
    return this.sets[set].checkFile(this.sets[set].blocks[block].shard);
  }

  shuffle(order: Uint32Array, names: number[]): void {
    extendShuffle(order, 0, order.length, new Random(...names));
  }

  gather(samples: Uint32Array, order: Uint32Array, to: Uint32Array): void {
    gatherSamples(samples, order, this.sampler.words, to);
  }
}

/**
 * Runs `work` with as many reader threads as `threads` training threads need. They never change the result.
 * `script` serves a `ReaderService` for the plan that it gets as its data.
 */
export async function withReaderThreads<T>(
  script: URL,
  plan: Plan,
  threads: number,
  work: (readers?: BlockReaders) => Promise<T>,
): Promise<T> {
  if (threads <= THREADS_PER_READER) return work();
  const count = Math.min(MAX_READERS, Math.ceil(threads / THREADS_PER_READER));
  const workers = Array.from(
    { length: count },
    () => new ServiceThread<ReaderService>(script, plan, 'a thread that reads data'),
  );
  const opened: DataSet[] = [];
  let turn = 0;
  function numberOf(set: DataSet): number {
    if (opened.includes(set)) return opened.indexOf(set);
    for (const worker of workers) void handledLater(worker.call('open', set.folder, set.index, set.sha256));
    return opened.push(set) - 1;
  }
  const readers: Required<BlockReaders> = {
    count,
    read: (set, request) => workers[turn++ % count].call('read', numberOf(set), request),
    // A shard always goes to the same thread, which remembers that it has hashed it.
    check: (set, block) =>
      workers[parseInt(set.blocks[block].shard.sha256.slice(0, 4), 16) % count].call('check', numberOf(set), block),
    async arrange(samples, order, names, to) {
      await workers[turn++ % count].call('shuffle', order, names);
      const [share, words] = [Math.ceil(order.length / count), samples.length / order.length];
      const parts = workers.map((worker, i) =>
        worker.call('gather', samples, order.subarray(i * share, (i + 1) * share), to.subarray(i * share * words)),
      );
      await Promise.all(parts);
    },
  };
  try {
    return await work(readers);
  } finally {
    await Promise.all(workers.map((worker) => worker.close()));
  }
}
