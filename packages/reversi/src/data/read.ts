import { setImmediate } from 'node:timers/promises';
import { IgnError, type TaskOptions } from '@ign-train/base';
import type { DataSetIndex } from '@ign-train/core';
import { DataFile, Findings, writeDataSet } from '@ign-train/core/internal';
import { pickSettings } from '@ign-train/play/internal';
import { solveSchema } from '../settings.js';
import { reversiCodec } from './codec.js';
import { readRecords } from './formats.js';
import { positionsOf, type GameRecord } from './games.js';
import { packGames, reversiKind, type LabelledPosition, type ReversiBlock } from './layout.js';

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
  /** For an archive, those of its files, with `+` between. */
  format: string;
  sha256: string;
  /** Bad records. */
  skipped: number;
}

/** Reads files as blocks of rows. The counts are complete once the iteration ends. */
export class ReversiFiles {
  readonly files: ReversiFile[] = [];
  /** Games and lone positions. */
  private records = 0;
  private hasGames = false;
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
    return this.hasGames ? this.records : 0;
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
    const { skipBad = false, solve, onWarning } = this.options;
    const findings = new Findings(path, skipBad);
    const formats = new Set<string>();
    const label = (record: GameRecord, format: string): LabelledPosition[] => {
      formats.add(format);
      this.hasGames ||= record.moves !== undefined;
      return positionsOf(record, solve);
    };
    const file = await DataFile.open(path, this.options);
    try {
      const games = [];
      let due = performance.now() + BLOCK_MS;
      for await (const positions of readRecords(file, findings, label, this.options.format)) {
        if (positions.length > 0) games.push(positions);
        else this.unfinished++;
        if (performance.now() < due) continue;
        yield games.splice(0);
        due = performance.now() + BLOCK_MS;
      }
      yield games;
      this.files.push({ path, format: [...formats].join('+'), sha256: await file.sha256(), skipped: findings.skipped });
    } finally {
      await file.close();
    }
    for (const warning of findings.warnings()) onWarning?.(warning);
  }
}

/** Makes the shards and index of a data set from files. `importData` in `ign-train` adds the manifest. */
export async function importReversiData(
  paths: string[],
  folder: string,
  options: ReversiReadOptions = {},
): Promise<{ index: DataSetIndex; files: ReversiFile[] }> {
  const input = new ReversiFiles(paths, options);
  const index = await writeDataSet(folder, { ...reversiKind, codec: reversiCodec }, async (writer) => {
    for await (const block of input) await writer.append(block);
    return input.games;
  });
  return { index, files: input.files };
}
