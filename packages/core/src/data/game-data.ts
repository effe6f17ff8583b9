// What the data commands need of a game.
import { type TaskOptions, withFolderLock } from '@ign-train/base/internal';
import type { GameTable } from '../sql/table.js';
import type { Block, Layout } from './block.js';
import type { DataSet, ShardDecoder } from './data-set.js';
import type { DataSetIndex, DataSetKind } from './index-file.js';
import { labelSettings, type ReadOptions } from './read-options.js';
import { DataSetWriter } from './writer.js';

export interface ImportedFiles {
  index: DataSetIndex;
  files: { path: string; sha256: string; skipped?: number; forfeits?: number }[];
  /** Where such files come from, if their format says. */
  origin?: string;
}

export interface Inspection {
  positions: number;
  warnings?: string[];
}

export interface Converted {
  format: string;
  positions: number;
  /** Positions that the output's format cannot hold. */
  dropped?: number;
  skipped?: number;
  /** Of the output. */
  scoreUnit?: number;
}

export interface GameData {
  /** As in a data set's index. */
  game: string;
  /** As in a sentence. */
  title: string;
  table: GameTable;
  /** By name, with their extensions. */
  formats: Readonly<Record<string, readonly string[]>>;
  decoders?: Readonly<Record<string, ShardDecoder>>;
  /** Whether content that starts so is about this game, in a format that is read or not. */
  recognises(head: Buffer): boolean;
  /** Writes shards and an index; the caller adds the manifest. */
  importFiles(paths: string[], folder: string, options: ReadOptions & { inPlace?: boolean }): Promise<ImportedFiles>;
  /** Looks at a data set, or at a file by its path. */
  inspect(input: DataSet | string, options: ReadOptions): Promise<Inspection>;
  /** Writes a data set or a file as one file, in the format `to` or else by its extension. */
  convert?(
    input: DataSet | string,
    output: string,
    options: ReadOptions & { to?: string; force?: boolean; assumeDraws?: boolean },
  ): Promise<Converted>;
}

export const whatIsRead = ({ title, formats }: Pick<GameData, 'title' | 'formats'>): string =>
  `For ${title}, the formats are ${Object.keys(formats).join(', ')}`;

/** A data set's blocks in order, with progress. */
export async function* blocksOf<Rows extends Block>(
  dataSet: DataSet,
  { signal, onProgress }: TaskOptions,
): AsyncGenerator<Rows> {
  let done = 0;
  for (const number of dataSet.blocks.keys()) {
    const block = await dataSet.readBlock(number, signal);
    signal?.throwIfAborted();
    onProgress?.({ task: 'reading', done: (done += block.rows), total: dataSet.index.positions });
    yield block as Rows;
  }
}

/** What an import keeps in its index, so that the same import, run again after a kill, need only add the manifest. */
export function importRecord(
  { files, origin }: Omit<ImportedFiles, 'index'>,
  options: ReadOptions & { inPlace?: boolean },
): Record<string, unknown> {
  const { format, scoreUnit, inPlace } = options;
  return {
    files: files.map(({ sha256, skipped, forfeits }) => ({ sha256, skipped, forfeits })),
    origin,
    options: { ...labelSettings(options), format, scoreUnit, inPlace: inPlace || undefined },
  };
}

/** Makes a data set in one go, or leaves none. `fill` returns the number of games, and `details` is asked after it. */
export function writeDataSet<L extends Layout>(
  folder: string,
  kind: DataSetKind<L>,
  fill: (writer: DataSetWriter<L>) => Promise<number>,
  details?: () => DataSetIndex['details'],
): Promise<DataSetIndex> {
  return withFolderLock(folder, async () => {
    const writer = DataSetWriter.create(folder, kind);
    try {
      return await writer.commit({ games: await fill(writer), details: details?.() });
    } catch (error) {
      await writer.discard();
      throw error;
    }
  });
}
