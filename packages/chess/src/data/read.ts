import { stat } from 'node:fs/promises';
import { IgnError, toIgnError } from '@ign-train/base';
import { DataFile, Findings, type ReadOptions } from '@ign-train/core/internal';
import { Reading, type Span, type Views } from '../formats/format.js';
import { chessRecogniser, type Format } from '../formats/formats.js';
import { FORFEITS } from '../formats/pgn.js';
import { turnBlacksLabels, type ChessBlock, type Turned } from './columns.js';
import { GameFinder, gamesIfAny } from './games.js';
import { LabelCheck } from './label-check.js';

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

export interface Piece {
  block: ChessBlock;
  format: Format;
  /** Where the block lies in an uncompressed file, if it decodes on its own. */
  span?: Span;
  /** Which of Black's labels were negated after decoding. */
  turned?: Turned;
}

function viewsOf({ whiteScores, moverScores, whiteResults, moverResults }: ChessReadOptions): Views {
  const view = (labels: string, white?: boolean, mover?: boolean): Views['scores'] => {
    if (white && mover) throw new IgnError('BAD_ARGUMENT', `give --white-${labels} or --mover-${labels}, not both`);
    return white ? 'white' : mover ? 'mover' : undefined;
  };
  return { scores: view('scores', whiteScores, moverScores), results: view('results', whiteResults, moverResults) };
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
    const { signal, onProgress } = this.options;
    let total = 0;
    for (const path of this.paths)
      total += (await stat(path).catch((error) => Promise.reject(toIgnError(error, path)))).size;
    let done = 0;
    for (const path of this.paths) {
      const file = await DataFile.open(path, this.options);
      try {
        for await (const [piece, bytesUsed] of this.readFile(file, blockRows?.(total))) {
          signal?.throwIfAborted();
          onProgress?.({
            task: 'reading',
            unit: 'bytes',
            done: done + bytesUsed,
            total: total || undefined,
            figures: { positions: this.positions },
          });
          if (piece.block.rows > 0) yield piece;
        }
        done += file.bytesRead;
      } finally {
        await file.close();
      }
    }
    if (this.positions === 0) throw new IgnError('NO_POSITIONS', `${this.paths.join(', ')}: there are no positions`);
  }

  /** Each piece with how far into the file it is. The file itself is read ahead. */
  private async *readFile(file: DataFile, blockRows?: number): AsyncGenerator<[Piece, number]> {
    const { path } = file;
    const { skipBad = false, scoreUnit = 100, onWarning } = this.options;
    const findings = new Findings(path, skipBad);
    const check = new LabelCheck(scoreUnit);
    const asked = viewsOf(this.options);
    const read: Views = {};
    const formats = new Set<string>();
    const before = this.positions;
    for await (const [input, format] of file.contents(chessRecogniser(this.options.format))) {
      const reading = new Reading(input, findings, asked, blockRows);
      for await (const piece of this.readContent(reading, format)) {
        check.add(piece.block);
        yield [piece, input.origin.packed ? file.bytesRead - 1 : input.offset];
      }
      Object.assign(read, format.views, reading.views);
      formats.add(format.name);
    }

    const positions = this.positions - before;
    if (positions === 0 && this.paths.length > 1) findings.warn('there are no positions');
    for (const warning of check.warnings(asked, read)) findings.warn(warning);
    for (const warning of findings.warnings()) onWarning?.(warning);
    const [sha256, { skipped }, forfeits] = [await file.sha256(), findings, findings.countOf(FORFEITS)];
    const format = [...formats].join('+');
    this.files.push({
      path,
      format,
      sha256,
      bytes: file.bytesRead,
      positions,
      skipped,
      ...(forfeits > 0 && { forfeits }),
    });
  }

  private async *readContent(reading: Reading, format: Format): AsyncGenerator<Piece> {
    const { input, out, asked, findings } = reading;
    const differs = (labels: keyof Views): boolean =>
      Boolean(asked[labels] && format.views?.[labels] && asked[labels] !== format.views[labels]);
    const turned = { scores: differs('scores'), results: differs('results') };
    if (format.sideless && (asked.scores || asked.results))
      findings.warn(`${format.name} does not say who is to move, so options about the labels' side have no effect`);
    const finder = new GameFinder();
    const take = (span?: Span): Piece => {
      const block = out.take();
      turnBlacksLabels(block, turned);
      this.gamesSeen = format.marksGames ? reading.games : finder.number(block, this.gamesSeen);
      this.positions += block.rows;
      return { block, format, span: input.origin.packed ? undefined : span, turned };
    };

    reading.games = this.gamesSeen;
    for await (const span of findings.within(input, format.read(reading))) yield take(span);
    yield take();
  }
}
