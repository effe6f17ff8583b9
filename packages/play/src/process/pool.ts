import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';

interface Closable {
  close(): Promise<void>;
}

export interface PoolOptions<Job, Result, Player> extends Pick<TaskOptions, 'signal' | 'onWarning'> {
  /** Each thread gets one player from each of these. */
  factories: (() => Promise<Player>)[];
  threads: number;
  /** How often in a row a thread's players are restarted without finishing a job. Default 3. */
  restarts?: number;
  /** The result of a job that has broken its players twice. Without it the job is tried until restarts run out. */
  giveUp?: (job: Job) => Result;
}

/** Jobs in hand for each thread, so that one long game does not leave the other threads idle. */
const LOOKAHEAD = 8;

const isFault = (error: unknown): error is IgnError =>
  error instanceof IgnError && error.kind === 'failure' && error.code.startsWith('ENGINE_');

/** One thread's players, started on first use. */
class Seat<Player extends Closable> {
  /** Since it last finished a job. */
  faults = 0;
  #starts: Promise<Player>[] = [];

  players(factories: (() => Promise<Player>)[]): Promise<Player[]> {
    if (this.#starts.length === 0) this.#starts = factories.map((start) => start());
    return Promise.all(this.#starts);
  }

  async clear(): Promise<void> {
    const starts = this.#starts;
    await Promise.allSettled(starts.map(async (start) => (await start).close()));
    if (this.#starts === starts) this.#starts = [];
  }
}

export interface Pool<Job, Result> {
  /** Waits for a free thread. A job that fails ends the pool. */
  run(job: Job): Promise<Result>;
  /** Closes every player, and fails the jobs in hand. */
  close(): Promise<void>;
}

/** Threads of players that take jobs as they come. A job whose player breaks begins again on fresh ones. */
export function openPool<Job, Result, Player extends Closable>(
  work: (job: Job, ...players: Player[]) => Promise<Result>,
  { factories, threads, restarts = 3, giveUp, signal, onWarning }: PoolOptions<Job, Result, Player>,
): Pool<Job, Result> {
  const seats = Array.from({ length: threads }, () => new Seat<Player>());
  const free = [...seats];
  const waiting: ((seat: Seat<Player>) => void)[] = [];
  const ended = new AbortController();

  async function end(reason?: unknown): Promise<void> {
    ended.abort(reason);
    await Promise.all(seats.map((seat) => seat.clear()));
  }

  async function attempt(job: Job, seat: Seat<Player>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        ended.signal.throwIfAborted();
        const result = await work(job, ...(await seat.players(factories)));
        seat.faults = 0;
        return result;
      } catch (error) {
        ended.signal.throwIfAborted();
        if (!isFault(error) || restarts === 0) throw error;
        if (seat.faults >= restarts) {
          const message = `giving up after ${restarts} restarts: ${error.message}`;
          throw new IgnError(error.code, message, { kind: 'failure', cause: error });
        }
        seat.faults++;
        onWarning?.(`restarting: ${error.message}`);
        await seat.clear();
        if (giveUp && tries === 2) return giveUp(job);
      }
    }
  }

  async function run(job: Job): Promise<Result> {
    const seat = free.pop() ?? (await new Promise<Seat<Player>>((resolve) => waiting.push(resolve)));
    try {
      return await attempt(job, seat);
    } catch (error) {
      // Closing the others makes the job that is being waited for fail at once, with this same error.
      if (!ended.signal.aborted) void end(error);
      throw error;
    } finally {
      const next = waiting.shift();
      if (next) next(seat);
      else free.push(seat);
    }
  }

  signal?.throwIfAborted();
  const interrupt = (): void => void end(signal!.reason);
  signal?.addEventListener('abort', interrupt);
  return { run, close: () => (signal?.removeEventListener('abort', interrupt), end()) };
}

/** Spreads jobs over a pool and yields the results in their order. However the loop ends, every player is closed. */
export async function* runInOrder<Job, Result, Player extends Closable>(
  jobs: Iterable<Job> | AsyncIterable<Job>,
  work: (job: Job, ...players: Player[]) => Promise<Result>,
  options: PoolOptions<Job, Result, Player>,
): AsyncGenerator<Result> {
  const pool = openPool(work, options);
  const running: Promise<Result>[] = [];
  // Jobs that are already done must not carry the loop on past an interruption.
  const next = (): Promise<Result> => (options.signal?.throwIfAborted(), running.shift()!);
  try {
    for await (const job of jobs) {
      const result = pool.run(job);
      result.catch(() => {}); // It is thrown when its turn comes.
      running.push(result);
      if (running.length >= options.threads * LOOKAHEAD) yield await next();
    }
    while (running.length > 0) yield await next();
  } finally {
    await pool.close();
  }
}

export function* countFrom(first: number, end = Infinity): Generator<number> {
  for (let number = first; number < end; number++) yield number;
}
