import { statSync } from 'node:fs';
import { IgnError } from '@ign-train/base';
import { ARGUMENT, forceOption, option, parseDecimal, REQUIRED, threadsOption } from '@ign-train/base/internal';
import { type Stratum, extensionOf, formatName, onDataSets, readOptions } from '@ign-train/core/internal';
import { signingOption, signingOptions } from '@ign-train/provenance/internal';

const newDataSet = option.path('the new data set', REQUIRED);
const fileOrDataSet = option.path('a data set or a file', { ...ARGUMENT, placeholder: '<path>' });

const memoryLimit = option.text('what SQL may hold in memory before it spills to disk, such as 4GB', {
  placeholder: '<size>',
  unlessGiven: '384MB',
  neutral: true,
});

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
  signing: signingOption,
};

interface Conversion {
  output?: string;
  to?: string;
  format?: string;
}

/** `data-set`, `parquet`, or else a game's format if one is named. The dots of `igel-2.6.0` start no extension. */
export function outputKind({ output = '', to, format }: Conversion): string | undefined {
  if (to || format === 'parquet' || format === 'data-set') return to ?? format;
  const isBare = !/^\.[a-z]+$/.test(extensionOf(output)) || /[\\/]$/.test(output);
  if (statSync(output, { throwIfNoEntry: false })?.isDirectory() ?? isBare) return 'data-set';
  return /\.parquet$/i.test(output) ? 'parquet' : undefined;
}

const unlessOutputIs = (kind: string) => (options: Conversion) =>
  outputKind(options) !== kind && `unless the output is ${kind === 'parquet' ? 'Parquet' : 'a data set'}`;

export const convertOptions = {
  input: option.path('a data set or a file', { ...ARGUMENT, placeholder: '<in>' }),
  output: option.path('a file, or a name without an extension for a data set', { ...ARGUMENT, placeholder: '<out>' }),
  from: option.text("the input's format", { ...formatName, noEffect: onDataSets }),
  to: option.text("the output's format, or parquet or data-set", formatName),
  ...readOptions,
  format: option.text('the format of whichever side its name leaves open', {
    ...formatName,
    noEffect: ({ from, to }: { from?: string; to?: string }) => from && to && 'when both sides have theirs',
  }),
  assumeDraws: option.toggle('write an unknown result as a draw, instead of leaving its position out', {
    noEffect: (options: Conversion) =>
      ['data-set', 'parquet'].includes(outputKind(options)!) && 'where a result may be unknown',
  }),
  force: {
    ...forceOption,
    noEffect: (options: Conversion) =>
      outputKind(options) === 'data-set' && !options.format && 'on a data set, which is never replaced',
  },
  memoryLimit: { ...memoryLimit, noEffect: unlessOutputIs('parquet') },
  signing: {
    ...signingOption,
    properties: option.each(signingOptions, () => ({ noEffect: unlessOutputIs('data-set') })),
  },
};

export const inspectOptions = { input: fileOrDataSet, ...readOptions };

export const queryOptions = {
  input: fileOrDataSet,
  sql: option.text('one SELECT statement; "DESCRIBE positions" lists the columns', ARGUMENT),
  memoryLimit,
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
  threads: { ...threadsOption, description: 'threads that shuffle; any number gives the same bytes' },
  memoryLimit,
  signing: signingOption,
};
