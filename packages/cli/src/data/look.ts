import { queryDataSet, type QueryResult } from '@ign-train/core';
import { gameOf, gameOfFiles, openDataSet, type Inspection, type ReadOptions } from './games.js';
import { isFolder, refuseFileOptions, withDataSet } from './paths.js';

/** Counts, distributions and warnings for a data set or a file. The fields after `positions` depend on the game. */
export async function inspectData(path: string, options: ReadOptions = {}): Promise<Inspection & { game: string }> {
  if (isFolder(path)) refuseFileOptions(path, options);
  const dataSet = isFolder(path) ? await openDataSet(path) : undefined;
  const game = dataSet ? gameOf(dataSet) : await gameOfFiles([path], options.format);
  const { positions, ...rest } = await game.inspect(dataSet ?? path, options);
  for (const warning of rest.warnings ?? []) options.onWarning?.(`${path}: ${warning}`);
  return { game: game.game, positions, ...rest };
}

/** Runs one SELECT statement over a data set or a file, as the table `positions`. */
export function queryData(path: string, sql: string, options: ReadOptions = {}): Promise<QueryResult> {
  return withDataSet(path, options, (dataSet) => queryDataSet(dataSet, gameOf(dataSet).table, sql, options));
}
