import { defaultThreads, ServiceThread } from '@ign-train/base/internal';

type Methods<Service> = Record<keyof Service, (...values: never[]) => unknown>;

/** Threads that share the parts of one file. Each starts when it is first needed. */
export class HelperThreads<Service extends Methods<Service>> {
  private readonly threads: ServiceThread<Service>[] = [];
  private turn = 0;

  constructor(
    private readonly script: URL,
    readonly count = defaultThreads(),
  ) {}

  next(): ServiceThread<Service> {
    return (this.threads[this.turn++ % this.count] ??= new ServiceThread(this.script, undefined, 'a data thread'));
  }

  /** Begins the work on several items at once, and gives the results, or the first failure, in their order. */
  async *inOrder<Item, Result>(
    items: AsyncIterable<Item>,
    work: (item: Item) => Promise<Result>,
  ): AsyncGenerator<Result> {
    const begun: Promise<Result>[] = [];
    for await (const item of items) {
      const result = work(item);
      result.catch(() => {});
      if (begun.push(result) > 2 * this.threads.length) yield await begun.shift()!;
    }
    for (const result of begun) yield await result;
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.splice(0).map((thread) => thread.close()));
  }
}
