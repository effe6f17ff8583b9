import type { TaskOptions } from '@ign-train/base';
import { option, type OptionsOf } from '@ign-train/base/internal';
import { isDataSet } from './index-file.js';

export const formatName = { placeholder: '<name>', parse: (text: string) => text.toLowerCase() };

export const onDataSets = ({ input = '', files = [input] }: { input?: string; files?: string[] }): string | false =>
  files.every(isDataSet) && 'on a data set';

/** What the labels of files mean. A data set knows its own. */
export const labelOptions = {
  whiteResults: option.toggle("chess: results are from White's side, as Igel 3.3.0 and 3.4.0 write them"),
  whiteScores: option.toggle("chess: scores are from White's side, as Arena and ChessBase write them"),
  moverResults: option.toggle("chess: results are the side to move's, in a format that usually has White's"),
  moverScores: option.toggle("chess: scores are the side to move's, in a format that usually has White's"),
  scoreUnit: option.number('chess: score units in a pawn', { exclusiveMinimum: 0, unlessGiven: '100' }),
  solve: option.whole('Reversi: relabel with exact values, solving from this many empty squares', {
    code: 'BAD_SETTING',
  }),
};

/** How files are read. */
export const readOptions = {
  format: option.text("the files' format, if content and extension do not say", { ...formatName, idle: onDataSets }),
  skipBad: option.toggle('skip and count bad records, instead of stopping', { idle: onDataSets }),
  ...labelOptions,
};

export interface ReadOptions extends OptionsOf<typeof readOptions>, TaskOptions {}

/** The flag of the first of `labelOptions` that is set. */
export function givenFlag(options: ReadOptions): string | undefined {
  const name = (Object.keys(labelOptions) as (keyof typeof labelOptions)[]).find(
    (name) => options[name] !== undefined && options[name] !== false,
  );
  return name && `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;
}
