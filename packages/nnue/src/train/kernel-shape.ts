import { BLACK, KING, makePiece, ROOK, WHITE } from '@ign-train/chess';
import type { NnueShape } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { sharedRowsOf } from '../features.js';
import type { NnueParameters } from './parameters.js';
import { CASTLING_ROOK } from './samples.js';
import { targets } from './targets.js';

// 32 pieces, each with an own and a shared row, and the bias come to 32767 at most: no accumulator can overflow.
const [OUTPUT_SCALE, SKIP_SCALE] = [9600, 9600 / 8128];
const ROW_LIMIT = 480;
const BIAS_LIMIT = 2047;
// Inputs are never negative, so Adam's steps on a neuron's weights all push it one way. A wider layer takes smaller
// steps, or its neurons leave the open part of their activation for good.
const FULL_RATE_INPUTS = 512;

export function kernelShape(architecture: Architecture, parameters: NnueParameters, hasBase: boolean): NnueShape {
  const { features, width, activation, one, hasPsqt, stacks, stackOfCount, layers, valueScale } = architecture;
  const sharedRowOf = sharedRowsOf(features);
  return {
    width,
    activation,
    buckets: features.buckets,
    bucketRows: 64 * features.planeCount,
    sharedRows: sharedRowOf.reduce((count, row) => Math.max(count, row + 1), 0),
    stacks,
    hasBase,
    hasPsqt,
    row: { unit: one, limit: ROW_LIMIT },
    bias: { unit: one, limit: BIAS_LIMIT },
    psqt: { unit: OUTPUT_SCALE, limit: 1 << 20 },
    layers: layers.map(({ paddedInputs, outputs, weightScale, biasScale }) => ({
      inputs: paddedInputs,
      outputs,
      weight: {
        unit: weightScale * Math.min(1, FULL_RATE_INPUTS / paddedInputs),
        limit: parameters.weightLimit,
      },
      bias: { unit: biasScale, limit: activation === 'squared' ? 32767 : 1 << 21 },
    })),
    anchors: Int32Array.of(makePiece(WHITE, KING), makePiece(BLACK, KING)),
    anchorBuckets: features.kingBuckets,
    anchorMasks: features.kingMasks,
    planes: features.planes.map((plane, i) => ((i & 7) === CASTLING_ROOK ? features.planes[(i & ~7) | ROOK] : plane)),
    sharedRowOf,
    stackOfCount,
    outputScale: valueScale,
    outputOffset: targets[parameters.target].offset,
    sigmoidScale: parameters.sigmoidScale,
    // A hair more, so that a product that should be whole does not fall short and truncate to one less.
    skipScale: SKIP_SCALE * (1 + 1e-12),
  };
}
