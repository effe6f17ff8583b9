import { setImmediate } from 'node:timers/promises';
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import {
  type DataSetIndex,
  type DataSetWriter,
  DataFile,
  Findings,
  importRecord,
  LabelGate,
  writeDataSet,
  type ReadOptions,
} from '@ign-train/core/internal';
import { pickSettings } from '@ign-train/play/internal';
import { WHITE } from '../board/board.js';
import { solveThreads } from '../solve-threads.js';
import { solveSchema } from '../settings.js';
import { reversiCodec } from './codec.js';
import { originOfFormats, readRecords } from './formats.js';
import { positionsOf, type GameRecord } from './games.js';
import { packGames, reversiKind, type ReversiBlock, type reversiColumns } from './layout.js';
import { SolveService, type ImportedGame } from './solve.js';
import { ReversiWitness } from './witness.js';

const BLOCK_RECORDS = 256;
/** From this many empty squares on, solving is worth a thread. Each further one makes it over twice as slow. */
const SLOW_EMPTIES = 9;

export type ReversiReadOptions = TaskOptions &
  Pick<ReadOptions, 'format' | 'skipBad' | 'solve' | 'threads' | 'blackScores' | 'moverScores' | 'scoreUnit'>;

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

  get origin(): string | undefined {
    return originOfFormats(this.files.map(({ format }) => format));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<ReversiBlock> {
    const { signal, onProgress, onWarning } = this.options;
    let done = 0;
    for (const path of this.paths) {
      for await (const block of this.blocksOf(path)) {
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

  /** Lone positions pass the gate. A game's labels are the board's own. */
  private async *blocksOf(path: string): AsyncGenerator<ReversiBlock> {
    const { solve, blackScores, moverScores, scoreUnit, signal, onWarning } = this.options;
    const witness = new ReversiWitness();
    const gate = new LabelGate(witness, { unit: 1, unitBasis: scoreUnit ? 'flag' : 'convention', onWarning });
    const scores = { isMovers: !blackScores, basis: blackScores || moverScores ? 'flag' : 'convention' } as const;
    const threads = solveThreads(this.options.threads);
    const stop = (): void => void threads.close();
    async function solved(games: ImportedGame[]): Promise<ImportedGame[]> {
      signal?.throwIfAborted();
      if (solve === undefined) return games;
      return solve < SLOW_EMPTIES ? new SolveService().solve(games, solve) : threads.next().call('solve', games, solve);
    }
    signal?.addEventListener('abort', stop);
    try {
      for await (const games of threads.inOrder(this.gamesOf(path, witness), solved)) {
        const block = packGames(
          games.map(({ positions }) => positions),
          this.records,
        );
        this.records += games.length;
        if (games.every(({ isLone }) => isLone)) gate.add({ name: path, scores }, block);
        yield block;
      }
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', stop);
      await threads.close();
    }
    gate.check();
  }

  /** In discs, and from the mover's side. */
  private asMovers(record: GameRecord): GameRecord {
    const { blackScores, scoreUnit = 1 } = this.options;
    const { start } = record;
    const isTurned = blackScores && start.side === WHITE;
    const label = isTurned ? (record.lowest ?? record.label) : record.label;
    if (!label) return record;
    const score = (isTurned ? 0 - label.score : label.score) / scoreUnit;
    return { start, label: { ...label, score } };
  }

  private async *gamesOf(path: string, witness: ReversiWitness): AsyncGenerator<ImportedGame[]> {
    const { skipBad = false, solve = 0, onWarning } = this.options;
    const findings = new Findings(path, skipBad);
    const formats = new Set<string>();
    let areEstimates = false;
    const gameOf = (written: GameRecord, format: string): ImportedGame => {
      const record = this.asMovers(written);
      formats.add(format);
      this.hasGames ||= record.moves !== undefined;
      const positions = positionsOf(record, solve);
      areEstimates ||= witness.refutes(record);
      return { positions, known: record.known, isLone: record.moves === undefined };
    };
    function settled(games: ImportedGame[]): ImportedGame[][] {
      if (areEstimates) for (const { positions, isLone } of games) if (isLone) positions[0].exact = false;
      const size = Math.max(1, BLOCK_RECORDS >> Math.max(0, solve - SLOW_EMPTIES));
      return Array.from({ length: Math.ceil(games.length / size) }, (_, n) => games.slice(n * size, (n + 1) * size));
    }
    const file = await DataFile.open(path, this.options);
    try {
      const games = [];
      for await (const game of readRecords(file, findings, gameOf, this.options.format)) {
        if (game.positions.length === 0) this.unfinished++;
        else if (games.push(game) === BLOCK_RECORDS) yield* settled(games.splice(0));
      }
      yield* settled(games);
      this.files.push({ path, format: [...formats].join('+'), sha256: await file.sha256(), skipped: findings.skipped });
    } finally {
      await file.close();
    }
    if (areEstimates) findings.warn("its values are not all the solver's, so they count as estimates");
    for (const warning of findings.warnings()) onWarning?.(warning);
  }
}

/** Makes the shards and index of a data set from files. `importData` in `ign-train` adds the manifest. */
export async function importReversiData(
  paths: string[],
  folder: string,
  options: ReversiReadOptions = {},
): Promise<{ index: DataSetIndex; files: ReversiFile[]; origin?: string }> {
  const input = new ReversiFiles(paths, options);
  async function fill(writer: DataSetWriter<typeof reversiColumns>): Promise<number> {
    for await (const block of input) await writer.append(block);
    return input.games;
  }
  const kind = { ...reversiKind, codec: reversiCodec };
  const index = await writeDataSet(folder, kind, fill, () => ({ imported: importRecord(input, options) }));
  return { index, files: input.files, origin: input.origin };
}
