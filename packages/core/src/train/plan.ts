import { IgnError, parseCount } from '@ign-train/base';
import { didYouMean, validator } from '@ign-train/base/internal';
import type { ArchSpec, ModelFamily, StoredArchitecture } from './family.js';
import {
  commonSchemas,
  stageSchemas,
  type CommonParameters,
  type ParameterSchema,
  type ParameterSchemas,
  type StageParameters,
} from './parameters.js';

/** Parameters as people give them: any may be missing, and a count may be text such as `20m`. */
export type GivenParameters = Record<string, unknown>;

export interface GivenStage {
  /** `set` is an index into the run's data sets. Without weights, each counts by its positions. */
  data: { set: number; weight?: number }[];
  /** Indexes into the run's validation sets, or none for held-out games. Unless given, all of them. */
  validation?: number[];
  parameters?: GivenParameters;
}

export interface Stage extends StageParameters {
  data: { set: number; weight: number }[];
  validation?: number[];
  [familyParameter: string]: unknown;
}

/** With the data and the starting weights, this decides every byte of a run. A manifest records it as it is. */
export interface Plan extends CommonParameters {
  stages: Stage[];
  /** The version of the way in which blocks are drawn and shuffled. The first is not recorded. */
  loader?: 2;
  /** The net as data, where its name is not a preset's. */
  description?: Record<string, unknown>;
  [familyParameter: string]: unknown;
}

/** A run that has begun. It keeps its defaults, and the absence of settings that its release lacked. */
export interface EarlierPlan {
  plan: GivenParameters;
  /** The parameters that were typed then, where that is known. To leave one of those out is to ask for another run. */
  given?: string[];
}

const COMMON_DEFAULTS = {
  seed: 1,
  learningRate: 0.001,
  schedule: 'cosine',
  finalRateRatio: 0.01,
  drops: 2,
  warmup: 0.02,
  scoreWeight: 1,
} as const;

const LOADER_DEFAULTS = { loader: 2, shuffleWindow: 1 << 26 } as const;
const loaderSchema: ParameterSchema = { description: '', type: 'integer', enum: [2] };

/** Each checkpoint holds all of a run's measurements. */
const MAX_MEASUREMENTS = 10_000;

async function checked(given: GivenParameters, schemas: ParameterSchemas): Promise<GivenParameters> {
  const values: GivenParameters = {};
  for (const [name, value] of Object.entries(given).filter(([, value]) => value !== undefined)) {
    if (!Object.hasOwn(schemas, name)) {
      throw new IgnError(
        'BAD_PARAMETER',
        `"${name}" is no parameter of this architecture${didYouMean(name, Object.keys(schemas))}`,
      );
    }
    values[name] = schemas[name].type === 'integer' && typeof value === 'string' ? parseCount(value) : value;
  }
  const problem = (await validator({ type: 'object', properties: schemas }))(values);
  const infinite = Object.keys(values).find(
    (name) => typeof values[name] === 'number' && !Number.isFinite(values[name]),
  );
  if (problem || infinite)
    throw new IgnError('BAD_PARAMETER', problem?.message ?? `"${infinite}" must be a finite number`);
  return values;
}

/** The largest power of two, from 256 to 16384, that leaves a run a thousand steps. */
function defaultBatch(positions: number): number {
  let batch = 16384;
  while (batch > 256 && positions < 1000 * batch) batch /= 2;
  return batch;
}

/** The parameters that a stage of this family may set. */
export function stageSchemasOf({ parameterSchemas, stageParameters = [] }: ModelFamily): ParameterSchemas {
  return { ...stageSchemas, ...Object.fromEntries(stageParameters.map((name) => [name, parameterSchemas[name]])) };
}

/** The run's parameters, with those of the family's that this stage sets for itself. */
export function parametersOfStage({ stageParameters = [] }: ModelFamily, plan: Plan, stage: number): Plan {
  const own = Object.entries(plan.stages[stage]).filter(([name]) => stageParameters.includes(name));
  return { ...plan, ...Object.fromEntries(own) };
}

