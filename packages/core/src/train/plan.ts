import { IgnError, parseCount } from '@ign-train/base';
import { didYouMean, validator } from '@ign-train/base/internal';
import type { ArchSpec, ModelFamily } from './family.js';
import {
  commonSchemas,
  stageSchemas,
  type CommonParameters,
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
}

/** With the data and the starting weights, this decides every byte of a run. A manifest records it as it is. */
export interface Plan extends CommonParameters {
  stages: Stage[];
  /** The net as data, where its name is not a preset's. */
  description?: Record<string, unknown>;
  [familyParameter: string]: unknown;
}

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

/**
 * Checks what was given and fills in every default. A stage falls back on the run's parameters.
 * `setPositions` is the size of each data set. A stored plan passes on its `description`, or null if it has none.
 */
export async function makePlan(
  family: ModelFamily,
  parameters: GivenParameters & { arch: ArchSpec },
  givenStages: GivenStage[],
  setPositions: number[],
): Promise<Plan> {
  const { arch, description, ...named } = parameters;
  const given = (await checked(named, { ...commonSchemas, ...family.parameterSchemas })) as Partial<CommonParameters>;
  const architecture = (await family.resolve?.(arch, description as Plan['description'] | null)) ?? {
    arch: arch as string,
  };
  const stages = await Promise.all(
    givenStages.map(async ({ data, validation, parameters = {} }) => {
      if (!data.length || data.some(({ weight = 1 }) => !(weight > 0 && weight < Infinity))) {
        throw new IgnError('BAD_PARAMETER', 'training needs at least one data set, and each weight must be above 0');
      }
      const isWeighted = data.some(({ weight }) => weight !== undefined);
      const own = (await checked(parameters, stageSchemas)) as Partial<StageParameters>;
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
  const run = {
    ...{
      batch,
      seed: 1,
      learningRate: 0.001,
      schedule: 'cosine' as const,
      finalRateRatio: 0.01,
      drops: 2,
      warmup: 0.02,
      scoreWeight: 1,
    },
    ...preferred,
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
  const measurements = plan.stages.reduce(
    (sum, { positions, validateEvery = Infinity }) => sum + positions / Math.max(validateEvery, plan.batch),
    0,
  );
  if (measurements <= MAX_MEASUREMENTS) return plan;
  const cause = `"validateEvery" would measure ${Math.floor(measurements)} times, over the limit of ${MAX_MEASUREMENTS}`;
  throw new IgnError('BAD_PARAMETER', cause);
}
