import { stat } from 'node:fs/promises';
import { IgnError } from '@ign-train/base';
import { toIgnError } from '@ign-train/base/internal';
import { DataFile, Findings, type ReadOptions } from '@ign-train/core/internal';
import { dataThreads } from '../data-threads.js';
import { Reading, type Span } from '../formats/format.js';
import { chessRecogniser, type Format } from '../formats/formats.js';
import { FORFEITS } from '../formats/pgn.js';
import type { ChessBlock } from './columns.js';
import { askedIn, FileLabels, type Corrections } from './file-labels.js';
import { GameFinder, gamesIfAny } from './games.js';
import { partsOf, type DataThreads, type Part } from './parts.js';
import { notedUnit, type Unit } from './unit.js';

export type ChessReadOptions = Omit<ReadOptions, 'solve'>;

export interface FileSummary {
  path: string;
  /** For an archive, those of its files, with `+` between. */
  format: string;
  sha256: string;
  bytes: number;
  positions: number;
  /** Bad records. In .binpack, viriformat and PGN, one stands for a whole chain or game, or a damaged stretch. */
  skipped: number;
  /** Games of a PGN file whose result was left unknown, because it did not come from play. */
  forfeits?: number;
}

export interface Piece extends Corrections {
  block: ChessBlock;
  /** Where the block lies in an uncompressed file, if it decodes on its own. */
  span?: Span;
}

/** Reads files of chess data in turn, as one stream of blocks. The counts are final once the stream has ended. */
export class ChessFiles {
  readonly files: FileSummary[] = [];
  positions = 0;
  /** Known once there is a block. */
  unit?: Unit;
  private gamesSeen = 0;

  constructor(
    private readonly paths: string[],
    private readonly options: ChessReadOptions = {},
  ) {}

  /** 0 when the positions do not come as games. */
  get games(): number {
    return gamesIfAny(this.gamesSeen, this.positions);
  }

  get skipped(): number {
    return this.files.reduce((sum, { skipped }) => sum + skipped, 0);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<ChessBlock> {
    for await (const { block } of this.pieces()) yield block;
  }

  /** `blockRows` chooses the size of blocks from the bytes that there are to read. */
  async *pieces(blockRows?: (bytes: number) => number): AsyncGenerator<Piece> {
    const { signal, onProgress } = this.options;
    let total = 0;
    for (const path of this.paths)
      total += (await stat(path).catch((error) => Promise.reject(toIgnError(error, path)))).size;
    let done = 0;
    for (const path of this.paths) {
      const file = await DataFile.open(path, this.options);
      const threads = dataThreads(this.options.threads);
      try {
        for await (const [piece, bytesUsed] of this.readFile(file, threads, blockRows?.(total))) {
          signal?.throwIfAborted();
          onProgress?.({
            task: 'reading',
            unit: 'bytes',
            done: done + bytesUsed,
            total: total || undefined,
            figures: { positions: this.positions },
          });
          yield piece;
        }
        done += file.bytesRead;
      } finally {
        await threads.close();
        await file.close();
      }
    }
    if (this.positions === 0) throw new IgnError('NO_POSITIONS', `${this.paths.join(', ')}: there are no positions`);
  }

  /** Each piece with how far into the file it is. The file itself is read ahead. */
  private async *readFile(file: DataFile, threads: DataThreads, blockRows?: number): AsyncGenerator<[Piece, number]> {
    const { path } = file;
    const { options } = this;
    const { skipBad = false, scoreUnit, signal, onWarning } = options;
    const findings = new Findings(path, skipBad);
    const asked = askedIn(options);
    const labels = new FileLabels(
      findings,
      options,
      asked,
      scoreUnit ? { scoreUnit } : await notedUnit(path),
      this.unit,
    );
    const formats = new Set<string>();
    const before = this.positions;
    for await (const [input, format] of file.contents(chessRecogniser(options.format))) {
      const { packed, path: name } = input.origin;
      const finder = new GameFinder();
      formats.add(format.name);
      if (format.sideless && (asked.scores || asked.results))
        findings.warn(`${format.name} does not say who is to move, so options about the labels' side have no effect`);
      for await (const part of partsOf(new Reading(input, findings, asked, blockRows), format, threads)) {
        const { block, span } = part;
        signal?.throwIfAborted();
        if (block.rows === 0) continue;
        this.numberGames(part, format, finder);
        const corrections = labels.add(name, format, part);
        this.unit ??= labels.unit;
        this.positions += block.rows;
        yield [{ ...corrections, block, span: packed ? undefined : span }, packed ? file.bytesRead - 1 : input.offset];
      }
    }
    labels.finish();

    const positions = this.positions - before;
    if (positions === 0 && this.paths.length > 1) findings.warn('there are no positions');
    for (const warning of findings.warnings()) onWarning?.(warning);
    const forfeits = findings.countOf(FORFEITS);
    this.files.push({
      path,
      format: [...formats].join('+'),
      sha256: await file.sha256(),
      bytes: file.bytesRead,
      positions,
      skipped: findings.skipped,
      ...(forfeits > 0 && { forfeits }),
    });
  }

  private numberGames({ block, games }: Part, format: Format, finder: GameFinder): void {
    const first = this.gamesSeen;
    if (format.marksGames) for (let row = 0; row < block.rows; row++) block.columns.game[row] += first;
    this.gamesSeen = format.marksGames ? first + games : finder.number(block, first);
  }
}
