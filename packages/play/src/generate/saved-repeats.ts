// A run that resumes needs its repeat table as it was. Filling it from the shards takes longer the more there are, so
// the table is saved now and then, and only the shards since are read.
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256, withFile, writeAtomic } from '@ign-train/base/internal';
import type { RepeatTable } from './repeat-table.js';

/** Fewer rows than this are read again in a moment. */
const MIN_ROWS = 1 << 14;
/** Saving takes at most one part in this many of a run's time. */
const TIME_SHARE = 20;
const FILE_NAME = /^unfinished-([\da-f]{16})-(\d+)\.repeats$/;

export class SavedRepeats {
  readonly #run: string;
  #nextAt = 0;

  constructor(
    private readonly folder: string,
    run: object,
  ) {
    this.#run = sha256(JSON.stringify(run)).slice(0, 16);
  }

  /** Fills an empty table from the last save, and gives the number of rows that it then holds. */
  async restore(table: RepeatTable, committed: number): Promise<number> {
    const saves = (await this.#saves()).filter(({ run, rows }) => run === this.#run && rows <= committed);
    const [last] = saves.sort((a, b) => b.rows - a.rows);
    return last && (await withFile(join(this.folder, last.name), (file) => table.load(file))) ? last.rows : 0;
  }

  /** Call it after a commit, when the table holds just the data set's rows. */
  async save(table: RepeatTable, rows: number): Promise<void> {
    const started = performance.now();
    if (rows < MIN_ROWS || started < this.#nextAt) return;
    const name = `unfinished-${this.#run}-${rows}.repeats`;
    await writeAtomic(join(this.folder, name), table.toBytes());
    await this.clear(name);
    this.#nextAt = started + TIME_SHARE * (performance.now() - started);
  }

  async clear(except?: string): Promise<void> {
    for (const { name } of await this.#saves()) if (name !== except) await rm(join(this.folder, name));
  }

  async #saves(): Promise<{ name: string; run: string; rows: number }[]> {
    const matches = (await readdir(this.folder)).map((name) => FILE_NAME.exec(name)).filter((match) => match !== null);
    return matches.map(([name, run, rows]) => ({ name, run, rows: Number(rows) }));
  }
}
