import { BLACK, KING, makePiece, ROOK, WHITE } from '@ign-train/chess/internal';
import type { NnueProgram } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { sharedRowsOf } from '../features.js';
import { KernelColumns } from './columns.js';
import type { NnueParameters } from './parameters.js';
import { CASTLING_ROOK } from './samples.js';
import { blendedOperations, CENTIPAWNS, formulaOfTarget } from './targets.js';

type Settings = Partial<
  Pick<NnueParameters, 'target' | 'optimiser' | 'packMoments' | 'packGradients' | 'pieceFactors'>
>;

/** The net as the kernel takes it. `hasBase` is for a run that starts from a net. */
export function programOf(architecture: Architecture, settings: Settings = {}, hasBase = false): NnueProgram {
  const { features, hasFactoriser, hasPsqt, tensors } = architecture;
  const { target = CENTIPAWNS, optimiser, packMoments = false, packGradients = false, pieceFactors = false } = settings;
  const { width, inputs } = new KernelColumns(architecture);
  const bucketRows = 64 * features.planeCount;
  const sharedRowOf = hasFactoriser
    ? sharedRowsOf(features)
    : new Int32Array(pieceFactors ? bucketRows : 0).map((_, row) => row);
  const formula = formulaOfTarget(target, architecture.description);
  return {
    width,
    buckets: features.buckets,
    bucketRows,
    sharedRows: sharedRowOf.reduce((count, shared) => Math.max(count, shared + 1), 0),
    sharedRowOf,
    outputBuckets: architecture.outputBuckets,
    outputBucketOfCount: architecture.outputBucketOfCount,
    hasPsqt,
    anchors: Int32Array.of(makePiece(WHITE, KING), makePiece(BLACK, KING)),
    anchorBuckets: features.kingBuckets,
    anchorMasks: features.kingMasks,
    planes: features.planes.map((plane, i) => ((i & 7) === CASTLING_ROOK ? features.planes[(i & ~7) | ROOK] : plane)),
    relations: architecture.relations.map((relation) => ({
      ...relation,
      weightLimit: tensors[relation.weights].limit,
    })),
    layers: architecture.layers.map(({ paddedInputs, outputs }, i) => ({
      inputs: i ? paddedInputs : inputs,
      outputs,
      weightLimit: tensors[`l${i + 1}w`].limit,
    })),
    operations: blendedOperations(architecture.operations, formula?.blend),
    outputScale: architecture.valueScale,
    outputOffset: formula?.offset ?? 0,
    hasBase,
    packsPieceMoments: packMoments,
    hasByteGradients: packGradients,
    hasSlowWeights: optimiser === 'ranger',
    hasFactors: pieceFactors,
  };
}
