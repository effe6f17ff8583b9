import { stat } from 'node:fs/promises';
import { IgnError, toIgnError, type TaskOptions } from '@ign-train/base';
import { Reading, type Span } from '../formats/format.js';
import { detectFormat, formatNamed, type Format } from '../formats/formats.js';
import { Input } from '../formats/input.js';
import { correctWhiteResults, type ChessBlock } from './columns.js';
import { GameFinder, gamesIfAny } from './games.js';
import { ViewCheck } from './view-check.js';

export interface ChessReadOptions extends TaskOptions {
  /** Recognised from content and extension unless given. */
  format?: string;
  /** Skip and count bad records, instead of stopping at the first. */
  skipBad?: boolean;
  /** The files give results from White's side, as those of Igel 3.3.0 and 3.4.0 do. */
  whiteResults?: boolean;
  /** Score units in a pawn; 100 unless given. */
  scoreUnit?: number;
}

export interface FileSummary {
  path: string;
  format: string;
  sha256: string;
  bytes: number;
  positions: number;
  /** Bad records. In .binpack, viriformat and PGN, one stands for a whole chain or game, or a damaged stretch. */
  skipped: number;
}

export interface Piece {
  block: ChessBlock;
  format: Format;
  /** Where the block lies in an uncompressed file, if it decodes on its own. */
  span?: Span;
}

/** Reads files of chess data in turn, as one stream of blocks. The counts are final once the stream has ended. */
export class ChessFiles {
  readonly files: FileSummary[] = [];
  positions = 0;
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
    const { signal, onProgress, skipBad } = this.options;
    let total = 0;
    for (const path of this.paths)
      total += (await stat(path).catch((error) => Promise.reject(toIgnError(error, path)))).size;
    let done = 0;
    for (const path of this.paths) {
      const input = await Input.open(path);
      try {
        const reading = new Reading(input, skipBad);
        if (blockRows) reading.blockRows = blockRows(total);
        for await (const piece of this.readFile(reading)) {
          signal?.throwIfAborted();
          const read = done + Math.min(input.fileBytes, input.compressed ? Infinity : input.offset);
          onProgress?.({
            task: 'reading',
            unit: 'bytes',
            done: read,
            total: total || undefined,
            figures: { positions: this.positions },
          });
          if (piece.block.rows > 0) yield piece;
        }
        done += input.fileBytes;
      } catch (error) {
        if (!(error instanceof IgnError) || error.code !== 'BAD_RECORD') throw error;
        throw new IgnError(error.code, `${error.message} (--skip-bad skips and counts bad records)`);
      } finally {
        await input.close();
      }
    }
    if (this.positions === 0) throw new IgnError('NO_POSITIONS', `${this.paths.join(', ')}: there are no positions`);
  }

  private async *readFile(reading: Reading): AsyncGenerator<Piece> {
    const { input, out } = reading;
    const { whiteResults, scoreUnit = 100, onWarning } = this.options;
    const format = this.options.format ? formatNamed(this.options.format) : await detectFormat(input);
    const finder = new GameFinder();
    const check = new ViewCheck(scoreUnit);
    const before = this.positions;
    const take = (span?: Span): Piece => {
      const block = out.take();
      if (whiteResults) correctWhiteResults(block);
      this.gamesSeen = format.marksGames ? reading.games : finder.number(block, this.gamesSeen);
      this.positions += block.rows;
      check.add(block);
      return { block, format, span: input.compressed ? undefined : span };
    };

    reading.games = this.gamesSeen;
    for await (const span of format.read(reading)) yield take(span);
    yield take();
    if (input.damage && reading.skipped === 0) reading.bad(input, input.damage);

    const { skipped, firstProblem, warnings } = reading;
    const positions = this.positions - before;
    if (skipped > 0)
      warnings.add(`skipped ${skipped} bad record${skipped > 1 ? 's' : ''}; the first is at ${firstProblem}`);
    if (positions === 0 && this.paths.length > 1) warnings.add('there are no positions');
    const finding = check.finding();
    if (finding)
      warnings.add(whiteResults ? 'with --white-results, the results look wrong; this file does not need it' : finding);
    for (const warning of warnings) onWarning?.(`${input.path}: ${warning}`);
    const sha256 = await input.sha256();
    this.files.push({ path: input.path, format: format.name, sha256, bytes: input.fileBytes, positions, skipped });
  }
}
