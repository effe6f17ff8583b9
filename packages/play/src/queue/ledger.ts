import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { toIgnError } from '@ign-train/base/internal';
import type { PlayedGames } from '@ign-train/provenance/internal';
import type { Helper } from '../generate/journal.js';

/** A range of games with its worker's signature. */
export interface Receipt extends PlayedGames, Helper {
  signature: string;
}

/** Either a worker's statement, or who played the games from `from` on. Without `worker`, this machine did. */
interface Line extends Partial<PlayedGames> {
  statement?: string;
  from?: number;
  worker?: string;
  signature?: string;
}

/**
 * The workers' signatures of their games, in a file that only grows, for whoever wants to see them later. Nothing that
 * is signed comes from it. It stays out of the index, which is therefore the same bytes as a local run's.
 */
export class Ledger {
  readonly #path: string;
  /** The ids of the statements that this stretch has written. */
  readonly #written = new Set<string>();
  /** A kill may have cut the last line short. */
  #lead: string;

  constructor(folder: string) {
    this.#path = join(folder, 'workers.jsonl');
    this.#lead = existsSync(this.#path) ? '\n' : '';
  }

  /** Notes that the games from `from` on are taken from this range. */
  playedBy({ worker, statement, first, end, sha256, signature }: Receipt, from: number): void {
    const { id } = worker.head;
    if (!this.#written.has(id)) this.#append({ statement });
    this.#written.add(id);
    this.#append({ from, worker: id, first, end, sha256, signature });
  }

  playedHere(from: number): void {
    if (existsSync(this.#path)) this.#append({ from });
  }

  #append(line: Line): void {
    try {
      appendFileSync(this.#path, `${this.#lead}${JSON.stringify({ version: 1, ...line })}\n`);
    } catch (error) {
      throw toIgnError(error, this.#path);
    }
    this.#lead = '';
  }
}
