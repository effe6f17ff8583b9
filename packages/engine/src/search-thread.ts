import { ServiceThread } from '@ign-train/base/internal';
import { LAST_TICKET, type Report } from './search-order.js';
import type { SearchService } from './search-service.js';

/** A `SearchService` in a worker thread. Its notices are the reports of a search. */
export class SearchThread extends ServiceThread<SearchService, Report> {
  /** ONNX Runtime aborts the whole process if its thread is terminated during a call. */
  private mayBeInOnnxRuntime = false;

  constructor(private readonly stopped = new Int32Array(new SharedArrayBuffer(4))) {
    super(new URL('../dist/search-worker.js', import.meta.url), stopped, 'the built-in engine', 'ENGINE_CRASHED');
  }

  override call<Method extends keyof SearchService>(
    method: Method,
    ...values: Parameters<SearchService[Method]>
  ): Promise<Awaited<ReturnType<SearchService[Method]>>> {
    if (method === 'setNet') this.mayBeInOnnxRuntime = 'file' in Object(values[0]);
    return super.call(method, ...values);
  }

  /** Ends every search with a ticket up to this one, whether or not it has begun. */
  stop(ticket: number): void {
    Atomics.store(this.stopped, 0, ticket);
  }

  override close(): Promise<void> {
    this.stop(LAST_TICKET);
    return super.close({ gently: this.mayBeInOnnxRuntime, code: 'ENGINE_CLOSED' });
  }
}
