import { Worker } from 'node:worker_threads';
import { IgnError, type ErrorCode, type ErrorKind } from '@ign-train/base';
import type { Report, SearchService } from './search-service.js';

export type Method = keyof SearchService;
export type Call = [id: number, method: Method, argument: unknown];
export type Reply =
  | { report: Report }
  | { id: number; result: unknown }
  | { id: number; error: { code: ErrorCode; message: string; kind: ErrorKind } };

/** A `SearchService` in a worker thread. Calls begin in the order in which they were made. */
export class SearchThread {
  onReport?: (report: Report) => void;
  private readonly stopped = new Int32Array(new SharedArrayBuffer(4));
  private readonly worker: Worker;
  private readonly exited: Promise<unknown>;
  private readonly waiting = new Map<number, { resolve: (result: never) => void; reject: (error: Error) => void }>();
  private lastId = 0;
  private failure?: IgnError;
  /** ONNX Runtime aborts the whole process if its thread is terminated during a call. */
  private mayBeInOnnxRuntime = false;

  constructor() {
    const script = new URL('../dist/search-worker.js', import.meta.url);
    // Flags of the host, such as --input-type or a test runner's, may not suit a worker.
    this.worker = new Worker(script, { workerData: this.stopped, execArgv: [] });
    this.exited = new Promise((resolve) => this.worker.on('exit', resolve));
    this.worker.on('message', (reply: Reply) => {
      if ('report' in reply) return this.onReport?.(reply.report);
      const call = this.waiting.get(reply.id);
      this.waiting.delete(reply.id);
      if ('result' in reply) call?.resolve(reply.result as never);
      else call?.reject(new IgnError(reply.error.code, reply.error.message, reply.error));
    });
    this.worker.on('error', (error) => this.fail('ENGINE_CRASHED', `the built-in engine crashed: ${error.message}`));
  }

  get isOpen(): boolean {
    return !this.failure;
  }

  call<M extends Method>(
    method: M,
    ...[argument]: Parameters<SearchService[M]>
  ): Promise<Awaited<ReturnType<SearchService[M]>>> {
    if (this.failure) return Promise.reject(this.failure);
    if (method === 'setNet') this.mayBeInOnnxRuntime = 'file' in Object(argument);
    const id = ++this.lastId;
    this.worker.postMessage([id, method, argument] satisfies Call);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** Ends every search with a ticket up to this one, whether or not it has begun. */
  stop(ticket: number): void {
    Atomics.store(this.stopped, 0, ticket);
  }

  async close(): Promise<void> {
    this.fail('ENGINE_CLOSED', 'the built-in engine was closed');
    if (this.mayBeInOnnxRuntime) {
      this.stop(LAST_TICKET);
      this.worker.postMessage('exit');
    } else void this.worker.terminate();
    await this.exited;
  }

  private fail(code: ErrorCode, message: string): void {
    this.failure ??= new IgnError(code, message, { kind: 'failure' });
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
  }
}

/** That of a search without one, which only closing the thread stops. */
export const LAST_TICKET = 2 ** 31 - 1;
