import { type TaskOptions, option, threadsOption, type OptionsOf } from '@ign-train/base/internal';
import { isDataSet } from './index-file.js';

export const formatName = { placeholder: '<name>', parse: (text: string) => text.toLowerCase() };

export const onDataSets = ({ input = '', files = [input] }: { input?: string; files?: string[] }): string | false =>
  files.every(isDataSet) && 'on a data set';

/** What the labels of files mean. A data set knows its own. */
export const labelOptions = {
  whiteResults: option.toggle("chess: results are from White's side, as Igel 3.3.0 and 3.4.0 write them"),
  whiteScores: option.toggle("chess: scores are from White's side, as Arena and ChessBase write them"),
  whiteEngines: option.of<string[]>('array')("chess: this player's scores are from White's side; may be repeated", {
    flag: 'white-engine',
    placeholder: '<name>',
    items: { type: 'string' },
    parse: (name: string, earlier: string[] = []) => [...earlier, name],
  }),
  blackScores: option.toggle("Reversi: scores are from Black's side"),
  moverResults: option.toggle("chess: results are the side to move's"),
  moverScores: option.toggle("scores are the side to move's"),
  scoreUnit: option.number('score units in a pawn or a disc', {
    exclusiveMinimum: 0,
    unlessGiven: "100 in chess, or Stockfish's 208 where the board shows it",
  }),
  columns: option.text('chess: where a table has its labels, such as "score=eval:pawns,result=3", or none'),
  comments: option.text('chess: where a comment has its score, such as "eval *:<pawns>" or "<cp>", or none', {
    placeholder: '<pattern>',
  }),
  zeros: option.choice('chess: what a score of 0 stands for', ['scores', 'missing'], {
    unlessGiven: 'as the board shows',
  }),
  solve: option.whole('Reversi: relabel with exact values, solving from this many empty squares', {
    code: 'BAD_SETTING',
  }),
};

/** How files are read. */
export const readOptions = {
  format: option.text("the files' format, if content and extension do not say", {
    ...formatName,
    noEffect: onDataSets,
  }),
  skipBad: option.toggle('skip and count bad records, instead of stopping', { noEffect: onDataSets }),
  ...labelOptions,
  threads: threadsOption,
};

export interface ReadOptions extends OptionsOf<typeof readOptions>, TaskOptions {}

/** Those of `labelOptions` that are set. */
function setOptions(options: ReadOptions): (keyof typeof labelOptions)[] {
  const names = Object.keys(labelOptions) as (keyof typeof labelOptions)[];
  return names.filter((name) => options[name] !== undefined && options[name] !== false);
}

/** What a statement says of how its files were read. It has the unit elsewhere. */
export function labelSettings(options: ReadOptions): Record<string, unknown> {
  return Object.fromEntries(setOptions({ ...options, scoreUnit: undefined }).map((name) => [name, options[name]]));
}

/** The flag of the first of `labelOptions` that is set. */
export function givenFlag(options: ReadOptions): string | undefined {
  const [name] = setOptions(options);
  return name && `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`).replace('engines', 'engine')}`;
}
