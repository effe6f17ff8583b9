import type { CommonParameters, StoredArchitecture } from '@ign-train/core/internal';
import { parseArchitecture } from '../named.js';
import type { NnueParameters } from './parameters.js';

/** What a checkpoint that was converted from a net stores as its parameters. These are part of a stored format. */
export function conversionDefaults({
  arch,
  description,
}: StoredArchitecture): NnueParameters & Partial<CommonParameters> {
  const { name, features, hasFactoriser } = parseArchitecture(description ?? arch);
  return {
    arch: name,
    learningRate: 0.002,
    target: 'centipawns',
    sigmoidScale: 220,
    weightDecay: 0,
    kingDecay: hasFactoriser ? 125 : 0,
    weightLimit: 127,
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