function keptDefaults<Defaults extends object>(defaults: Defaults, { plan, given = [] }: EarlierPlan): Defaults {
  const entries = Object.entries(defaults).map(([name, value]) => [name, given.includes(name) ? value : plan[name]]);
  // Every release has recorded these, so only a damaged plan needs them.
  const always = { ...COMMON_DEFAULTS, batch: 256 };
  return { ...always, ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
}

function checkStages({ stages, batch }: Plan): void {
  if (stages.some(({ schedule, finalRateRatio }) => schedule === 'exponential' && finalRateRatio === 0))
    throw new IgnError('BAD_PARAMETER', '"finalRateRatio" must be above 0, as an exponential schedule never reaches 0');
  const measurements = stages.reduce(
    (sum, { positions, validateEvery = Infinity }) => sum + positions / Math.max(validateEvery, batch),
    0,
  );
  if (measurements <= MAX_MEASUREMENTS) return;
  const cause = `"validateEvery" would measure ${Math.floor(measurements)} times, over the limit of ${MAX_MEASUREMENTS}`;
  throw new IgnError('BAD_PARAMETER', cause);
}

/** The plan in a checkpoint that was converted from a net. Such files are reproduced, so no later default may reach it. */
export async function conversionPlan(family: ModelFamily, net: StoredArchitecture): Promise<Plan> {
  const architecture = (await family.resolve?.(net.arch, net.description ?? null)) ?? { arch: net.arch };
  const common = { ...COMMON_DEFAULTS, batch: 256, positions: 0, finalScoreWeight: 1 };
  const own =
    family.conversionDefaults?.(architecture) ?? family.defaults({ batch: 256, positions: 0, ...architecture }, 1);
  return { ...common, ...architecture, ...own, stages: [] };
}

/**
 * Checks what was given and fills in every default. A stage falls back on the run's parameters.
 * `setPositions` is the size of each data set. A stored plan passes on its `description`, or null if it has none.
 */
export async function makePlan(
  family: ModelFamily,
  parameters: GivenParameters & { arch: ArchSpec },
  givenStages: GivenStage[],
  setPositions: number[],
  earlier?: EarlierPlan,
): Promise<Plan> {
  const { arch, description, ...named } = parameters;
  const given = (await checked(named, {
    ...commonSchemas,
    loader: loaderSchema,
    ...family.parameterSchemas,
  })) as Partial<CommonParameters>;
  const architecture = (await family.resolve?.(arch, description as Plan['description'] | null)) ?? {
    arch: arch as string,
  };
  const stages = await Promise.all(
    givenStages.map(async ({ data, validation, parameters = {} }) => {
      if (!data.length || data.some(({ weight = 1 }) => !(weight > 0 && weight < Infinity))) {
        throw new IgnError('BAD_PARAMETER', 'training needs at least one data set, and each weight must be above 0');
      }
      const isWeighted = data.some(({ weight }) => weight !== undefined);
      const own = (await checked(parameters, stageSchemasOf(family))) as Partial<StageParameters>;
      const available = data.reduce((sum, { set }) => sum + setPositions[set], 0);
      const share = given.positions && Math.ceil(given.positions / givenStages.length);
      return {
        // Eight passes suit little data; from two billion positions on, one is enough.
        positions: share ?? Math.min((family.passes ?? 8) * available, Math.max(available, 2e9)),
        ...own,
        ...(validation && { validation }),
        data: data.map(({ set, weight }) => ({ set, weight: weight ?? (isWeighted ? 1 : setPositions[set]) })),
      };
    }),
  );
  const positions = stages.reduce((sum, stage) => sum + stage.positions, 0);
  const available = setPositions.reduce((sum, count) => sum + count, 0);
  const batch = defaultBatch(positions);
  const preferred = family.defaults({ batch, ...given, positions, ...architecture }, available);
  const defaults = { ...COMMON_DEFAULTS, ...LOADER_DEFAULTS, batch, ...preferred };
  const run = {
    ...(earlier ? keptDefaults(defaults, earlier) : defaults),
    ...given,
    ...architecture,
    arch: preferred.arch ?? architecture.arch,
    positions,
  };
  const inherited = Object.fromEntries(Object.entries(run).filter(([name]) => name in stageSchemas)) as Omit<
    StageParameters,
    'finalScoreWeight'
  >;
  const plan = {
    finalScoreWeight: run.scoreWeight,
    ...run,
    stages: stages.map((stage) => ({ finalScoreWeight: stage.scoreWeight ?? run.scoreWeight, ...inherited, ...stage })),
  };
  checkStages(plan);
  family.check?.(plan);
  return plan;
}
