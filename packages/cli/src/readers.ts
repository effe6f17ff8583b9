import type { Plan } from '@ign-train/core';
import { withReaderThreads, type BlockReaders } from '@ign-train/core/internal';

// The same path serves from the source and from the bundle.
const script = new URL('../dist/reader-worker.js', import.meta.url);

export function withReaders<T>(plan: Plan, threads: number, work: (readers?: BlockReaders) => Promise<T>): Promise<T> {
  return withReaderThreads(script, plan, threads, work);
}
