import { randomInt } from 'node:crypto';
import { ARGUMENT, option, REQUIRED } from '@ign-train/base/internal';
import { readOptions } from '@ign-train/core/internal';
import { signingOption } from '@ign-train/provenance/internal';
import { NEIGHBOUR_DEFAULTS, NEIGHBOUR_LIMITS } from '../neighbours.js';
import { bookOption, engineOptions, enginesAtOnce, limitOptions, SETTING } from './engine.js';

const labellingOptions = {
  ...engineOptions,
  threads: { ...enginesAtOnce, noEffect: ({ queue }: { queue?: string }) => queue && 'when workers do the work' },
  out: option.path('the new data set; run the same command again to resume', REQUIRED),
  allowClamped: option.toggle("go on although the engine's scores stop at a ceiling", { neutral: true }),
  moverScores: option.toggle("go on although the board says that the scores are not the side to move's", {
    neutral: true,
  }),
  scoreUnit: option.number("what the engine prints for 100 of its net's units", {
    ...SETTING,
    exclusiveMinimum: 0,
    unlessGiven: "found from the net's values, or else 100",
  }),
  signing: signingOption,
};

const queueOptions = {
  queue: option.text('have workers do the work, through this Redis', { placeholder: '<url>', neutral: true }),
  trust: option.paths('with a queue: the public key files, or key ids, of the workers to accept', {
    path: 'or name',
    placeholder: '<key>',
    neutral: true,
  }),
};

const genfensArgs = option.text("more words for the engine's genfens command", { placeholder: '<words>' });

export const generateOptions = {
  ...labellingOptions,
  engine: { ...engineOptions.engine, key: 'generate' as const },
  positions: option.count('how many to keep, after the filters', { ...REQUIRED, ...SETTING }),
  book: bookOption,
  genfens: option.count(
    "take the openings from the engine's genfens, which makes up to this many at a time, and 32 at most",
    { ...SETTING, maximum: 10_000_000 },
  ),
  genfensArgs: { ...genfensArgs, noEffect: ({ genfens }: { genfens?: number }) => !genfens && 'without genfens' },
  ...queueOptions,
  ...limitOptions,
};

const withoutNeighbours = ({ neighbours }: { neighbours?: number }): string | false =>
  !neighbours && 'without neighbours';
const nearSetting = (value: number): object => ({
  ...SETTING,
  unlessGiven: String(value),
  noEffect: withoutNeighbours,
});

export const rescoreOptions = {
  data: option.path('the data set', { ...ARGUMENT, placeholder: '<dir>' }),
  ...labellingOptions,
  ...limitOptions,
  static: option.toggle("label by the engine's eval command, with no search"),
  neighbours: option.count('for each position, label this many that lie a few random moves away', {
    ...SETTING,
    maximum: NEIGHBOUR_LIMITS.count,
  }),
  neighbourPlies: option.count('the most moves to a neighbour', {
    ...nearSetting(NEIGHBOUR_DEFAULTS.plies),
    maximum: NEIGHBOUR_LIMITS.plies,
  }),
  carry: option.number("the share that neighbours take on of their position's old score less its new label", {
    ...nearSetting(NEIGHBOUR_DEFAULTS.carry),
    minimum: 0,
    maximum: 1,
  }),
  seed: option.whole('picks the neighbours', nearSetting(NEIGHBOUR_DEFAULTS.seed)),
  chess960: option.toggle('set the engine to Chess960, for data with too little of it to be noticed at the start'),
  ...queueOptions,
};

export const workOptions = {
  queue: option.text('the Redis that the coordinator uses', { ...REQUIRED, placeholder: '<url>' }),
  ...engineOptions,
  threads: enginesAtOnce,
  book: option.path("a copy of the run's opening book"),
  genfensArgs,
  once: option.toggle('exit when the run has all that it needs, instead of waiting for the next'),
  signing: signingOption,
};

export const auditOptions = {
  data: option.path('a generated or rescored data set', { ...ARGUMENT, placeholder: '<dir>' }),
  ...engineOptions,
  threads: enginesAtOnce,
  games: option.count('how many to replay', { ...SETTING, default: 60, maximum: 100_000 }),
  // The data's maker could not have prepared for it.
  seed: option.whole('picks the games', { default: () => randomInt(2 ** 32), unlessGiven: 'a new one each time' }),
  book: option.path("the data set's opening book, to check the openings too"),
  parent: option.path('the data set that was rescored', { unlessGiven: 'the one beside it', placeholder: '<dir>' }),
  genfensArgs,
};

export const attestDataOptions = {
  args: option.texts("the generator's arguments, after --", { argument: true }),
  engine: option.path('the engine or its generator: a path, or a name on the PATH', { ...REQUIRED, path: 'or name' }),
  out: option.path('the new data set; the generator runs in OUT.generator, which is kept', REQUIRED),
  send: option.texts("a line for the generator's standard input", { placeholder: '<line>' }),
  positions: option.count('stop the generator once it has written this many'),
  seconds: option.number('stop the generator after this long', { exclusiveMinimum: 0 }),
  book: option.path('its openings, which are copied to where it runs'),
  net: option.path('the net that it embeds or loads, which is copied there too'),
  arch: engineOptions.arch,
  timeout: engineOptions.timeout,
  source: option.text('the name and version of a generator that is no UCI engine'),
  depth: option.count('declare its search depth'),
  nodes: option.count('declare its node limit'),
  softNodes: option.count('declare its soft node limit'),
  ...readOptions,
  signing: signingOption,
};
