import { Readable, pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { writeOutput } from '@ign-train/base/internal';
import { FORMATS, formatByExtension, formatNamed } from '../formats/formats.js';
import { NO_RESULT, type ChessBlock } from './columns.js';

export interface ChessWriteOptions extends TaskOptions {
  /** Follows from the extension unless given. */
  format?: string;
  /** Replace a file that exists, instead of keeping it as `NAME.bak`. */
  force?: boolean;
}

/** Writes blocks as one file, through gzip if `path` ends in `.gz`. The file appears only once it is complete. */
export async function writeChessFile(
  path: string,
  blocks: AsyncIterable<ChessBlock>,
  { format: name, force, signal, onWarning }: ChessWriteOptions = {},
): Promise<{ format: string; positions: number; dropped: number }> {
  const format = name ? formatNamed(name) : formatByExtension(path);
  if (!format?.write) {
    const written = FORMATS.filter(({ write }) => write).map(({ name }) => name);
    const cause = format ? `${format.name} is only read` : 'the extension names no format';
    throw new IgnError('UNKNOWN_FORMAT', `${path}: ${cause}; the formats that are written are ${written.join(', ')}`);
  }
  if (/\.(bz2|zstd?|xz|zip|tar|tar\.gz|tgz|tbz2?|tzst)$/i.test(path))
    throw new IgnError('UNKNOWN_FORMAT', `${path}: the only compression that is written is .gz`);

  const counts = { rows: 0, noResult: 0, noScore: 0, noMove: 0 };
  async function* counted(): AsyncGenerator<ChessBlock> {
    for await (const block of blocks) {
      signal?.throwIfAborted();
      counts.rows += block.rows;
      for (let row = 0; row < block.rows; row++) if (block.columns.flags[row] & NO_RESULT) counts.noResult++;
      yield block;
    }
    if (counts.noScore + counts.noMove === counts.rows) {
      throw new IgnError(
        'NO_POSITIONS',
        `${path}: ${format!.name} needs a ${counts.noMove ? 'move' : 'score'}, and no position has one`,
      );
    }
  }
  const content = format.write(counted(), (loss) => counts[loss]++);
  // An error in the pipeline reaches writeOutput through the stream that it reads.
  const packed = /\.gz$/i.test(path) ? pipeline(Readable.from(content), createGzip(), () => {}) : content;
  await writeOutput(path, packed, { force, onWarning });

  const dropped = counts.noScore + counts.noMove;
  if (dropped > 0)
    onWarning?.(
      `${path}: left out ${dropped} positions without a ${counts.noMove ? 'move' : 'score'}, which ${format.name} cannot hold`,
    );
  if (counts.noResult > 0)
    onWarning?.(`${path}: ${counts.noResult} positions have no result, which ${format.name} can only write as a draw`);
  return { format: format.name, positions: counts.rows - dropped, dropped };
}
