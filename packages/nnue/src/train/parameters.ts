import type { CommonParameters, StoredArchitecture, ParameterSchema } from '@ign-train/core';
import { RELEASES } from '../formula/releases.js';
import { parseArchitecture } from '../named.js';
import { learningSchemas, type Learning } from './learning.js';
import { CENTIPAWNS, DESCRIBED, TARGET_NAMES } from './targets.js';

export interface NnueParameters extends Learning {
  target: string;
  mirror: boolean;
  skipChecks: boolean;
  skipTactical: boolean;
  skipUnscored: boolean;
  minPly: number;
  maxScore: number;
  randomSkip: number;
  pieceWeights: number[];
}

export const nnueSchemas: Record<keyof NnueParameters, ParameterSchema> = {
  target: { description: 'the engine whose scale the net must have', type: 'string', enum: TARGET_NAMES },
  ...learningSchemas,
  mirror: { description: 'mirror half of the positions that have no castling rights', type: 'boolean' },
  skipChecks: { description: 'leave out positions in check', type: 'boolean' },
  skipTactical: { description: 'leave out positions whose move captures or promotes', type: 'boolean' },
  skipUnscored: {
    description: 'leave out positions without a score, instead of learning their result',
    type: 'boolean',
  },
  minPly: { description: 'leave out positions before this ply', type: 'integer', minimum: 0 },
  maxScore: { description: 'leave out scores beyond this many centipawns', type: 'integer', minimum: 0 },
  randomSkip: {
    description: 'the chance of leaving a position out of an epoch',
    type: 'number',
    minimum: 0,
    maximum: 0.99,
  },
  pieceWeights: {
    description: 'eight relative weights, for positions with up to 4, 8, ... 32 pieces',
    type: 'array',
    items: { type: 'number', minimum: 0 },
    minItems: 8,
    maxItems: 8,
  },
};

export function nnueDefaults(
  given: Partial<CommonParameters & NnueParameters> & StoredArchitecture,
  positions: number,
): NnueParameters & Partial<CommonParameters> {
  const { name, description, features, hasFactoriser } = parseArchitecture(given.description ?? given.arch);
  const { batch = 16384, learningRate = 0.002, target = description.engine ? DESCRIBED : CENTIPAWNS } = given;
  // King-specific rows overfit first. They forget within a fixed share of an epoch, so with much data they hardly do.
  const forgetting = Math.min(0.25, (10 * batch) / positions);
  return {
    arch: name,
    learningRate,
    target,
    sigmoidScale: 220,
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
