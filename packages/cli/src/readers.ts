import { type Plan, ReaderThreads } from '@ign-train/core/internal';

// The same path serves from the source and from the bundle.
const script = new URL('../dist/reader-worker.js', import.meta.url);

/** Runs `work` with threads that read its data, which are started as they are needed. */
export async function withReaders<T>(
  plan: Plan,
  options: { threads: number; device?: string },
  work: (readers: ReaderThreads) => Promise<T>,
): Promise<T> {
  const readers = new ReaderThreads(script, plan, options);
  return work(readers).finally(() => readers.close());
}
