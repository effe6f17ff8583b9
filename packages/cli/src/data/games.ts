// Which game a file or a data set holds.
import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';
import { DataSet } from '@ign-train/core';
import { type ShardDecoder, gameAmong, type GameData } from '@ign-train/core/internal';
import * as toolkit from '../games.js';

const games = toolkit.games.map(({ data }) => data);

export const formats = Object.fromEntries(games.flatMap((game) => Object.entries(game.formats)));

export function checkFormat(format: string | undefined, more: string[] = []): void {
  const names = [...Object.keys(formats), ...more];
  if (format === undefined || names.includes(format)) return;
  throw new IgnError(
    'UNKNOWN_FORMAT',
    `there is no format "${format}"${didYouMean(format, names)}; there are ${names.join(', ')}`,
  );
}

export function gameOfFiles(paths: string[], format?: string): Promise<GameData> {
  checkFormat(format);
  return gameAmong(games, paths, format);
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
