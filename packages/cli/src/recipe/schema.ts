// What a recipe may say. schemas/recipe.v1.json publishes this schema for editors.
import type { TaskOptions } from '@ign-train/base';
import type { GenerateSettings } from '@ign-train/chess';
import { gameSchemas, generateSchemas, limitSchemas } from '@ign-train/chess/internal';
import type { GivenParameters, ParameterSchemas } from '@ign-train/core';
import { commonSchemas, stageSchemas } from '@ign-train/core/internal';
import { lookaheadSchema, solveSchema } from '@ign-train/reversi/internal';
import type { Hardware, Source } from '@ign-train/provenance';
import type { MatchOptions } from '../play/match.js';
import { familySchemas } from '../train/families.js';

type Names = string | string[];

export interface ImportStep {
  import: Names;
  source?: string;
  origin?: string;
  depth?: number;
  nodes?: number;
  eval?: Source['evaluation'];
  net?: string;
  format?: string;
  scoreUnit?: number;
  skipBad?: boolean;
  whiteResults?: boolean;
  inPlace?: boolean;
  solve?: number;
}

export interface GenerateStep extends GivenParameters {
  /** The engine. */
  generate: string;
  positions: number;
  net?: string;
  book?: string;
  options?: Record<string, string | number | boolean>;
}

export type DataStep = ImportStep | GenerateStep | { folder: string };

/** Data sets by their names in the recipe: alike, or each with a weight. */
export type DataMix = Names | Record<string, number>;

export interface TrainStep extends GivenParameters {
  arch: string;
  data?: DataMix;
  validation?: Names;
  stages?: (GivenParameters & { data?: DataMix })[];
  from?: string;
  generation?: string;
  checkpointEvery?: number;
  keepCheckpoints?: boolean;
}

export interface MatchStep extends Omit<MatchOptions, 'first' | 'second' | 'threads' | 'pgn' | keyof TaskOptions> {
  minElo?: number;
}

/** What `generations.net` is given for untrained weights. A file of this name is reached as `./random`. */
export const RANDOM_NET = 'random';

export interface Generations {
  rounds: number;
  name?: string;
  first?: number;
  engine: string;
  build?: string;
  teacher?: string;
  net?: string;
  options?: GenerateStep['options'];
  timeout?: number;
  generate: Partial<GenerateSettings> & { positions: number; book?: string };
  keepData?: number;
  fromBest?: boolean;
  match: MatchStep;
}

export interface Recipe {
  version: 1;
  out?: string;
  key?: string;
  hardware?: Hardware;
  threads?: number;
  data: Record<string, DataStep>;
  train: TrainStep;
  generations?: Generations;
  check?: { policy?: string; trust?: Names };
}

const text = (description: string): object => ({ description, type: 'string', minLength: 1 });
const flag = (description: string): object => ({ description, type: 'boolean' });
const names = (description: string): object => ({
  description,
  type: ['string', 'array'],
  items: { type: 'string' },
  minItems: 1,
});
const section = (properties: object, ...required: string[]): object => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

export const COUNT_PATTERN = '^ *[0-9][0-9_,]*([.][0-9]+)?([eE][+]?[0-9]+)? ?[kKmMbBgG]? *$';

const NAME_PATTERN = '^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$';

/** Lets whole numbers be written as counts too. */
function withCounts(schemas: ParameterSchemas): Record<string, object> {
  const count = { type: ['integer', 'string'], pattern: COUNT_PATTERN, examples: ['16384', '20m'] };
  return Object.fromEntries(
    Object.entries(schemas).map(([name, one]) => [name, one.type === 'integer' ? { ...one, ...count } : one]),
  );
}

const positive = (description: string): ParameterSchemas[string] => ({ description, type: 'integer', minimum: 1 });

const importStep = section(
  {
    import: names('the files to import'),
    source: text('the engine and version that made them, such as Igel 2.6.0'),
    origin: text('where they come from, if no engine played them'),
    ...withCounts({ depth: positive('the search depth'), nodes: positive('the node limit') }),
    eval: { description: "the engine's kind of evaluation", enum: ['hce', 'nnue', 'fm', 'zero', 'solver', 'none'] },
    net: text('the net that the engine used'),
    format: text('the format, where content and extension do not tell'),
    scoreUnit: { description: 'score units in a pawn', type: 'number', exclusiveMinimum: 0 },
    skipBad: flag('skip and count bad records'),
    whiteResults: flag("the results are from White's side"),
    inPlace: flag('hash the files where they lie, instead of copying them'),
    solve: solveSchema,
  },
  'import',
);

