// Hands out ranges of games, or of batches to rescore, and gives them back in order. It never relies on Redis to remember a job: any range that is
// neither delivered nor on the queue is posted again, which mends a restart of Redis and a bad delivery alike.
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, sha256 } from '@ign-train/base/internal';
import { keyIds } from '@ign-train/provenance/internal';
import type { Entry } from '../generate/journal.js';
import { JobBoard } from './board.js';
import { Inbox, type Delivery } from './inbox.js';
import { Ledger } from './ledger.js';
import { runId, runOf, type Order } from './protocol.js';
import { Connection, parseAddress, type Address } from './redis.js';

/** Ranges that are posted and not yet written. It bounds the memory of Redis and of this process. */
const MAX_OPEN_RANGES = 8192;
const MIN_WAITING_RANGES = 16;
/** Half of what a manifest may hold, to leave room for the rest of a lineage. */
const MAX_KEYS = 500;
const POLL_MS = 50;
const REVIEW_MS = 1000;
const LONELY_MS = 10_000;

interface QueueSettings {
  address: Address;
  trust: string[];
}

interface CoordinateOptions extends QueueSettings, TaskOptions {
  out: string;
  first: number;
}

/** Checks the options of a run on many machines before any work starts. Returns nothing for a local run. */
export async function queueOf({
  queue,
  trust = [],
}: {
  queue?: string;
  trust?: string[];
}): Promise<QueueSettings | undefined> {
  if (queue === undefined) {
    if (trust.length > 0)
      throw new IgnError('BAD_ARGUMENT', '--trust names the workers of a --queue, and none is given');
    return undefined;
  }
  const address = parseAddress(queue);
  if (trust.length === 0)
    throw new IgnError('BAD_ARGUMENT', '--queue needs --trust, with the public key of each worker');
  if (trust.length > MAX_KEYS) {
    throw new IgnError('TOO_LARGE', `--trust takes up to ${MAX_KEYS} keys; machines may share one`);
  }
  return { address, trust: await keyIds(trust) };
}

/** The ranges from the next one to be written up to the last one posted, each known by its first game. */
class OpenRanges<Unit> {
  readonly #delivered = new Map<number, Delivery<Unit>>();
  #next: number;
  #end: number;

  constructor(
    first: number,
    private readonly size: number,
    /** The number after the last unit. */
    private readonly total: number,
  ) {
    // Ranges start at multiples of their size, so those that a killed coordinator posted are still of use.
    this.#next = this.#end = first - (first % size);
  }

  get #limit(): number {
    return Math.min(this.#next + MAX_OPEN_RANGES * this.size, this.total);
  }

  get areAllTaken(): boolean {
    return this.#next >= this.total;
  }

  isWanted(first: number): boolean {
    return first >= this.#next && first < this.#limit && first % this.size === 0 && !this.#delivered.has(first);
  }

  add(delivery: Delivery<Unit>): void {
    this.#delivered.set(delivery.receipt.first, delivery);
  }

  /** Opens up to `count` more. */
  extend(count: number): number[] {
    const firsts: number[] = [];
    for (; firsts.length < count && this.#end < this.#limit; this.#end += this.size) {
      if (this.isWanted(this.#end)) firsts.push(this.#end);
    }
    return firsts;
  }

  awaited(): number[] {
    const firsts: number[] = [];
    for (let first = this.#next; first < this.#end; first += this.size) if (this.isWanted(first)) firsts.push(first);
    return firsts;
  }

  /** The next range, if it has come. */
  take(): Delivery<Unit> | undefined {
    const delivery = this.#delivered.get(this.#next);
    if (this.#delivered.delete(this.#next)) this.#next += this.size;
    return delivery;
  }
}

async function* deliveriesInOrder<Unit>(
  order: Order<Unit>,
  connection: Connection,
  board: JobBoard,
  options: CoordinateOptions,
): AsyncGenerator<Delivery<Unit>> {
  const { onWarning } = options;
  const trusted = new Set(options.trust);
  const inbox = new Inbox(order, trusted, options);
  const ranges = new OpenRanges<Unit>(options.first, order.size, order.end);
  const run = runOf(order);
  let reviewedAt = -Infinity;
  let playedAt = performance.now();

  async function holdTurn(): Promise<void> {
    for (let tries = 0; !(await board.announce({ run, trusted: [...trusted] })); tries++) {
      if (tries === 0) onWarning?.(`${connection.name}: another run has this queue; waiting for it to end`);
      await connection.pause(REVIEW_MS);
    }
  }

  async function warnIfAlone(): Promise<void> {
    if (await board.hasWorkers()) playedAt = performance.now();
    if (performance.now() - playedAt < LONELY_MS) return;
    onWarning?.(`${connection.name}: no worker is playing; start one with "ign-train worker"`);
    playedAt = Infinity;
  }

  while (!ranges.areAllTaken) {
    let absent: number[] = [];
    if (performance.now() - reviewedAt > REVIEW_MS) {
      await holdTurn();
      await warnIfAlone();
      absent = await board.absent(ranges.awaited());
      reviewedAt = performance.now();
    }
    // A worker delivers before its job leaves the queue, so what is absent and not among these is really lost.
    let arrived = 0;
    for await (const text of board.deliveries()) {
      const delivery = await inbox.open(text, (first) => ranges.isWanted(first));
      if (delivery) ranges.add(delivery);
      arrived += Number(!!delivery);
    }
    await board.post(
      absent.filter((first) => ranges.isWanted(first)),
      true,
    );

    const { waiting, active } = await board.counts();
    await board.post(ranges.extend(Math.max(MIN_WAITING_RANGES, active, 2 * arrived) - waiting));

    for (let delivery; (delivery = ranges.take());) {
      yield delivery;
      // A backlog must not keep the announcement from being renewed.
      if (performance.now() - reviewedAt > REVIEW_MS) break;
    }
    if (arrived < MIN_WAITING_RANGES) await connection.pause(POLL_MS);
  }
}

/** Has workers make the units from `first` on, and yields them in order until they end or the loop stops. */
export async function* handOut<Unit>(order: Order<Unit>, options: CoordinateOptions): AsyncGenerator<Entry<Unit>> {
  const { first, signal } = options;
  const ledger = new Ledger(options.out);
  // The folder is locked, so whoever had the turn under this name is dead, and need not be waited for.
  const owner = sha256(`${hostname()} ${resolve(options.out)}`);
  const connection = await Connection.open(options.address, options);
  let board: JobBoard | undefined;
  let isStoppedHere = false;
  try {
    board = await JobBoard.open(connection, runId(runOf(order)), owner, order.inputOf);
    for await (const { receipt, records } of deliveriesInOrder(order, connection, board, options)) {
      signal?.throwIfAborted();
      ledger.playedBy(receipt, Math.max(first, receipt.first));
      for (const record of records.slice(Math.max(0, first - receipt.first))) yield { record, by: receipt };
    }
  } catch (error) {
    isStoppedHere = true;
    throw error;
  } finally {
    await board?.close(!isStoppedHere);
    connection.redis.disconnect();
  }
}
