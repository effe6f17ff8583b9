import { ServiceThread } from '@ign-train/base/internal';
import type { DataSet, Plan } from '@ign-train/core';
import type { BlockReaders, BlockRequest } from '@ign-train/core/internal';

/** One reader keeps up with about this many training threads, and up to here the main thread can be that reader. */
const THREADS_PER_READER = 4;
const MAX_READERS = 16;
// The same path serves from the source and from the bundle.
const workerScript = new URL('../dist/reader-worker.js', import.meta.url);

export interface Reader {
  read(folder: string, request: BlockRequest): Promise<Uint32Array>;
}

/** Runs `work` with as many reader threads as `threads` training threads need. They never change the result. */
export async function withReaders<T>(
  plan: Plan,
  threads: number,
  work: (readers?: BlockReaders) => Promise<T>,
): Promise<T> {
  if (threads <= THREADS_PER_READER) return work();
  const count = Math.min(MAX_READERS, Math.ceil(threads / THREADS_PER_READER));
  const readers = Array.from(
    { length: count },
    () => new ServiceThread<Reader>(workerScript, plan, 'a thread that reads data'),
  );
  let jobs = 0;
  const read = ({ folder }: DataSet, request: BlockRequest): Promise<Uint32Array> =>
    readers[jobs++ % count].call('read', folder, request);
  try {
    return await work({ count, read });
  } finally {
    await Promise.all(readers.map((reader) => reader.close()));
  }
}
