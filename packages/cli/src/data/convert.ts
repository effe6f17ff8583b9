import { existsSync, realpathSync } from 'node:fs';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, type OptionsOf } from '@ign-train/base/internal';
import { writeParquet, extensionOf, type Converted } from '@ign-train/core/internal';
import { convertOptions, outputKind } from '../options/data.js';
import { checkFormat, formats, gameOf, gameOfFiles, openDataSet } from './games.js';
import { importData } from './import.js';
import { isFolder, refuseFileOptions, withDataSet } from './paths.js';

export interface ConvertOptions extends OptionsOf<typeof convertOptions, 'input' | 'output'>, TaskOptions {}

const OTHER_OUTPUTS = ['parquet', 'data-set'];

/** Which side a bare `--format` is about: the output, unless the output's name says something else and the input's does not. */
export function sideOfFormat(input: string, output: string, format: string): 'from' | 'to' {
  checkFormat(format, OTHER_OUTPUTS);
  const fits = (path: string): boolean => formats[format].includes(extensionOf(path));
  const isNamed = (path: string): boolean => [...Object.values(formats).flat(), '.parquet'].includes(extensionOf(path));
  if (OTHER_OUTPUTS.includes(format) || isFolder(input) || fits(output)) return 'to';
  return (isNamed(output) || outputKind({ output }) === 'data-set') && (fits(input) || !isNamed(input)) ? 'from' : 'to';
}

/** Converts a file or a data set to a file or a data set. A data set that is made from one keeps its lineage. */
export async function convertData(input: string, output: string, given: ConvertOptions = {}): Promise<Converted> {
  const { format, ...sides } = await settle(convertOptions, { ...given, input, output });
  if (format) sides[sides.to ? 'from' : sides.from ? 'to' : sideOfFormat(input, output, format)] ??= format;
  const { from } = sides;
  let { to } = sides;
  checkFormat(from);
  checkFormat(to, OTHER_OUTPUTS);
  const options = { ...sides, format: from };
  const fromFolder = isFolder(input);
  if (existsSync(output) && realpathSync(output) === realpathSync(input)) {
    throw new IgnError('BAD_ARGUMENT', `${output}: the output would replace the input`);
  }
  to ??= outputKind({ output });
  if (to === 'data-set') return { format: to, ...(await importData([input], output, options)) };
  if (to === 'parquet') {
    return withDataSet(input, options, async (dataSet) => {
      await writeParquet(dataSet, gameOf(dataSet).table, output, options);
      return { format: 'parquet', positions: dataSet.index.positions };
    });
  }

  if (fromFolder) refuseFileOptions(input, options);
  const dataSet = fromFolder ? await openDataSet(input) : undefined;
  const game = dataSet ? gameOf(dataSet) : await gameOfFiles([input], from);
  if (!game.convert)
    throw new IgnError('UNKNOWN_FORMAT', `${output}: ${game.game} data converts only to Parquet or a data set`);
  return game.convert(dataSet ?? input, output, { ...options, to });
}
