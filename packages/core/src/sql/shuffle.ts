// Spreads a shuffle's jobs over threads. Their number does not change the bytes.
import { join } from 'node:path';
import { type TaskOptions, renameFile, ServiceThread } from '@ign-train/base/internal';
import type { DataSet } from '../data/data-set.js';
import { shardName } from '../data/shard-file.js';
import type { DataSetWriter } from '../data/writer.js';
import type { Hand } from './deal.js';
import type { Pick } from './picks.js';
import type { SamplePlan, SampleReader } from './sample-reader.js';
import { inGroups, PILING, pilesFor, ShuffleService, type Piling } from './shuffle-service.js';

export interface ShuffleOptions extends TaskOptions {
  threads?: number;
  /** Serves a `ShuffleService` for the `ShuffleSetup` that it gets as its data. Without it, this thread does all. */
  workerScript?: URL;
  /** For tests. */
  piling?: Piling;
}

export interface ShuffleSetup {
  inputs: { folder: string; index: DataSet['index']; sha256: string }[];
  plan: SamplePlan;
  scratch: string;
  piling: Piling;
}

/** A writer, and a temporary folder on its file system. */
export interface ShuffleOutput {
  writer: DataSetWriter;
  scratch: string;
}

type Hired = { deal: ShuffleService['deal']; shuffle: ShuffleService['shuffle']; close?(): Promise<void> };

function hire(reader: SampleReader, scratch: string, piling: Piling, jobs: number, options: ShuffleOptions): Hired[] {
  const { threads = 1, workerScript } = options;
  const count = Math.min(threads, jobs);
  if (count === 1 || !workerScript) return [new ShuffleService(reader, scratch, piling)];
  const inputs = reader.inputs.map(({ folder, index, sha256 }) => ({ folder, index, sha256 }));
  const setup: ShuffleSetup = { inputs, plan: reader.plan, scratch, piling };
  return Array.from({ length: count }, () => {
    const thread = new ServiceThread<ShuffleService>(workerScript, setup, 'a thread that shuffles');
    return {
      deal: (...values) => thread.call('deal', ...values),
      shuffle: (...values) => thread.call('shuffle', ...values),
      close: () => thread.close(),
    };
  });
}

/** Gives each job to the next free worker, and returns the results in the jobs' order. */
async function spread<Job, Result>(
  workers: Hired[],
  jobs: AsyncGenerator<Job> | Iterator<Job>,
  work: (worker: Hired, job: Job, number: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let started = 0;
  const serve = async (worker: Hired): Promise<void> => {
    for (;;) {
      const number = started++;
      const job = await jobs.next();
      if (job.done) return;
      results[number] = await work(worker, job.value, number);
    }
  };
  await Promise.all(workers.map(serve));
  return results;
}

/** Writes the `total` rows of `picks` in random order. */
export async function shuffleInto(
  outputs: ShuffleOutput[],
  reader: SampleReader,
  picks: Iterable<Pick> | AsyncIterable<Pick>,
  total: number,
  options: ShuffleOptions,
): Promise<void> {
  const { piling = PILING, signal, onProgress } = options;
  const { validationShare = 0 } = reader.plan;
  const piles = outputs.map((_, held) => pilesFor(total * (held ? validationShare : 1 - validationShare), piling));
  const workers = hire(reader, outputs[0].scratch, piling, Math.ceil(total / piling.rows), options);
  let done = 0;
  function count(task: string, hands: Hand[]): void {
    signal?.throwIfAborted();
    onProgress?.({ task, done: (done += hands.reduce((sum, { rows }) => sum + rows, 0)), total });
  }
  try {
    const groups = inGroups(picks, piling.rows, ({ count }) => count);
    const deals = await spread(workers, groups, async (worker, some, number) => {
      const hands = await worker.deal(number, some, piles);
      count('sampling', hands.flat());
      return hands;
    });
    done = 0;
    for (const [output, { writer, scratch }] of outputs.entries()) {
      const written = await spread(workers, Array(piles[output]).keys(), async (worker, pile) => {
        const hands = deals.map((deal) => deal[output][pile]);
        const shards = await worker.shuffle([output, pile], hands, scratch);
        count('shuffling', hands);
        return shards;
      });
      for (const [number, shard] of written.flat().entries()) {
        await renameFile(join(scratch, shard.file), join(writer.folder, shardName(number)));
        await writer.addShard({ ...shard, file: shardName(number) });
      }
    }
  } finally {
    await Promise.all(workers.map(async (worker) => worker.close?.()));
  }
}
