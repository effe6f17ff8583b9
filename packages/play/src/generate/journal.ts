import { appendFileSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { toIgnError } from '@ign-train/base';
import { sha256, writeAtomic } from '@ign-train/base/internal';
import type { Signing } from '@ign-train/provenance';
import { readWorkerStatement, type WorkerManifest } from '@ign-train/provenance/internal';
import { parseRecord, type GameRecord } from '../record.js';
import { sealer, type Seal } from '../seal.js';

/** Another machine, by its signed statement. */
export interface Helper {
  worker: WorkerManifest;
  statement: string;
}

export interface PlayedGame {
  record: GameRecord;
  /** Absent for a game of this machine. */
  by?: Helper;
}

/** The second word of a line: a game played here, or a worker's statement. A worker's game has that statement's id. */
const [HERE, WORKER] = ['here', 'worker'];

/**
 * The games that have been played and are not yet in a shard, kept on disk so that a kill loses none. They will be
 * signed as measured, so each line is sealed with the run, the key and the hardware. A line that was edited, or that
 * another signer left, does not count, and its game is played again. A run without a key signs nothing, and takes any.
 */
export class Journal {
  readonly #path: string;
  readonly #seal?: Seal;
  /** The workers whose statements are in the file. */
  readonly #named = new Set<string>();

  constructor(
    private readonly folder: string,
    run: object,
    signing: Signing = {},
  ) {
    this.#path = join(folder, `unfinished-${sha256(JSON.stringify(run)).slice(0, 16)}.jsonl`);
    this.#seal = signing.key && sealer(run, signing);
  }

  /** The games from number `first` on, as far as they are whole. */
  async recover(first: number): Promise<PlayedGame[]> {
    const [games, kept]: [PlayedGame[], string[]] = [[], []];
    const helpers = new Map<string, Helper>();
    // What follows the last line end is a line that was cut short.
    for (const line of (await readFile(this.#path, 'utf8').catch(() => '')).split('\n').slice(0, -1)) {
      // The first release wrote bare records.
      const entry = line.startsWith('{') ? `${HERE} ${line}` : line.slice(line.indexOf(' ') + 1);
      if (this.#seal && this.#sealed(entry) !== `${line}\n`) continue;
      const [tag] = entry.split(' ', 1);
      const content = entry.slice(tag.length + 1);
      if (tag === WORKER) {
        const statement = Buffer.from(content, 'base64').toString();
        const worker = await readWorkerStatement(statement).catch(() => undefined);
        if (!worker) continue;
        helpers.set(worker.head.id, { worker, statement });
        this.#named.add(worker.head.id);
      } else {
        const record = parseRecord(content, first + games.length);
        if (!record || (tag !== HERE && !helpers.has(tag))) continue;
        games.push({ record, by: helpers.get(tag) });
      }
      kept.push(`${line}\n`);
    }
    await (games.length > 0 ? writeAtomic(this.#path, kept.join('')) : this.clear());
    return games;
  }

  /** Synchronous, as three trips to the thread pool for each game would be a coordinator's greatest cost. */
  add(recordJson: string, by?: Helper): void {
    const tag = by?.worker.head.id ?? HERE;
    const introduction =
      by && !this.#named.has(tag) ? this.#sealed(`${WORKER} ${Buffer.from(by.statement).toString('base64')}`) : '';
    try {
      appendFileSync(this.#path, introduction + this.#sealed(`${tag} ${recordJson}`));
    } catch (error) {
      throw toIgnError(error, this.#path);
    }
    this.#named.add(tag);
  }

  async clear(): Promise<void> {
    this.#named.clear();
    const names = (await readdir(this.folder)).filter((name) => /^unfinished-[\da-f]{16}\.jsonl$/.test(name));
    for (const name of names) await rm(join(this.folder, name));
  }

  #sealed(entry: string): string {
    return `${this.#seal?.(entry) ?? '-'} ${entry}\n`;
  }
}
