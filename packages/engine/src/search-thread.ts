import { Worker } from 'node:worker_threads';
import { IgnError, type ErrorKind } from '@ign-train/provenance';
import type { Report, SearchService } from './search-service.js';

export type Method = keyof SearchService;
export type Call = [method: Method, argument: unknown];
export type Reply =
  { report: Report } | { result: unknown } | { error: { code: string; message: string; kind: ErrorKind } };

/** A `SearchService` in a worker thread. Calls run in the order in which they were made. */
export class SearchThread {
  onReport?: (report: Report) => void;
  private readonly stopped = new Int32Array(new SharedArrayBuffer(4));
  private readonly worker: Worker;
  private readonly waiting: { resolve: (result: never) => void; reject: (error: Error) => void }[] = [];
  private failure?: IgnError;

  constructor() {
    const script = new URL('../dist/search-worker.js', import.meta.url);
    // Flags of the host, such as --input-type or a test runner's, may not suit a worker.
    this.worker = new Worker(script, { workerData: this.stopped, execArgv: [] });
    this.worker.on('message', (reply: Reply) => {
      if ('report' in reply) this.onReport?.(reply.report);
      else if ('result' in reply) this.waiting.shift()?.resolve(reply.result as never);
      else this.waiting.shift()?.reject(new IgnError(reply.error.code, reply.error.message, reply.error));
    });
    this.worker.on('error', (error) => this.fail('ENGINE_CRASHED', `the built-in engine crashed: ${error.message}`));
  }

  call<M extends Method>(
    method: M,
    ...[argument]: Parameters<SearchService[M]>
  ): Promise<ReturnType<SearchService[M]>> {
    if (this.failure) return Promise.reject(this.failure);
    this.worker.postMessage([method, argument] satisfies Call);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Ends every search with a ticket up to this one, whether or not it has begun. */
  stop(ticket: number): void {
    Atomics.store(this.stopped, 0, ticket);
  }

  async close(): Promise<void> {
    this.fail('ENGINE_CLOSED', 'the built-in engine was closed');
    await this.worker.terminate();
  }

  private fail(code: string, message: string): void {
    this.failure ??= new IgnError(code, message, { kind: 'failure' });
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }
}
