import type { CommonParameters, StoredArchitecture, ParameterSchema } from '@ign-train/core/internal';
import { RELEASES } from '../formula/releases.js';
import { parseArchitecture } from '../named.js';
import { filterSchemas, type Filters } from './filters/settings.js';
import { learningSchemas, type Learning } from './learning.js';
import { CENTIPAWNS, DESCRIBED, TARGET_NAMES } from './targets.js';

export interface NnueParameters extends Learning, Filters {
  target: string;
}

export const nnueSchemas: Record<keyof NnueParameters, ParameterSchema> = {
  target: { description: 'the engine whose scale the net must have', type: 'string', enum: TARGET_NAMES },
  ...learningSchemas,
  ...filterSchemas,
};

export function nnueDefaults(
  given: Partial<CommonParameters & NnueParameters> & StoredArchitecture,
  positions: number,
): NnueParameters & Partial<CommonParameters> {
  const { name, description, features, hasFactoriser, layers } = parseArchitecture(given.description ?? given.arch);
  const { batch = 16384, learningRate = 0.002, target = description.engine ? DESCRIBED : CENTIPAWNS } = given;
  // King-specific rows overfit first. They forget within a fixed share of an epoch, so with much data they hardly do.
  const forgetting = Math.min(0.25, (10 * batch) / positions);
  return {
    arch: name,
    learningRate,
    target,
    sigmoidScale: 220,
    optimiser: 'adamw',
    pieceFactors: hasFactoriser || features.buckets === 1,
    // The output has no activation to get stuck in.
    fullRateInputs: layers.length === 1 ? layers[0].paddedInputs : 512,
    packMoments: true,
    packGradients: true,
    saveUpSteps: true,
    weightDecay: 0,
    kingDecay: hasFactoriser ? Number((forgetting / learningRate).toPrecision(3)) : 0,
    weightLimit: RELEASES[target]?.saturates ? 64 : 127,
    // A feature set that mirrors by itself would see no difference.
    mirror: features.kingMasks[0] === features.kingMasks[7],
    skipChecks: true,
    skipTactical: true,
    skipUnscored: true,
    minPly: 0,
    maxScore: 10000,
    randomSkip: 0,
    pieceWeights: Array(8).fill(1),
  };
}
