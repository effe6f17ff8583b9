import { Worker } from 'node:worker_threads';
import { IgnError } from '@ign-train/base';
import type { DataSet, Plan } from '@ign-train/core';
import type { BlockReaders, BlockRequest } from '@ign-train/core/internal';

/** One reader keeps up with about this many training threads, and up to here the main thread can be that reader. */
const THREADS_PER_READER = 4;
const MAX_READERS = 16;
// The same path serves from the source and from the bundle.
const workerScript = new URL('../dist/reader-worker.js', import.meta.url);

export interface ReaderJob {
  id: number;
  folder: string;
  request: BlockRequest;
}

export interface ReaderReply {
  id: number;
  samples?: Uint32Array;
  error?: Pick<IgnError, 'code' | 'message' | 'kind'>;
}

/** Runs `work` with as many reader threads as `threads` training threads need. They never change the result. */
export async function withReaders<T>(
  plan: Plan,
  threads: number,
  work: (readers?: BlockReaders) => Promise<T>,
): Promise<T> {
  if (threads <= THREADS_PER_READER) return work();
  const waiting = new Map<number, (reply: Omit<ReaderReply, 'id'>) => void>();
  let crash: ReaderReply['error'];
  let jobs = 0;
  const count = Math.min(MAX_READERS, Math.ceil(threads / THREADS_PER_READER));
  const workers = Array.from({ length: count }, () =>
    new Worker(workerScript, { workerData: plan, execArgv: [] })
      .on('message', (reply: ReaderReply) => waiting.get(reply.id)?.(reply))
      .on('error', (error) => {
        crash = {
          code: 'WORKER_STOPPED',
          message: `a thread that reads data stopped: ${error.message}`,
          kind: 'failure',
        };
        for (const settle of waiting.values()) settle({ error: crash });
      }),
  );
  async function read({ folder }: DataSet, request: BlockRequest): Promise<Uint32Array> {
    const id = jobs++;
    const { samples, error } = await new Promise<Omit<ReaderReply, 'id'>>((settle) => {
      if (crash) return settle({ error: crash });
      waiting.set(id, settle);
      workers[id % count].postMessage({ id, folder, request } satisfies ReaderJob);
    });
    waiting.delete(id);
    if (error) throw new IgnError(error.code, error.message, error);
    return samples!;
  }
  try {
    return await work({ count, read });
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
