import { KEYS, LEFTOVER_SECONDS, PREFIX, QUEUE, type Range } from './protocol.js';
import type { Connection } from './redis.js';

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
  play: (first: number) => Promise<string>,
): Promise<RangeTaker> {
  const { Worker } = await import('bullmq');
  const { redis } = connection;
  let failure: unknown;

  async function take({ data }: { data?: Range }): Promise<void> {
    if (data?.run !== run || !Number.isSafeInteger(data.first) || data.first < 0) return;
    try {
      const delivery = await play(data.first);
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
  worker.on('error', () => {}); // A lost lock or connection: at worst a range is played twice, and written once.
  return {
    throwIfFailed() {
      if (failure) throw failure;
    },
    async stop() {
      await connection.tidy(() => worker.pause());
      await worker.close(true);
    },
  };
}
