import { appendFileSync, createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { IgnError, toIgnError } from '@ign-train/base';
import { readWorkerStatement, type PlayedGames, type WorkerManifest } from '@ign-train/provenance/internal';
import { parseLoosely } from './protocol.js';

/** A range of games with its worker's signature. */
export interface Receipt extends PlayedGames {
  signature: string;
  worker: WorkerManifest;
  statement: string;
}

/** Either a worker's statement, or who played the games from `from` on. Without `worker`, this machine did. */
interface Line extends Partial<PlayedGames> {
  version: 1;
  statement?: string;
  from?: number;
  worker?: string;
  signature?: string;
}

/**
 * Who played which games, in a file that only grows. A line is written before its games are, and overrules earlier
 * lines about them, so a kill at any moment leaves no game without its worker or with two. It stays out of the index,
 * which is therefore the same bytes as a local run's. The caller holds the folder's lock.
 */
export class Ledger {
  readonly #path: string;
  /** By the id of the statement. */
  readonly #workers = new Map<string, WorkerManifest>();
  /** Stretches of games: each ends where the next starts. */
  readonly #starts: number[] = [];
  readonly #players: (WorkerManifest | undefined)[] = [];
  #loading?: Promise<void>;

  constructor(folder: string) {
    this.#path = join(folder, 'workers.jsonl');
  }

  /** Notes that the games from `from` on are taken from this range. */
  async playedBy({ worker, statement, first, end, sha256, signature }: Receipt, from: number): Promise<void> {
    await this.#load();
    const { id } = worker.head;
    if (!this.#workers.has(id)) await this.#append({ version: 1, statement });
    await this.#append({ version: 1, from, worker: id, first, end, sha256, signature });
  }

  async playedHere(from: number): Promise<void> {
    await this.#load();
    if (this.#starts.length > 0) await this.#append({ version: 1, from });
  }

  /** How many of the first `games` each worker played. */
  async shares(games: number): Promise<{ worker: WorkerManifest; games: number }[]> {
    await this.#load();
    const counts = new Map<WorkerManifest, number>();
    this.#players.forEach((worker, at) => {
      const played = Math.min(games, this.#starts[at + 1] ?? games) - this.#starts[at];
      if (worker && played > 0) counts.set(worker, played + (counts.get(worker) ?? 0));
    });
    return [...counts].map(([worker, games]) => ({ worker, games }));
  }

  async #append(line: Line): Promise<void> {
    this.#write(`${JSON.stringify(line)}\n`);
    await this.#apply(line);
  }

  #write(text: string): void {
    try {
      appendFileSync(this.#path, text);
    } catch (error) {
      throw toIgnError(error, this.#path);
    }
  }

  async #apply({ statement, from, worker }: Partial<Line>): Promise<void> {
    if (statement !== undefined) {
      const manifest = await readWorkerStatement(statement);
      this.#workers.set(manifest.head.id, manifest);
    }
    if (from === undefined) return;
    if (worker !== undefined && !this.#workers.has(worker)) throw new Error('its worker has no statement');
    const kept = this.#starts.findLastIndex((start) => start < from) + 1;
    this.#starts.splice(kept, Infinity, from);
    this.#players.splice(kept, Infinity, this.#workers.get(worker ?? ''));
  }

  #load(): Promise<void> {
    return (this.#loading ??= this.#read());
  }

  async #read(): Promise<void> {
    if (!existsSync(this.#path)) return;
    let number = 0;
    for await (const text of createInterface({ input: createReadStream(this.#path), crlfDelay: Infinity })) {
      number++;
      await this.#apply(parseLoosely<Line>(text)).catch(({ message }: Error) => {
        throw new IgnError('BAD_LEDGER', `${this.#path}:${number}: ${message}`);
      });
    }
    this.#write('\n'); // A kill may have cut the last line short.
  }
}
