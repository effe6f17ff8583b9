import { KEYS, LEFTOVER_SECONDS, PREFIX, QUEUE, type Range } from './protocol.js';
import { isRefusal, type Connection } from './redis.js';

/** A dead worker's lock lapses within 8 seconds, and two checks later its job is at the front of the queue. */
const TAKEOVER = { lockDuration: 8000, lockRenewTime: 2000, stalledInterval: 1000, maxStalledCount: 1e9 };

export interface RangeTaker {
  throwIfFailed(): void;
  /** Takes no more jobs, and lets go of those in hand once `play` has settled for them. */
  stop(): Promise<void>;
}

/**
 * A worker's side of the queue: takes a run's jobs and sends back the deliveries that `play` makes. A job that is not
 * played just ends, and the coordinator posts it again.
 */
export async function takeRanges(
  connection: Connection,
  run: string,
  concurrency: number,
  play: (range: Range) => Promise<string>,
): Promise<RangeTaker> {
  const { Worker } = await import('bullmq');
  const { redis } = connection;
  let failure: unknown;

  async function take({ data }: { data?: Range }): Promise<void> {
    if (data?.run !== run || !Number.isSafeInteger(data.first) || data.first < 0) return;
    try {
      const delivery = await play(data);
      await connection.ask(
        Promise.all([redis.rpush(KEYS.deliveries, delivery), redis.expire(KEYS.deliveries, LEFTOVER_SECONDS)]),
      );
    } catch (error) {
      failure ??= error;
      void worker.pause(true);
    }
  }

  const worker = new Worker<Range>(QUEUE, take, {
    connection: redis,
    prefix: PREFIX,
    concurrency,
    runRetryDelay: 1000,
    ...TAKEOVER,
  });
  // With a lost lock or connection, a range is at worst played twice, and written once. A refusal would last for ever.
  let lastError: unknown;
  worker.on('error', (error) => {
    lastError = error;
    if (isRefusal(error)) failure ??= connection.explain(error);
  });
  return {
    throwIfFailed() {
      if (failure) throw failure;
      if (lastError && !worker.isRunning()) throw connection.explain(lastError);
    },
    async stop() {
      await connection.tidy(() => worker.pause());
      await worker.close(true);
    },
  };
}