const book = text('an EPD or PGN file of openings');
const engineSettings = {
  options: {
    description: 'UCI options',
    type: 'object',
    additionalProperties: { type: ['string', 'number', 'boolean'] },
  },
  ...withCounts({ timeout: positive('seconds to wait for an answer') }),
};
const selfPlay = {
  book,
  ...withCounts({ positions: positive('positions to keep'), ...generateSchemas }),
  solve: solveSchema,
  lookahead: lookaheadSchema,
};

const generateStep = section(
  {
    generate: text('the engine that plays itself: a path, a name on the PATH, or builtin'),
    net: text('the net that it evaluates with'),
    ...engineSettings,
    ...selfPlay,
  },
  'generate',
  'positions',
);

const dataStep = {
  type: 'object',
  if: { required: ['generate'] },
  then: generateStep,
  else: { if: { required: ['folder'] }, then: section({ folder: text('a data set that exists') }), else: importStep },
};

const dataMix = {
  ...names('data sets by name: one, a list, or each with a weight'),
  type: ['string', 'array', 'object'],
  additionalProperties: { type: 'number', exclusiveMinimum: 0 },
};

const trainStep = section(
  {
    data: dataMix,
    validation: names('data sets to measure on; without them, whole games are held out'),
    from: text('a net to start from'),
    generation: text("the start of the net's name"),
    keepCheckpoints: flag('keep every checkpoint, not only the latest'),
    ...withCounts({ checkpointEvery: positive('positions between checkpoints'), ...commonSchemas, ...familySchemas }),
    stages: {
      description: 'parts of the run, one after the other',
      type: 'array',
      minItems: 1,
      items: section({ data: dataMix, ...withCounts(stageSchemas) }),
    },
  },
  'arch',
);

const number = (description: string): object => ({ description, type: 'number' });

const matchStep = section({
  book,
  games: { ...positive('an even number; with sprt, the most that are played'), multipleOf: 2 },
  tc: text('seconds for the game and for each move, such as 10+0.1'),
  ...withCounts({
    moveTime: positive('milliseconds for each move'),
    ...limitSchemas,
    ...gameSchemas,
  }),
  solve: solveSchema,
  minElo: number('a candidate passes if its whole 95% interval lies above this; 0 unless given'),
  sprt: section(
    {
      elo0: number("the candidate's lead under H0"),
      elo1: number('its lead under H1; it passes if that is accepted'),
      alpha: number('the chance of accepting H1 when H0 holds'),
      beta: number('the chance of accepting H0 when H1 holds'),
      model: { description: 'the unit of the bounds', enum: ['logistic', 'normalized'] },
    },
    'elo0',
    'elo1',
  ),
});

const generations = section(
  {
    rounds: { ...positive('how many candidates to make'), maximum: 1000 },
    name: {
      ...text('generations are NAME-0, NAME-1 and so on; gen unless given'),
      pattern: NAME_PATTERN,
      maxLength: 50,
      examples: ['ign'],
    },
    first: { description: "the first generation's number", type: 'integer', minimum: 0 },
    engine: text('the engine that plays with the nets: a path, a name on the PATH, or builtin'),
    build: text('a shell command that makes the engine around the net whose path is in $NET'),
    teacher: text('the engine to begin with, if it is another one'),
    net: text('the net to begin with, or random for untrained weights'),
    ...engineSettings,
    generate: section(selfPlay, 'positions'),
    keepData: positive('train on the data of this many of the latest rounds; all unless given'),
    fromBest: flag('start training from the last net that was promoted; true unless given'),
    match: matchStep,
  },
  'rounds',
  'engine',
  'generate',
  'match',
);

export const recipeSchema: object = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'ign-train recipe',
  ...section(
    {
      $schema: { type: 'string' },
      version: { const: 1 },
      out: text('the folder for all results; out/NAME beside the recipe unless given'),
      key: text('the private key to sign with, or throwaway to make one for this folder'),
      hardware: { description: 'whose machine does the work', enum: ['own', 'rented', 'other'] },
      threads: positive('one for each core unless given'),
      data: {
        description: 'data sets by name',
        type: 'object',
        minProperties: 1,
        propertyNames: { pattern: NAME_PATTERN, examples: ['igel-2.6.0'] },
        additionalProperties: dataStep,
      },
      train: trainStep,
      generations,
      check: section({
        policy: text('ign (the default), own-data:ENGINE, or a policy file'),
        trust: names("public keys to trust besides the run's own"),
      }),
    },
    'version',
    'train',
  ),
  if: { required: ['generations'] },
  else: { required: ['data'] },
};
