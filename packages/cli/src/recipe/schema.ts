// What a recipe may say. A step has the options of its command, but for those that the run sets.
import {
  jsonSchemaOf,
  option,
  REQUIRED,
  type KeysOf,
  type Option,
  type Options,
  type OptionsOf,
} from '@ign-train/base/internal';
import type { GivenParameters } from '@ign-train/core/internal';
import type { NetDescription } from '@ign-train/nnue';
import { descriptionSchema } from '@ign-train/nnue/internal';
import { engineOptions, PROGRAM, rescoreOptions } from '@ign-train/play/internal';
import { checkOptions, signingOptions } from '@ign-train/provenance/internal';
import { importOptions } from '../options/data.js';
import { generateOptions, matchOptions } from '../options/play.js';
import { runOptions } from '../options/project.js';
import { stageOptions, trainOptions } from '../options/train.js';

/** What `generations.net` is given for untrained weights. A file of this name is reached as `./random`. */
export const RANDOM_NET = 'random';

const SET_BY_THE_RUN = ['out', 'force', 'signing', 'threads', 'game'] as const;
const NAME = { pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$', examples: ['igel-2.6.0'] };

function stepOf<Schema extends Options, Name extends keyof Schema = never>(
  schema: Schema,
  ...leftOut: Name[]
): Omit<Schema, Name | (typeof SET_BY_THE_RUN)[number]> {
  const names: unknown[] = [...SET_BY_THE_RUN, ...leftOut];
  return Object.fromEntries(Object.entries(schema).filter(([name]) => !names.includes(name))) as never;
}

const section = <Value>(description: string, properties: Options): Option<Value> =>
  option.of<Value>('object')(description, { properties });

/** By the key that tells each kind of step. */
export const dataSteps = {
  generate: stepOf(generateOptions),
  folder: { folder: option.path('a data set that exists', REQUIRED) },
  import: stepOf(importOptions),
  rescore: {
    rescore: option.text('the name of a data set above this one', REQUIRED),
    ...stepOf(rescoreOptions, 'data'),
  },
};

export type GenerateStep = KeysOf<typeof dataSteps.generate>;
export type ImportStep = KeysOf<typeof dataSteps.import>;
export type RescoreStep = KeysOf<typeof dataSteps.rescore>;
export type DataStep = GenerateStep | ImportStep | RescoreStep | { folder: string };

const STEP_KEYS = ['generate', 'folder', 'rescore'] as const;

export const keysOfStep = (step: DataStep): Options => dataSteps[STEP_KEYS.find((key) => key in step) ?? 'import'];

/** Data sets by their names in the recipe: alike, or each with a weight. */
export type DataMix = string | string[] | Record<string, number>;

export interface Stage extends GivenParameters {
  data?: DataMix;
  validation?: string[];
}

export interface TrainStep extends Stage {
  /** A file's description stands in its place. */
  arch: string | NetDescription;
  stages?: Stage[];
  from?: string;
  generation?: string;
}

const namedData: Options = {
  data: option.of<DataMix>('object')('data sets by name: one, a list, or each with a weight', {
    code: false,
    json: {
      type: ['string', 'array', 'object'],
      items: { type: 'string' },
      minItems: 1,
      additionalProperties: { type: 'number', exclusiveMinimum: 0 },
    },
  }),
  validation: option.texts('data sets to measure on; without them, whole games are held out'),
};

/** Where the command takes the paths of data sets, a recipe takes their names. */
const byName = (schema: Options): Options =>
  Object.fromEntries(Object.entries(schema).map(([name, one]) => [name, namedData[name] ?? one]));

export const trainKeys: Options = {
  ...byName(stepOf(trainOptions)),
  arch: {
    ...trainOptions.arch,
    json: { type: ['string', 'object'], if: { type: 'object' }, then: { ...descriptionSchema, $schema: undefined } },
  },
  stages: { ...trainOptions.stages, properties: byName(stageOptions) },
};

export const matchKeys = {
  ...stepOf(matchOptions, 'first', 'second', 'pgn', 'ggf', 'timeout'),
  minElo: option.number('a candidate passes if its whole 95% interval lies above this', { unlessGiven: '0' }),
};

export type MatchStep = KeysOf<typeof matchKeys>;

const OF_THE_TEACHER = ['engine', 'net', 'arch', 'options', 'timeout'] as const;
const selfPlayKeys = stepOf(generateOptions, ...OF_THE_TEACHER);
const relabelKeys = stepOf(rescoreOptions, 'data', ...OF_THE_TEACHER);

export const generationsKeys = {
  rounds: option.count('how many candidates to make', { ...REQUIRED, maximum: 1000 }),
  name: option.text('generations are NAME-0, NAME-1 and so on', { default: 'gen', json: { ...NAME, maxLength: 50 } }),
  first: option.whole("the first generation's number", { default: 0 }),
  ...engineOptions,
  net: option.path('the net to begin with, or random for untrained weights', { words: [RANDOM_NET] }),
  teacher: option.path('the engine to begin with, if it is another one', PROGRAM),
  build: option.text('a shell command that makes the engine around the net whose path takes the place of {net}'),
  generate: { ...section<KeysOf<typeof selfPlayKeys>>("each round's games", selfPlayKeys), ...REQUIRED },
  rescore: section<KeysOf<typeof relabelKeys>>(
    "the teacher's new labels for each round's positions, or for neighbours that are trained on beside them",
    relabelKeys,
  ),
  keepData: option.count('train on the data of this many of the latest rounds', { unlessGiven: 'all' }),
  fromBest: option.toggle('start training from the last net that was promoted', { default: true }),
  match: { ...section<MatchStep>('how a candidate is tested', matchKeys), ...REQUIRED },
};

export type Generations = OptionsOf<typeof generationsKeys>;

const checkKeys = stepOf(checkOptions, 'net');

export const recipeKeys = {
  $schema: option.text('where an editor finds this schema'),
  version: option.of<1 | 2 | 3>('number')("the format's version", { ...REQUIRED, enum: [1, 2, 3] }),
  out: runOptions.out,
  key: option.path('the private key to sign with, or throwaway to make one for this folder', { words: ['throwaway'] }),
  hardware: signingOptions.hardware,
  threads: runOptions.threads,
  data: option.of<Record<string, DataStep>>('object')('data sets by name', {
    json: {
      minProperties: 1,
      propertyNames: NAME,
      additionalProperties: {
        type: 'object',
        ...STEP_KEYS.reduceRight<object>(
          (other, key) => ({ if: { required: [key] }, then: jsonSchemaOf(dataSteps[key]), else: other }),
          jsonSchemaOf(dataSteps.import),
        ),
      },
    },
  }),
  train: { ...section<TrainStep>('the net and its training', trainKeys), ...REQUIRED },
  permute: option.toggle("reorder the final net's neurons, so that an engine can skip more zeros", {
    unlessGiven: 'for a pairwise net with hidden layers',
  }),
  generations: section<Generations>('rounds of generating, training and playing', generationsKeys),
  check: section<OptionsOf<typeof checkKeys>>("the check of the net; the run's own key is trusted", checkKeys),
};

export type Recipe = OptionsOf<typeof recipeKeys> & { out: string; data: Record<string, DataStep> };

/** schemas/recipe.v3.json publishes it for editors. Each version only adds keys, so it reads the earlier ones too. */
export const recipeSchema: object = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'ign-train recipe',
  ...jsonSchemaOf(recipeKeys),
  if: { required: ['generations'] },
  else: { required: ['data'] },
};
