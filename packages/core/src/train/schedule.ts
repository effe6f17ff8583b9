import { cos, exp, log } from '../maths.js';
import type { StageParameters } from './parameters.js';

/** The settings of step `number`, from 0, of a stage with `steps` steps. */
export function scheduleAt(
  stage: StageParameters,
  number: number,
  steps: number,
): { learningRate: number; scoreWeight: number } {
  const { schedule, finalRateRatio, drops, scoreWeight, finalScoreWeight } = stage;
  const warmupSteps = Math.floor(stage.warmup * steps);
  const progress = (number - warmupSteps) / Math.max(1, steps - warmupSteps - 1);
  const dropped = Math.min(drops, Math.floor(progress * (drops + 1)));
  let ratio = 1;
  if (number < warmupSteps) ratio = (number + 1) / (warmupSteps + 1);
  else if (schedule === 'cosine') ratio = finalRateRatio + ((1 - finalRateRatio) * (1 + cos(Math.PI * progress))) / 2;
  else if (schedule === 'linear') ratio = finalRateRatio + (1 - finalRateRatio) * (1 - progress);
  else if (schedule === 'exponential') ratio = exp(log(finalRateRatio) * progress);
  else if (schedule === 'step' && dropped > 0) ratio = exp((log(finalRateRatio) * dropped) / drops);
  return {
    learningRate: stage.learningRate * ratio,
    scoreWeight: scoreWeight + ((finalScoreWeight - scoreWeight) * number) / Math.max(1, steps - 1),
  };
}
