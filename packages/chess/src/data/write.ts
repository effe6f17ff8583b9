import { Readable, pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, writeOutput } from '@ign-train/base/internal';
import { gatherRows } from '@ign-train/core/internal';
import { NO_MOVE } from '../board/types.js';
import { dataThreads } from '../data-threads.js';
import { FORMATS, formatByExtension, formatNamed, type Format } from '../formats/formats.js';
import { CHESS_COLUMNS, NO_RESULT, NO_SCORE, type ChessBlock } from './columns.js';
import { placeholdersIn, withPlaceholders } from './placeholders.js';
import { CENTIPAWNS, noteUnit, UNIT_NOTE, usualUnit, type Unit } from './unit.js';

/** A thread takes as long to start and warm up as this many blocks take to write. */
const BLOCKS_BEFORE_THREADS = 64;

export interface ChessWriteOptions extends TaskOptions {
  /** Follows from the extension unless given. */
  format?: string;
  /** Replace a file that exists, instead of keeping it as `NAME.bak`. */
  force?: boolean;
  /** Write an unknown result as a draw, instead of leaving its position out. */
  assumeDraws?: boolean;
  threads?: number;
}

/** `ChessFiles` is one. Scores are in centipawns unless it has another unit. */
export interface ChessBlocks extends AsyncIterable<ChessBlock> {
  unit?: Unit;
}

interface Selection {
  block: ChessBlock;
  rows: Uint32Array;
}

type Losses = Record<'score' | 'move' | 'result', number>;

function writtenFormat(path: string, name?: string): Format {
  const isWritten = ({ write, encode }: Format): boolean => Boolean(write ?? encode);
  const format = name ? formatNamed(name) : formatByExtension(path);
  if (!format || !isWritten(format)) {
    const written = FORMATS.filter(isWritten).map(({ name }) => name);
    const cause = format ? `${format.name} is only read` : 'the extension names no format';
    throw new IgnError('UNKNOWN_FORMAT', `${path}: ${cause}; the formats that are written are ${written.join(', ')}`);
  }
  if (/\.(bz2|zstd?|xz|zip|tar|tar\.gz|tgz|tbz2?|tzst)$/i.test(path))
    throw new IgnError('UNKNOWN_FORMAT', `${path}: the only compression that is written is .gz`);
  return format;
}

/** Leaves out, and counts, the rows that lack what the format cannot say is unknown. */
function writableRows(block: ChessBlock, { needs }: Format, needsResult: boolean, lost: Losses): Uint32Array {
  const { score, move, flags } = block.columns;
  const needsScore = needs === 'score';
  const needsMove = needs === 'move';
  const rows = new Uint32Array(block.rows);
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    if (needsScore && score[row] === NO_SCORE) lost.score++;
    else if (needsMove && move[row] === NO_MOVE) lost.move++;
    else if (needsResult && flags[row] & NO_RESULT) lost.result++;
    else rows[count++] = row;
  }
  return rows.subarray(0, count);
}

async function* gathered(selections: AsyncIterable<Selection>): AsyncGenerator<ChessBlock> {
  for await (const { block, rows } of selections)
    yield rows.length === block.rows ? block : (gatherRows(CHESS_COLUMNS, block, rows) as ChessBlock);
}

function describeLosses(lost: Losses, format: Format): string {
  const counts = Object.entries(lost).filter(([, count]) => count > 0);
  const lacking = counts.map(([label, count]) => `${count} positions without a ${label}`).join(' and ');
  return `${lacking}, which ${format.name} cannot hold${lost.result > 0 ? ' (--assume-draws writes a draw)' : ''}`;
}

async function* encoded(
  selections: AsyncIterable<Selection>,
  format: Format,
  count?: number,
): AsyncGenerator<Uint8Array> {
  const threads = dataThreads(count);
  let done = 0;
  try {
    yield* threads.inOrder(selections, async ({ block, rows }) =>
      done++ < BLOCKS_BEFORE_THREADS || threads.count === 1
        ? format.encode!(block, rows)
        : threads.next().call('encode', format.name, block, rows),
    );
  } finally {
    await threads.close();
  }
}

/** Writes blocks as one file, through gzip if `path` ends in `.gz`. The file appears only once it is complete. */
export async function writeChessFile(
  path: string,
  blocks: ChessBlocks,
  { format: name, force, assumeDraws, threads, signal, onWarning }: ChessWriteOptions = {},
): Promise<{ format: string; positions: number; dropped: number; scoreUnit: number }> {
  const format = writtenFormat(path, name);
  const lost: Losses = { score: 0, move: 0, result: 0 };
  let positions = 0;
  let unitOnReading: number | undefined;

  async function* writable(): AsyncGenerator<Selection> {
    let placeholders = 0;
    for await (let block of blocks) {
      signal?.throwIfAborted();
      const rows = writableRows(block, format, !assumeDraws, lost);
      if (rows.length === 0) continue;
      if (positions === 0) unitOnReading = usualUnit(format, block);
      if (format.isStockfish) {
        // Stockfish's converter keeps such zeros, and they are safe as long as a reader can still tell them.
        const asInFile = withPlaceholders(block);
        placeholders = placeholdersIn(asInFile, placeholders);
        if (placeholders !== 0) block = asInFile;
      }
      positions += rows.length;
      yield { block, rows };
    }
    if (positions === 0) throw new IgnError('NO_POSITIONS', `${path}: there are only ${describeLosses(lost, format)}`);
  }
  const content = format.write?.(gathered(writable())) ?? encoded(writable(), format, threads);
  // An error in the pipeline reaches writeOutput through the stream that it reads.
  const packed = /\.gz$/i.test(path) ? pipeline(Readable.from(content), createGzip(), () => {}) : content;
  await writeOutput(path, packed, { force, onWarning, companions: [UNIT_NOTE] });

  const { unit = { scoreUnit: CENTIPAWNS } } = blocks;
  const isEvident = unit.scoreUnit === CENTIPAWNS && unitOnReading === CENTIPAWNS && unit.printedUnit === undefined;
  await noteUnit(path, isEvident ? undefined : unit);
  if (!isEvident)
    onWarning?.(`${path}: a pawn is ${unit.scoreUnit} score units; keep ${path}${UNIT_NOTE}, which says so, beside it`);
  const dropped = lost.score + lost.move + lost.result;
  if (dropped > 0) onWarning?.(`${path}: left out ${describeLosses(lost, format)}`);
  return { format: format.name, positions, dropped, scoreUnit: unit.scoreUnit };
}
