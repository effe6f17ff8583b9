import type { Queue } from 'bullmq';
import { KEYS, LEFTOVER_SECONDS, PREFIX, QUEUE, type Announcement, type Order, type Range } from './protocol.js';
import type { Connection } from './redis.js';

/** How long a killed coordinator keeps another run waiting. */
const TURN_MS = 30_000;
const DELIVERIES_AT_ONCE = 64;

const ANNOUNCE = `
  if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[3])
  redis.call('SET', KEYS[2], ARGV[2], 'PX', ARGV[3])
  if redis.call('GET', KEYS[3]) == ARGV[4] then redis.call('DEL', KEYS[3]) end
  return 1`;

/** The coordinator's side of Redis: the announcement of its run, the jobs, and the deliveries. */
export class JobBoard {
  private constructor(
    private readonly connection: Connection,
    private readonly queue: Queue<Range>,
    private readonly run: string,
    private readonly owner: string,
    private readonly inputOf: Order<unknown>['inputOf'],
  ) {}

  static async open(
    connection: Connection,
    run: string,
    owner: string,
    inputOf?: Order<unknown>['inputOf'],
  ): Promise<JobBoard> {
    const { Queue } = await import('bullmq');
    const queue = new Queue<Range>(QUEUE, {
      connection: connection.redis,
      prefix: PREFIX,
      streams: { events: { maxLen: 100 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    queue.on('error', () => {}); // The connection reports its own loss, and a command its own failure.
    return new JobBoard(connection, queue, run, owner, inputOf);
  }

  /** Takes or renews the turn. Returns false while it is another coordinator's. */
  async announce(announcement: Announcement): Promise<boolean> {
    const { connection, owner } = this;
    const keys = [KEYS.owner, KEYS.announcement, KEYS.finished];
    const reply = connection.redis.eval(
      ANNOUNCE,
      keys.length,
      ...keys,
      owner,
      JSON.stringify(announcement),
      TURN_MS,
      this.run,
    );
    return (await connection.ask(reply)) === 1;
  }

  /** A range that is on the queue already is not added again. Urgent ones go to the front, the earliest foremost. */
  async post(firsts: number[], isUrgent = false): Promise<void> {
    if (firsts.length === 0) return;
    const jobs = [];
    for (const first of isUrgent ? firsts.toReversed() : firsts) {
      const data = { run: this.run, first, input: await this.inputOf?.(first) };
      jobs.push({ name: 'play', data, opts: { jobId: this.#jobId(first), lifo: isUrgent } });
    }
    await this.connection.ask(this.queue.addBulk(jobs));
  }

  async counts(): Promise<{ waiting: number; active: number }> {
    const { wait, active } = await this.connection.ask(this.queue.getJobCounts('wait', 'active'));
    return { waiting: wait, active };
  }

  async hasWorkers(): Promise<boolean> {
    return (await this.connection.ask(this.connection.redis.exists(KEYS.playing))) === 1;
  }

  /** Those of these ranges that are neither waiting nor being played. */
  async absent(firsts: number[]): Promise<number[]> {
    const present = new Set(await this.connection.ask(this.queue.getRanges(['wait', 'active'], 0, -1)));
    return firsts.filter((first) => !present.has(this.#jobId(first)));
  }

  async *deliveries(): AsyncGenerator<string> {
    for (let count = DELIVERIES_AT_ONCE; count === DELIVERIES_AT_ONCE;) {
      const texts = (await this.connection.ask(this.connection.redis.lpop(KEYS.deliveries, count))) ?? [];
      yield* texts;
      count = texts.length;
    }
  }

  async close(isFinished: boolean): Promise<void> {
    const { redis } = this.connection;
    await this.connection.tidy(async () => {
      if ((await redis.get(KEYS.owner)) !== this.owner) return;
      if (isFinished) await redis.set(KEYS.finished, this.run, 'EX', LEFTOVER_SECONDS);
      await this.queue.drain();
      await redis.del(KEYS.announcement, KEYS.deliveries, KEYS.owner);
    });
    await this.connection.tidy(() => this.queue.close());
  }

  #jobId(first: number): string {
    return `${this.run.slice(0, 16)}-${first}`;
  }
}
