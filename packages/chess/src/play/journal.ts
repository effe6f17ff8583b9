import { appendFileSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { toIgnError } from '@ign-train/base';
import { sha256, writeAtomic } from '@ign-train/base/internal';
import { parseRecord, type GameRecord } from './game-record.js';

/** The games that have been played and are not yet in a shard, kept on disk so that a kill loses none. */
export class Journal {
  readonly #path: string;

  /** `run` names the file, so that another run's games are never taken for this one's. */
  constructor(
    private readonly folder: string,
    run: object,
  ) {
    this.#path = join(folder, `unfinished-${sha256(JSON.stringify(run)).slice(0, 16)}.jsonl`);
  }

  /** The games from number `first` on, as far as they are whole. */
  async recover(first: number): Promise<GameRecord[]> {
    const records: GameRecord[] = [];
    for (const line of (await readFile(this.#path, 'utf8').catch(() => '')).split('\n')) {
      const record = parseRecord(line, first + records.length);
      if (record) records.push(record);
    }
    if (records.length > 0)
      await writeAtomic(this.#path, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
    else await this.clear();
    return records;
  }

  /** Synchronous, as three trips to the thread pool for each game would be a coordinator's greatest cost. */
  add(line: string): void {
    try {
      appendFileSync(this.#path, line);
    } catch (error) {
      throw toIgnError(error, this.#path);
    }
  }

  async clear(): Promise<void> {
    const names = (await readdir(this.folder)).filter((name) => /^unfinished-[\da-f]{16}\.jsonl$/.test(name));
    for (const name of names) await rm(join(this.folder, name));
  }
}
