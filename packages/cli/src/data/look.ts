import { type TaskOptions, settle, type OptionsOf } from '@ign-train/base/internal';
import { queryDataSet, type QueryResult, type Inspection, type ReadOptions } from '@ign-train/core/internal';
import { inspectOptions, queryOptions } from '../options/data.js';
import { gameOf, gameOfFiles, openDataSet } from './games.js';
import { isFolder, refuseFileOptions, withDataSet } from './paths.js';

/** Counts, distributions and warnings for a data set or a file. The fields after `positions` depend on the game. */
export async function inspectData(path: string, given: ReadOptions = {}): Promise<Inspection & { game: string }> {
  const options = await settle(inspectOptions, { ...given, input: path });
  if (isFolder(path)) refuseFileOptions(path, options);
  const dataSet = isFolder(path) ? await openDataSet(path) : undefined;
  const game = dataSet ? gameOf(dataSet) : await gameOfFiles([path], options.format);
  const { positions, ...rest } = await game.inspect(dataSet ?? path, options);
  for (const warning of rest.warnings ?? []) options.onWarning?.(`${path}: ${warning}`);
  return { game: game.game, positions, ...rest };
}

/** Runs one SELECT statement over a data set or a file, as the table `positions`. */
export async function queryData(
  path: string,
  sql: string,
  given: OptionsOf<typeof queryOptions, 'input' | 'sql'> & TaskOptions = {},
): Promise<QueryResult> {
  const options = await settle(queryOptions, { ...given, input: path, sql });
  return withDataSet(path, options, (dataSet) => queryDataSet(dataSet, gameOf(dataSet).table, sql, options));
}
