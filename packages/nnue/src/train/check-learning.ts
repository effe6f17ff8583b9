// Refuses settings that cannot work with the net or the optimiser.
import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';
import type { PlanOf } from '@ign-train/core/internal';
import type { Architecture } from '../architecture.js';
import { shortNumber } from '../description/limits.js';
import { learningByStage } from './learning.js';
import { Optimiser } from './optimiser.js';
import type { NnueParameters } from './parameters.js';
import { programOf } from './program.js';

const LARGEST_SPARSITY = 32766;

function refuse(key: string, cause: string): never {
  throw new IgnError('BAD_PARAMETER', `"${key}" ${cause}`);
}

function checkTensors({ tensors, learning }: Optimiser): void {
  const wholes = new Map(tensors.map(({ tensor }) => [tensor.name, tensor]));
  const parts = tensors.filter(({ part }) => part).map(({ tensor, part }) => `${tensor.name}.${part}`);
  const known = {
    tensorRates: [...wholes.keys(), ...parts],
    tensorDecays: [...wholes.keys(), ...parts.filter((part) => !part.endsWith('.factors'))],
    tensorLimits: [...wholes.keys()],
  };
  for (const [key, names] of Object.entries(known)) {
    const stray = Object.keys(learning[key as keyof typeof known] ?? {}).find((name) => !names.includes(name));
    if (stray !== undefined)
      refuse(key, `names "${stray}"${didYouMean(stray, names)}, but for this net it takes ${names.join(', ')}`);
  }
  for (const [name, limit] of Object.entries(learning.tensorLimits ?? {})) {
    const { type, scale, limit: largest } = wholes.get(name)!;
    const slack = type === 'f32' ? 0 : 0.5;
    if (limit * scale > largest + slack)
      refuse(
        `tensorLimits.${name}`,
        `is ${limit}, but the net's description allows ${shortNumber(largest / scale)} at most`,
      );
    if (limit * scale <= slack) refuse(`tensorLimits.${name}`, `is ${limit}, so every value would be 0`);
  }
  if (tensors.every(({ unit }) => unit === 0)) refuse('tensorRates', 'freezes every tensor, so nothing would learn');
}

export function checkLearning(architecture: Architecture, run: PlanOf<NnueParameters>): void {
  for (const key of ['lookaheadSteps', 'lookaheadShare'] as const)
    if (run[key] !== undefined && run.optimiser !== 'ranger')
      refuse(key, 'belongs to the optimiser ranger; adamw does not look ahead');
  if (run.optimiser === 'ranger' && (run.beta2 ?? 1) < 0.7)
    refuse('beta2', `is ${run.beta2}, but below 0.7 ranger never trusts its variance, and so never takes a step`);
  if (run.pieceFactors && architecture.features.buckets > 1 && !architecture.hasFactoriser)
    refuse(
      'pieceFactors',
      "needs rows that the king buckets share, but the net's description turns its factoriser off",
    );
  const program = programOf(architecture, run, false);
  for (const learning of learningByStage(run)) {
    const optimiser = new Optimiser(architecture, program, learning);
    checkTensors(optimiser);
    const { sparsity } = learning;
    if (optimiser.sparsity > LARGEST_SPARSITY)
      refuse(
        'sparsity',
        `is ${sparsity}, but this net's gradients hold ${((sparsity! * LARGEST_SPARSITY) / optimiser.sparsity).toPrecision(2)} at most`,
      );
  }
}
