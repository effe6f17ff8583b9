// The games that the data commands know, and which of them a file or a data set holds.
import { extname } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { didYouMean, type OptionsOf } from '@ign-train/base/internal';
import { DataSet, type DataSetIndex, type GameTable, type ShardDecoder } from '@ign-train/core';
import type { readOptions } from '../options/data.js';
import { chessData } from './chess.js';
import { reversiData } from './reversi.js';

export interface ReadOptions extends OptionsOf<typeof readOptions>, TaskOptions {}

export interface ImportedFiles {
  index: DataSetIndex;
  files: { path: string; sha256: string; skipped?: number }[];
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
}

export interface GameData {
  /** As in a data set's index. */
  game: string;
  table: GameTable;
  /** By name, with their extensions. */
  formats: Readonly<Record<string, readonly string[]>>;
  decoders?: Readonly<Record<string, ShardDecoder>>;
  /** Whether a file whose extension no game lists is this game's. */
  recognises?(path: string): Promise<boolean>;
  /** Writes shards and an index; the caller adds the manifest. */
  importFiles(paths: string[], folder: string, options: ReadOptions & { inPlace?: boolean }): Promise<ImportedFiles>;
  /** Looks at a data set, or at a file by its path. */
  inspect(input: DataSet | string, options: ReadOptions): Promise<Inspection>;
  /** Writes a data set or a file as one file, in the format `to` or else by its extension. */
  convert?(input: DataSet | string, output: string, options: ReadOptions & { to?: string }): Promise<Converted>;
}

/** The first takes any file that no other claims. */
const games: GameData[] = [chessData, reversiData];

export const formats = Object.fromEntries(games.flatMap((game) => Object.entries(game.formats)));

export const extensionOf = (path: string): string => extname(path.toLowerCase().replace(/\.(gz|bz2)$/, ''));

export function checkFormat(format: string | undefined, more: string[] = []): void {
  const names = [...Object.keys(formats), ...more];
  if (format === undefined || names.includes(format)) return;
  throw new IgnError(
    'UNKNOWN_FORMAT',
    `there is no format "${format}"${didYouMean(format, names)}; there are ${names.join(', ')}`,
  );
}

async function gameOfFile(path: string, format?: string): Promise<GameData> {
  checkFormat(format);
  if (format) return games.find((game) => Object.hasOwn(game.formats, format))!;
  const listing = games.filter((game) => Object.values(game.formats).flat().includes(extensionOf(path)));
  if (listing.length === 1 && extensionOf(path) !== '.txt') return listing[0];
  for (const game of games) if (await game.recognises?.(path)) return game;
  return games[0];
}

export async function gameOfFiles(paths: string[], format?: string): Promise<GameData> {
  const first = await gameOfFile(paths[0], format);
  for (const path of paths.slice(1)) {
    const { game } = await gameOfFile(path, format);
    if (game !== first.game)
      throw new IgnError('WRONG_GAME', `${paths[0]} holds ${first.game}, but ${path} holds ${game}`);
  }
  return first;
}

export function gameOf({ folder, index }: DataSet): GameData {
  const found = games.find(({ game }) => game === index.game);
  if (found) return found;
  throw new IgnError('WRONG_GAME', `${folder}: this data set holds "${index.game}", which needs a newer ign-train`);
}

export const decoders: Record<string, ShardDecoder> = Object.assign({}, ...games.map((game) => game.decoders));

/** Opens a data set of any game, wherever its shards lie. */
export function openDataSet(folder: string): Promise<DataSet> {
  return DataSet.open(folder, decoders);
}
