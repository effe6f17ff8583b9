import { BLACK, KING, makePiece, ROOK, WHITE } from '@ign-train/chess';
import type { NnueLayerShape, NnueProgram, NnueRange } from '@ign-train/kernels/internal';
import type { Architecture, Tensor } from '../architecture.js';
import { sharedRowsOf } from '../features.js';
import { KernelColumns } from './columns.js';
import type { NnueParameters } from './parameters.js';
import { CASTLING_ROOK } from './samples.js';
import { blendedOperations, formulaOfTarget } from './targets.js';

// Inputs are never negative, so Adam's steps on a neuron's weights all push it one way. A wider layer takes smaller
// steps, or its neurons leave the open part of their activation for good.
const FULL_RATE_INPUTS = 512;
const LARGEST_BYTE = 127;
const KERNEL_LIMIT = 2 ** 30;

const rangeOf = ({ scale, limit }: Tensor): NnueRange => ({ unit: scale, limit: Math.min(limit, KERNEL_LIMIT) });

function layerShapes(architecture: Architecture, firstInputs: number, weightLimit: number): NnueLayerShape[] {
  return architecture.layers.map(({ paddedInputs, outputs }, i) => {
    const weights = architecture.tensors[`l${i + 1}w`];
    const { unit, limit } = rangeOf(weights);
    return {
      inputs: i ? paddedInputs : firstInputs,
      outputs,
      weight: {
        unit: unit * Math.min(1, FULL_RATE_INPUTS / paddedInputs),
        limit: weights.type !== 'f32' && limit <= LARGEST_BYTE ? Math.min(limit, weightLimit) : limit,
      },
      bias: rangeOf(architecture.tensors[`l${i + 1}b`]),
    };
  });
}

/** The net as the kernel takes it. `hasBase` is for a run that starts from a net. */
export function programOf(
  architecture: Architecture,
  parameters: Pick<NnueParameters, 'weightLimit' | 'target' | 'sigmoidScale' | 'lossExponent'>,
  hasBase: boolean,
): NnueProgram {
  const { features, hasFactoriser, hasPsqt, stacks, stackOfCount, tensors } = architecture;
  const { width, inputs } = new KernelColumns(architecture);
  const sharedRowOf = hasFactoriser ? sharedRowsOf(features) : new Int32Array();
  const row = rangeOf(tensors.l0w);
  const formula = formulaOfTarget(parameters.target, architecture.description);
  const operations = blendedOperations(architecture.operations, formula?.blend);
  return {
    ...{ width, stacks, stackOfCount, hasBase, hasPsqt, operations, sharedRowOf },
    buckets: features.buckets,
    bucketRows: 64 * features.planeCount,
    sharedRows: sharedRowOf.reduce((count, shared) => Math.max(count, shared + 1), 0),
    row: { ...row, limit: hasFactoriser ? row.limit / 2 : row.limit },
    bias: rangeOf(tensors.l0b),
    psqt: hasPsqt ? rangeOf(tensors.psqt) : { unit: 1, limit: 1 },
    relations: architecture.relations.map((relation) => ({ ...relation, range: rangeOf(tensors[relation.weights]) })),
    layers: layerShapes(architecture, inputs, parameters.weightLimit),
    anchors: Int32Array.of(makePiece(WHITE, KING), makePiece(BLACK, KING)),
    anchorBuckets: features.kingBuckets,
    anchorMasks: features.kingMasks,
    planes: features.planes.map((plane, i) => ((i & 7) === CASTLING_ROOK ? features.planes[(i & ~7) | ROOK] : plane)),
    outputScale: architecture.valueScale,
    outputOffset: formula?.offset ?? 0,
    sigmoidScale: parameters.sigmoidScale,
    lossExponent: parameters.lossExponent ?? 2,
  };
}
