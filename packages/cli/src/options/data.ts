import { IgnError } from '@ign-train/base';
import { ARGUMENT, option, parseDecimal, REQUIRED } from '@ign-train/base/internal';
import { isDataSet, type Stratum } from '@ign-train/core';
import { signingOptions } from '@ign-train/provenance/internal';

const formatName = { placeholder: '<name>', parse: (text: string) => text.toLowerCase() };
const newDataSet = option.path('the new data set', REQUIRED);
const fileOrDataSet = option.path('a data set or a file', { ...ARGUMENT, placeholder: '<path>' });

const onDataSets = ({ input = '', files = [input] }: { input?: string; files?: string[] }): string | false =>
  files.every(isDataSet) && 'on a data set';

/** How files are read. */
export const readOptions = {
  format: option.text("the files' format, if content and extension do not say", { ...formatName, idle: onDataSets }),
  skipBad: option.toggle('skip and count bad records, instead of stopping', { idle: onDataSets }),
  whiteResults: option.toggle("chess: results are from White's side, as Igel 3.3.0 and 3.4.0 write them"),
  scoreUnit: option.number('chess: score units in a pawn', { exclusiveMinimum: 0, unlessGiven: '100' }),
  solve: option.whole('Reversi: relabel with exact values, solving from this many empty squares', {
    code: 'BAD_SETTING',
  }),
};

/** What a person says about files. The manifest marks it as declared. */
export const declarationOptions = {
  source: option.text('the engine that made the data, with its version, such as "Igel 2.6.0"'),
  origin: option.text('where the data came from, if no engine made it'),
  depth: option.whole('the search depth'),
  nodes: option.whole('the node limit'),
  evaluation: option.choice("the engine's evaluation", ['hce', 'nnue', 'fm', 'zero', 'solver', 'none'], {
    flag: 'eval',
    key: 'eval',
  }),
  net: option.path('the net that the engine evaluated with; its manifest, if it has one, joins the lineage'),
};

export const importOptions = {
  files: option.paths('data files, or data sets to join', { ...ARGUMENT, key: 'import' }),
  out: newDataSet,
  ...declarationOptions,
  inPlace: option.toggle('index and hash .binpack or viriformat files where they lie, instead of copying them'),
  ...readOptions,
  ...signingOptions,
};

export const convertOptions = {
  input: option.path('a data set or a file', { ...ARGUMENT, placeholder: '<in>' }),
  output: option.path('a file, or a name without an extension for a data set', { ...ARGUMENT, placeholder: '<out>' }),
  from: option.text("the input's format", { ...formatName, idle: onDataSets }),
  to: option.text("the output's format, or parquet or data-set", formatName),
  ...readOptions,
  format: option.text('the format of whichever side its name leaves open', {
    ...formatName,
    idle: ({ from, to }: { from?: string; to?: string }) => from && to && 'when both sides have theirs',
  }),
  ...signingOptions,
};

export const inspectOptions = { input: fileOrDataSet, ...readOptions };

export const queryOptions = {
  input: fileOrDataSet,
  sql: option.text('one SELECT statement; "DESCRIBE positions" lists the columns', ARGUMENT),
  ...readOptions,
};

function addStratum(text: string, earlier: Stratum[] = []): Stratum[] {
  const [, where, weight] = /^(.*\S)\s*:([^:]+)$/s.exec(text) ?? [];
  if (where) return [...earlier, { where, weight: parseDecimal(weight) }];
  throw new IgnError('BAD_ARGUMENT', 'expected a condition, a colon and a weight, such as "ply < 20: 0.25"');
}

export const sampleOptions = {
  folders: option.paths('the data sets to draw from', ARGUMENT),
  out: newDataSet,
  where: option.text('a condition that a position must meet', { placeholder: '<sql>' }),
  strata: option.of<Stratum[]>('array')('a stratum and its weight, against 1 for the rest; may be repeated', {
    flag: 'weight',
    placeholder: '<sql:weight>',
    parse: addStratum,
  }),
  mix: option.of<number[]>('array')("each data set's share, such as 3,1", { items: { type: 'number' } }),
  positions: option.count('how many to take', { unlessGiven: 'as many as the weights allow' }),
  dedupe: option.toggle('keep only the first of each position'),
  shuffle: option.toggle('write the positions in random order'),
  validationOut: option.path('a second data set, which gets whole games'),
  validationShare: option.number('the share of games that go there', { unlessGiven: '0.05' }),
  seed: option.whole('decides every random choice', { default: 0 }),
  memoryLimit: option.text('what DuckDB may hold before it spills to disk, such as 4GB', {
    unlessGiven: '384MB',
    placeholder: '<size>',
  }),
  ...signingOptions,
};
