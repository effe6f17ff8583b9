import { IgnError } from '@ign-train/base';
import type { NetPredicate } from '@ign-train/provenance/internal';
import type { ModelFamily } from './family.js';
import { makePlan, type Plan } from './plan.js';

/** The plan that a statement records. It is a stranger's, so it is checked like one that was typed, and gets no default. */
export function recordedPlan(family: ModelFamily, run: NetPredicate, setPositions: number[]): Promise<Plan> {
  const { stages = [], ...parameters } = run.parameters as Partial<Plan>;
  delete parameters.checkpointEvery;
  delete parameters.random;
  const isSound = ({ data, validation = [] }: Plan['stages'][number]): boolean =>
    Array.isArray(data) &&
    Array.isArray(validation) &&
    data.every((one) => Number.isInteger(one?.set) && run.training[one.set]) &&
    validation.every((set) => Number.isInteger(set) && run.validation[set]);
  if (!Array.isArray(stages) || !stages.every((stage) => stage && isSound(stage)))
    throw new IgnError('NOT_REPRODUCIBLE', 'a stage of the manifest names no data set of the run');
  return makePlan(
    family,
    { ...parameters, arch: run.architecture!, description: run.description ?? null },
    stages.map(({ data, validation, ...parameters }) => ({ data, validation, parameters })),
    setPositions,
    { plan: parameters },
  );
}
