import { extname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { readLimited, readText, sha256File, withFile, withFolderLock } from '@ign-train/base/internal';
import { DataSetWriter, type DataSetIndex } from '@ign-train/core';
import { pickSettings } from '@ign-train/core/internal';
import { solveSchema } from '../settings.js';
import { relabel, type GameRecord } from './games.js';
import { packGames, reversiKind, type LabelledPosition, type ReversiBlock } from './layout.js';
import { contentLines, looksLikeObf, looksLikeTranscript, parseObf, parseTranscript } from './text.js';
import { isWthorSize, wthorGames } from './wthor.js';

/** By name, with their extensions. */
export const reversiFormats = { wthor: ['.wtb'], obf: ['.obf'], transcript: ['.txt'] } as const;
type Format = keyof typeof reversiFormats;

const MAX_FILE_BYTES = 256 << 20;
const SNIFFED_BYTES = 1 << 16;
const BLOCK_MS = 20;

export interface ReversiReadOptions extends TaskOptions {
  /** Recognised from content and extension unless given. */
  format?: string;
  /** Skip and count bad records, instead of stopping at the first. */
  skipBad?: boolean;
  /** Relabel with exact values: the solver's up to this many empty squares, and those that a WTHOR file gives. */
  solve?: number;
}

export interface ReversiFile {
  path: string;
  format: string;
  sha256: string;
  /** Bad records. */
  skipped: number;
}

/** The Reversi format that a file's content shows, if any. */
export function sniffReversiFormat(path: string): Promise<Format | undefined> {
  return withFile(path, async (file) => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SNIFFED_BYTES), 0, SNIFFED_BYTES, 0);
    const start = buffer.subarray(0, bytesRead);
    if (isWthorSize(start, (await file.stat()).size)) return 'wthor';
    // Without its byte order mark and zero bytes, UTF-16 reads as ASCII.
    const text = start
      .toString('latin1')
      .replace(/[^\t\n\r -~]/g, '')
      .replaceAll('\r', '\n');
    const [[line] = ['']] = contentLines(text);
    return looksLikeObf(line) ? 'obf' : looksLikeTranscript(line) ? 'transcript' : undefined;
  });
}

async function formatOf(path: string): Promise<Format> {
  const extension = extname(path).toLowerCase();
  return (
    (await sniffReversiFormat(path)) ?? (extension === '.wtb' ? 'wthor' : extension === '.obf' ? 'obf' : 'transcript')
  );
}

/** Each record's place in the file, and a function that reads it. */
async function recordsOf(path: string, format: string, solve = 0): Promise<Iterable<[string, () => GameRecord]>> {
  if (format === 'wthor') return wthorGames(await readLimited(path, MAX_FILE_BYTES), path);
  const text = await readText(path, MAX_FILE_BYTES);
  return (function* () {
    for (const [line, number] of contentLines(text)) {
      yield [`line ${number}`, () => (format === 'obf' ? parseObf(line, solve) : parseTranscript(line))];
    }
  })();
}

/** Reads files as blocks of rows. The counts are complete once the iteration ends. */
export class ReversiFiles {
  readonly files: ReversiFile[] = [];
  /** Games and lone positions. */
  private records = 0;
  /** Games that stop while moves remain. They are left out. */
  unfinished = 0;

  constructor(
    private readonly paths: string[],
    private readonly options: ReversiReadOptions = {},
  ) {
    pickSettings({ solve: solveSchema }, options, {});
  }

  /** 0 when the files hold only lone positions. */
  get games(): number {
    return this.files.every(({ format }) => format === 'obf') ? 0 : this.records;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<ReversiBlock> {
    const { signal, onProgress, onWarning } = this.options;
    let done = 0;
    for (const path of this.paths) {
      for await (const games of this.gamesOf(path)) {
        const block = packGames(games, this.records);
        this.records += games.length;
        done += block.rows;
        onProgress?.({ task: 'reading', done });
        yield block;
        await setImmediate();
        signal?.throwIfAborted();
      }
    }
    if (done === 0) {
      const cause = this.unfinished ? `all ${this.unfinished} games stop before the end` : 'found no positions';
      throw new IgnError('NO_POSITIONS', `${this.paths.join(', ')}: ${cause}`);
    }
    if (this.unfinished) onWarning?.(`left out ${this.unfinished} games that stop while moves remain`);
  }

  private async *gamesOf(path: string): AsyncGenerator<LabelledPosition[][]> {
    const { skipBad, solve, signal, onWarning } = this.options;
    const format = this.options.format ?? (await formatOf(path));
    const records = await recordsOf(path, format, solve);
    const file = { path, format, sha256: await sha256File(path, signal), skipped: 0 };
    this.files.push(file);
    let firstFault;
    const games = [];
    let due = performance.now() + BLOCK_MS;
    for (const [place, read] of records) {
      try {
        const record = read();
        if (solve !== undefined) relabel(record, solve);
        if (record.positions.length > 0) games.push(record.positions);
        else this.unfinished++;
      } catch (error) {
        if (!(error instanceof IgnError)) throw error;
        firstFault ??= `${place}: ${error.message}`;
        if (!skipBad) throw new IgnError(error.code, `${path}: ${firstFault}`);
        file.skipped++;
      }
      if (performance.now() < due) continue;
      yield games.splice(0);
      due = performance.now() + BLOCK_MS;
    }
    yield games;
    if (firstFault) onWarning?.(`${path}: skipped ${file.skipped} bad records; the first, ${firstFault}`);
  }
}

/** Makes the shards and index of a data set from files. `importData` in `ign-train` adds the manifest. */
export function importReversiData(
  paths: string[],
  folder: string,
  options: ReversiReadOptions = {},
): Promise<{ index: DataSetIndex; files: ReversiFile[] }> {
  const input = new ReversiFiles(paths, options);
  return withFolderLock(folder, async () => {
    const writer = DataSetWriter.create(folder, reversiKind);
    try {
      for await (const block of input) await writer.append(block);
      return { index: await writer.commit({ games: input.games }), files: input.files };
    } catch (error) {
      await writer.discard();
      throw error;
    }
  });
}
