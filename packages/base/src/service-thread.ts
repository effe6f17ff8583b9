// Calls to the methods of an object in a worker thread.
import { parentPort, Worker, type Transferable } from 'node:worker_threads';
import type { ErrorCode } from './error-codes.js';
import { IgnError, toIgnError } from './errors.js';

type Methods<Service> = Record<keyof Service, (...values: never[]) => unknown>;
type Call = [id: number, method: PropertyKey, values: unknown[]];
type Reply =
  { id: number; result?: unknown; error?: Pick<IgnError, 'code' | 'message' | 'kind'> } | { notice: unknown };

/** An object that `answerCalls` serves in a worker thread. Calls begin in the order in which they were made. */
export class ServiceThread<Service extends Methods<Service>, Notice = never> {
  /** Receives what the thread sends with `notify`. */
  onNotice?: (notice: Notice) => void;
  private readonly worker: Worker;
  private readonly exited: Promise<unknown>;
  private readonly waiting = new Map<number, { resolve: (result: never) => void; reject: (error: Error) => void }>();
  private lastId = 0;
  private failure?: IgnError;

  /** `name` and `code` make the error for a thread that stops, such as "a search thread stopped". */
  constructor(
    script: URL,
    workerData: unknown,
    private readonly name: string,
    code: ErrorCode = 'WORKER_STOPPED',
  ) {
    // Flags of the host, such as --input-type or a test runner's, may not suit a worker.
    this.worker = new Worker(script, { workerData, execArgv: [] })
      .on('message', (reply: Reply) => this.receive(reply))
      .on('error', (error) => this.fail(code, `stopped: ${error.message}`))
      .on('exit', () => this.fail(code, 'stopped'));
    this.exited = new Promise((resolve) => this.worker.on('exit', resolve));
  }

  get isOpen(): boolean {
    return !this.failure;
  }

  call<Method extends keyof Service>(
    method: Method,
    ...values: Parameters<Service[Method]>
  ): Promise<Awaited<ReturnType<Service[Method]>>> {
    if (this.failure) return Promise.reject(this.failure);
    const id = ++this.lastId;
    this.worker.postMessage([id, method, values] satisfies Call);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** Calls that still wait fail with `code`. With `gently`, the thread is not cut off, but exits between two tasks. */
  async close({ gently = false, code = 'WORKER_STOPPED' as ErrorCode } = {}): Promise<void> {
    this.fail(code, 'was closed');
    if (gently) this.worker.postMessage('exit');
    else void this.worker.terminate();
    await this.exited;
  }

  private receive(reply: Reply): void {
    if ('notice' in reply) return this.onNotice?.(reply.notice as Notice);
    const { id, result, error } = reply;
    if (error) this.waiting.get(id)?.reject(new IgnError(error.code, error.message, error));
    else this.waiting.get(id)?.resolve(result as never);
    this.waiting.delete(id);
  }

  private fail(code: ErrorCode, what: string): void {
    this.failure ??= new IgnError(code, `${this.name} ${what}`, { kind: 'failure' });
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
  }
}

export function notify(notice: unknown): void {
  parentPort!.postMessage({ notice } satisfies Reply);
}

/** The thread's side. `moved` names the buffers of a result that are handed over instead of copied. */
export function answerCalls<Service extends Methods<Service>>(
  service: Service | Promise<Service>,
  moved?: (result: never) => Transferable[],
): void {
  // A service that fails to start says why to each caller.
  const started = Promise.resolve(service);
  started.catch(() => {});
  parentPort!.on('message', async (call: Call | 'exit') => {
    if (call === 'exit') process.exit();
    const [id, method, values] = call;
    try {
      const result = await (await started)[method as keyof Service](...(values as never[]));
      parentPort!.postMessage({ id, result } satisfies Reply, moved?.(result as never));
    } catch (thrown) {
      const { code, message, kind } = toIgnError(thrown);
      parentPort!.postMessage({ id, error: { code, message, kind } } satisfies Reply);
    }
  });
}
