import { realpath } from 'node:fs/promises';
import { relative } from 'node:path';
import { IgnError } from '@ign-train/base';
import { withFolderLock } from '@ign-train/base/internal';
import { DataSetWriter, type BlockEntry, type DataSetIndex } from '@ign-train/core';
import { chessKind, type ChessLayout } from './columns.js';
import { inPlaceBlockRows } from './in-place.js';
import { ChessFiles, type ChessReadOptions, type FileSummary } from './read.js';

export interface ChessImportOptions extends ChessReadOptions {
  /** Index and hash .binpack and viriformat files where they lie, instead of copying them into Arrow shards. */
  inPlace?: boolean;
}

async function indexInPlace(
  input: ChessFiles,
  paths: string[],
  writer: DataSetWriter<ChessLayout>,
  whiteResults = false,
): Promise<void> {
  const entries = paths.map((): BlockEntry[] => []);
  for await (const { block, span } of input.pieces(inPlaceBlockRows)) {
    const current = input.files.length;
    if (!span) {
      throw new IgnError(
        'NOT_IN_PLACE',
        `${paths[current]}: only uncompressed .binpack and viriformat files can be imported in place`,
      );
    }
    entries[current].push({
      rows: block.rows,
      ...span,
      game: block.columns.game[0],
      ...(whiteResults && { whiteResults: 1 }),
    });
  }
  for (const [number, { path, format, sha256, bytes, positions }] of input.files.entries()) {
    const file = relative(await realpath(writer.folder), await realpath(path)).replaceAll('\\', '/');
    await writer.addShard({ file, sha256, bytes, rows: positions, format, external: true, blocks: entries[number] });
  }
}

/** Makes the shards and index of a data set from files. `importData` in `ign-train` adds the manifest. */
export function importChessData(
  paths: string[],
  folder: string,
  options: ChessImportOptions = {},
): Promise<{ index: DataSetIndex; files: FileSummary[] }> {
  return withFolderLock(folder, async () => {
    const input = new ChessFiles(paths, options);
    const writer = DataSetWriter.create(folder, chessKind(options.scoreUnit));
    try {
      if (options.inPlace) await indexInPlace(input, paths, writer, options.whiteResults);
      else for await (const block of input) await writer.append(block);
      return { index: await writer.commit({ games: input.games }), files: input.files };
    } catch (error) {
      await writer.discard();
      throw error;
    }
  });
}
