// A run that resumes needs its repeat table as it was. Filling it from the shards takes longer the more there are, so
// the table is saved now and then, and only the shards since are read.
import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256, withFile, writeAtomic } from '@ign-train/base/internal';
import type { RepeatTable } from './repeat-table.js';

/** Fewer rows than this are read again in a moment. */
const MIN_ROWS = 1 << 14;
/** Saving takes at most one part in this many of a run's time. */
const TIME_SHARE = 20;
const FILE_NAME = /^unfinished-([\da-f]{16})-(\d+)\.repeats$/;

const DIGEST_WORDS = 8;

function* withDigest(name: string, table: RepeatTable): Generator<Uint8Array> {
  const hash = createHash('sha256').update(name);
  for (const bytes of table.toBytes()) {
    hash.update(bytes);
    yield bytes;
  }
  yield hash.digest();
}

/** A file that is cut or changed leaves the table empty, and the shards fill it instead. */
function loadChecked(folder: string, name: string, table: RepeatTable): Promise<boolean> {
  return withFile(join(folder, name), async (file) => {
    const hash = createHash('sha256').update(name);
    const read = async (words: Int32Array): Promise<boolean> =>
      (await file.read(words, 0, words.byteLength, null)).bytesRead === words.byteLength;
    const isWhole = await table.load((words) => read(words).finally(() => hash.update(words)));
    const digest = new Int32Array(DIGEST_WORDS);
    if (isWhole && (await read(digest)) && hash.digest().equals(new Uint8Array(digest.buffer))) return true;
    table.clear();
    return false;
  });
}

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
    return last && (await loadChecked(this.folder, last.name, table)) ? last.rows : 0;
  }

  /** Call it after a commit, when the table holds just the data set's rows. */
  async save(table: RepeatTable, rows: number): Promise<void> {
    const started = performance.now();
    if (rows < MIN_ROWS || started < this.#nextAt) return;
    const name = `unfinished-${this.#run}-${rows}.repeats`;
    await writeAtomic(join(this.folder, name), withDigest(name, table));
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
