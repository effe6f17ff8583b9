import { appendFileSync, existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { toIgnError, sha256, writeAtomic } from '@ign-train/base/internal';
import type { Signing } from '@ign-train/provenance';
import { readWorkerStatement, type WorkerManifest } from '@ign-train/provenance/internal';
import type { GameRecord } from '../record.js';
import { sealer, type Seal } from '../seal.js';

/** Another machine, by its signed statement. */
export interface Helper {
  worker: WorkerManifest;
  statement: string;
}

export interface Entry<Record> {
  record: Record;
  /** Absent for the work of this machine. */
  by?: Helper;
}

export type PlayedGame = Entry<GameRecord>;

/** A line's second word says who played its game: this, or a worker's id, with `:STATEMENT` in base64 the first time. */
const HERE = 'here';
/** Before version 3 of data sets the name had no seed, which was then 1 unless given. */
const FILE_NAME = /^unfinished-[\da-f]{16}(?:-(\d+))?\.jsonl$/;

/** The seed of a run that was stopped before its first shard. */
export async function seedOfJournal(folder: string): Promise<number | undefined> {
  const [match] = (await readdir(folder).catch(() => [])).map((name) => FILE_NAME.exec(name)).filter(Boolean);
  return match ? Number(match[1] ?? 1) : undefined;
}

/**
 * The games, or batches of rescored rows, that are done and not yet in a shard, kept on disk so that a kill loses none. They will be
 * signed as measured, so each line is sealed with the run, the key and the hardware. A line that was edited, or that
 * another signer left, does not count, and its game is played again. Without a key the seal still shows damage.
 */
export class Journal<Record> {
  readonly #path: string;
  /** The one that counts for this run comes first. A run with a key adds the one without, for a later run that has none. */
  readonly #seals: Seal[];
  /** The workers whose statements are in the file. */
  readonly #named = new Set<string>();

  constructor(
    private readonly folder: string,
    run: object,
    /** Gives nothing unless the line is a whole record of this number. */
    private readonly parse: (line: string, number: number) => Record | undefined,
    signing: Signing = {},
  ) {
    const name = `unfinished-${sha256(JSON.stringify(run)).slice(0, 16)}`;
    const withoutSeed = join(folder, `${name}.jsonl`);
    this.#path = 'seed' in run && !existsSync(withoutSeed) ? join(folder, `${name}-${run.seed}.jsonl`) : withoutSeed;
    this.#seals = signing.key ? [sealer(run, signing), sealer(run)] : [sealer(run)];
  }

  /** The games from number `first` on, as far as they are whole. */
  async recover(first: number): Promise<Entry<Record>[]> {
    const games: Entry<Record>[] = [];
    const kept: string[] = [];
    const helpers = new Map<string, Helper>();
    // What follows the last line end is a line that was cut short.
    for (const line of (await readFile(this.#path, 'utf8').catch(() => '')).split('\n').slice(0, -1)) {
      const entry = line.slice(line.indexOf(' ') + 1);
      const [seals] = line.split(' ', 1);
      if (!seals.split(',').includes(this.#seals[0](entry))) continue;
      const [tag] = entry.split(' ', 1);
      const [id, encoded] = tag.split(':');
      const statement = encoded && Buffer.from(encoded, 'base64').toString();
      const worker = statement && (await readWorkerStatement(statement).catch(() => undefined));
      if (worker) helpers.set(worker.head.id, { worker, statement });
      const record = this.parse(entry.slice(tag.length + 1), first + games.length);
      if (!record || (id !== HERE && !helpers.has(id))) continue;
      games.push({ record, by: helpers.get(id) });
      kept.push(`${line}\n`);
    }
    await (games.length > 0 ? writeAtomic(this.#path, kept.join('')) : this.clear());
    return games;
  }

  /** Synchronous, as three trips to the thread pool for each game would be a coordinator's greatest cost. */
  add(recordJson: string, by?: Helper): void {
    const id = by?.worker.head.id ?? HERE;
    const tag = by && !this.#named.has(id) ? `${id}:${Buffer.from(by.statement).toString('base64')}` : id;
    try {
      appendFileSync(this.#path, this.#sealed(`${tag} ${recordJson}`));
    } catch (error) {
      throw toIgnError(error, this.#path);
    }
    this.#named.add(id);
  }

  async clear(): Promise<void> {
    this.#named.clear();
    const names = (await readdir(this.folder)).filter((name) => FILE_NAME.test(name));
    for (const name of names) await rm(join(this.folder, name));
  }

  #sealed(entry: string): string {
    return `${this.#seals.map((seal) => seal(entry)).join(',')} ${entry}\n`;
  }
}
