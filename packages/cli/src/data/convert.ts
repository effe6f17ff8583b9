import { existsSync, realpathSync } from 'node:fs';
import { IgnError } from '@ign-train/base';
import { writeParquet } from '@ign-train/core';
import type { Signing } from '@ign-train/provenance';
import {
  checkFormat,
  extensionOf,
  formats,
  gameOf,
  gameOfFiles,
  openDataSet,
  type Converted,
  type ReadOptions,
} from './games.js';
import { importData } from './import.js';
import { isFolder, refuseFileOptions, withDataSet } from './paths.js';

export interface ConvertOptions extends Omit<ReadOptions, 'format'>, Signing {
  /** The input's format; recognised from its content and extension unless given. */
  from?: string;
  /** The output's format, `parquet` or `data-set`; by its extension unless given. A path without one is a data set. */
  to?: string;
}

export const OTHER_OUTPUTS = ['parquet', 'data-set'];

/** The dots of a name such as `igel-2.6.0` start no extension. */
const isFolderName = (path: string): boolean =>
  existsSync(path) ? isFolder(path) : !/^\.[a-z]+$/.test(extensionOf(path)) || /[\\/]$/.test(path);

/** Which side a bare `--format` is about: the output, unless the output's name says something else and the input's does not. */
export function sideOfFormat(input: string, output: string, format: string): 'from' | 'to' {
  checkFormat(format, OTHER_OUTPUTS);
  const fits = (path: string): boolean => formats[format].includes(extensionOf(path));
  const isNamed = (path: string): boolean => [...Object.values(formats).flat(), '.parquet'].includes(extensionOf(path));
  if (OTHER_OUTPUTS.includes(format) || isFolder(input) || fits(output)) return 'to';
  return (isNamed(output) || isFolderName(output)) && (fits(input) || !isNamed(input)) ? 'from' : 'to';
}

/** Converts a file or a data set to a file or a data set. A data set that is made from one keeps its lineage. */
export async function convertData(
  input: string,
  output: string,
  { from, to, ...rest }: ConvertOptions = {},
): Promise<Converted> {
  checkFormat(from);
  checkFormat(to, OTHER_OUTPUTS);
  const options = { ...rest, format: from };
  const fromFolder = isFolder(input);
  if (existsSync(output) && realpathSync(output) === realpathSync(input)) {
    throw new IgnError('BAD_ARGUMENT', `${output}: the output would replace the input`);
  }
  to ??= isFolderName(output) ? 'data-set' : /\.parquet$/i.test(output) ? 'parquet' : undefined;
  if (to === 'data-set') return { format: to, ...(await importData([input], output, options)) };
  if (to === 'parquet') {
    return withDataSet(input, options, async (dataSet) => {
      await writeParquet(dataSet, gameOf(dataSet).table, output, options);
      return { format: 'parquet', positions: dataSet.index.positions };
    });
  }

  if (fromFolder) refuseFileOptions(input, options);
  const dataSet = fromFolder ? await openDataSet(input) : undefined;
  await dataSet?.verify(options);
  const game = dataSet ? gameOf(dataSet) : await gameOfFiles([input], from);
  if (!game.convert)
    throw new IgnError('UNKNOWN_FORMAT', `${output}: ${game.game} data converts only to Parquet or a data set`);
  return game.convert(dataSet ?? input, output, { ...options, to });
}
