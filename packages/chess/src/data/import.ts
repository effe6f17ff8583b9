import { realpath } from 'node:fs/promises';
import { relative } from 'node:path';
import { IgnError } from '@ign-train/base';
import {
  type BlockEntry,
  type DataSetIndex,
  type DataSetWriter,
  importRecord,
  writeDataSet,
} from '@ign-train/core/internal';
import { chessCodec } from '../stored/codec.js';
import { chessKind, type ChessLayout } from './columns.js';
import { inPlaceBlockRows } from './in-place.js';
import { ChessFiles, type ChessReadOptions, type FileSummary, type Piece } from './read.js';

export interface ChessImportOptions extends ChessReadOptions {
  /** Index and hash .binpack and viriformat files where they lie, instead of copying them. */
  inPlace?: boolean;
}

async function indexInPlace(
  input: ChessFiles,
  pieces: AsyncIterable<Piece>,
  paths: string[],
  writer: DataSetWriter<ChessLayout>,
): Promise<void> {
  const entries = paths.map((): BlockEntry[] => []);
  for await (const { block, span, turned, placeholders } of pieces) {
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
      ...(turned.results && { whiteResults: 1 }),
      ...(turned.scores && { whiteScores: 1 }),
      ...(placeholders > 0 && { placeholders }),
    });
  }
  for (const [number, { path, format, sha256, bytes, positions }] of input.files.entries()) {
    const file = relative(await realpath(writer.folder), await realpath(path)).replaceAll('\\', '/');
    await writer.addShard({ file, sha256, bytes, rows: positions, format, external: true, blocks: entries[number] });
  }
}

/** Makes the shards and index of a data set from files. `importData` in `ign-train` adds the manifest. */
export async function importChessData(
  paths: string[],
  folder: string,
  options: ChessImportOptions = {},
): Promise<{ index: DataSetIndex; files: FileSummary[] }> {
  const input = new ChessFiles(paths, options);
  const rest = input.pieces(options.inPlace ? inPlaceBlockRows : undefined);
  try {
    // The first rows show the unit.
    const first: Piece = (await rest.next()).value;
    const pieces = (async function* () {
      yield first;
      yield* rest;
    })();
    async function fill(writer: DataSetWriter<ChessLayout>): Promise<number> {
      if (options.inPlace) await indexInPlace(input, pieces, paths, writer);
      else for await (const { block } of pieces) await writer.append(block);
      return input.games;
    }
    const kind = { ...chessKind(), ...input.unit, codec: chessCodec };
    const index = await writeDataSet(folder, kind, fill, () => ({ imported: importRecord(input, options) }));
    return { index, files: input.files };
  } finally {
    await rest.return(undefined);
  }
}
