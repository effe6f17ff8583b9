// Telling a run that has come apart from one that is only slow to learn.
import { IgnError } from '@ign-train/base';
import type { Plan } from './plan.js';
import type { Measurement } from './progress.js';

/** Noise and overfitting do not take both losses this far above that of the starting weights. */
const RISE = 3;
/** The loss of fewer positions says too little. */
const LEAST_BATCH = 32;

export const highestRate = ({ stages }: Plan): number => Math.max(...stages.map((stage) => stage.learningRate));

export const lowerTheRate = (plan: Plan): string =>
  `The learning rate of ${highestRate(plan)} is probably too high: try a tenth of it with --learning-rate, in another folder`;

/** Says how far the loss has risen, if that is beyond doubt. `firstLoss` is that of the run's first batch. */
export function riseOf(plan: Plan, firstLoss: number | undefined, last: Measurement): string | undefined {
  // The loss of a later stage, or of another blend of score and result, is another quantity.
  const [{ scoreWeight, positions }] = plan.stages;
  const isComparable =
    plan.batch >= LEAST_BATCH &&
    last.positions <= positions &&
    plan.stages.every(({ finalScoreWeight }) => finalScoreWeight === scoreWeight);
  if (!firstLoss || !isComparable || Math.min(last.trainingLoss, last.validationLoss) <= RISE * firstLoss) return;
  return `the loss has risen from ${firstLoss.toPrecision(3)} to ${last.trainingLoss.toPrecision(3)}`;
}

export function diverged(plan: Plan, sign: string): IgnError {
  const message = `the run diverged: ${sign}. ${lowerTheRate(plan)}. No net was written; the checkpoint is kept`;
  return new IgnError('DIVERGED', message, { kind: 'failure' });
}
