import type { CommonParameters, ParameterSchema } from '@ign-train/core/internal';
import { architectureOf } from '../net/architecture.js';
import { shapesOf } from '../net/weights.js';

export interface ZeroParameters {
  valueWeight: number;
  patience: number;
  weightDecay: number;
  mirror: boolean;
  pieceWeights: number[];
  quietValues: boolean;
}

export const zeroSchemas: Record<keyof ZeroParameters, ParameterSchema> = {
  valueWeight: { description: "how much the value's loss counts beside the policy's", type: 'number', minimum: 0 },
  patience: {
    description: 'stop after this many held-out losses in a row that are worse than the best; 0 is never',
    type: 'integer',
    minimum: 0,
  },
  quietValues: { description: 'learn no value from positions in check or whose move captures', type: 'boolean' },
  weightDecay: { description: 'decoupled weight decay', type: 'number', minimum: 0 },
  mirror: { description: 'mirror half of the positions that have no castling rights', type: 'boolean' },
  pieceWeights: {
    description: 'eight relative weights, for positions with up to 4, 8, ... 32 pieces',
    type: 'array',
    items: { type: 'number', minimum: 0 },
    minItems: 8,
    maxItems: 8,
  },
};

export function zeroDefaults(
  given: Partial<CommonParameters> & { arch: string },
): ZeroParameters & Partial<CommonParameters> {
  const architecture = architectureOf(given.arch);
  shapesOf(architecture);
  return {
    arch: architecture.name,
    batch: Math.min(given.batch ?? Infinity, 1024),
    learningRate: 0.004,
    scoreWeight: 0.8,
    valueWeight: 10,
    patience: 3,
    weightDecay: 0.03,
    mirror: true,
    // Openings are much alike, and endgames are where a small net throws its wins away.
    pieceWeights: [1, 1, 1, 1, 1, 1, 0.8, 0.5],
    // A small net cannot tell how an exchange ends. The search can, if the values at its end are sound.
    // One that is shown the attacks can learn it, and then the search need not average over half-done exchanges.
    quietValues: !architecture.encoding,
  };
}
