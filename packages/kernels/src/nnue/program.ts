import type { Operation, RelationTable } from '../operations.js';

export interface NnueLayerShape {
  /** Padded to a multiple of 32. */
  inputs: number;
  outputs: number;
  /** No weight is larger. Up to 127, the layer may multiply bytes. */
  weightLimit: number;
}

/**
 * A net as the kernels take it: its input tables, and the operations that every reading of it walks. Tables are indexed
 * by the viewing side first.
 */
export interface NnueProgram {
  /**
   * A multiple of 32, or of 64 before a pairwise product. It may be more than the operations' sizes say: a column whose
   * weights are all zero stays so. The first layer's `inputs` follow from it.
   */
  width: number;
  /** King buckets. */
  buckets: number;
  /** 64 for each plane. */
  bucketRows: number;
  /** The factoriser's rows; may be 0. */
  sharedRows: number;
  outputBuckets: number;
  hasPsqt: boolean;
  /** [2]: the nibble of the piece whose square picks the bucket and the mask. */
  anchors: Int32Array;
  /** [2][64] */
  anchorBuckets: Int32Array;
  /** [2][64]: what every square is XORed with. */
  anchorMasks: Int32Array;
  /** [2][16]: the plane of each nibble, or -1. */
  planes: Int32Array;
  /** [buckets * bucketRows], or empty without shared rows. */
  sharedRowOf: Int32Array;
  /** [33]: by the number of pieces. */
  outputBucketOfCount: Int32Array;
  /** Their tensors are named by their kind, and by that with `.psqt`. No weight is larger than `weightLimit`. */
  relations: readonly (RelationTable & { weightLimit: number })[];
  layers: NnueLayerShape[];
  operations: readonly Operation[];
  /** The net's score is raw * outputScale * the sample's factor + outputOffset. */
  outputScale: number;
  outputOffset: number;

  /** Adds fixed rows to the trained ones, so that weight decay pulls toward them and not toward 0. */
  hasBase: boolean;
  /** Whether `input.own` keeps both of Adam's moments in one word, as threats and pawn pairs always do. */
  packsPieceMoments: boolean;
  /** Whether the gradients at the accumulators are rounded to bytes, on scales that `input.gradientSizes` gives. */
  hasByteGradients: boolean;
  /** Whether the tensors have a `.slow` copy, for `NnueStep.lookahead`. */
  hasSlowWeights: boolean;
  /**
   * Whether each plane of 64 shared rows also learns as a whole, by rank and by file. `input.factors` has those 17 rows
   * for each plane. They hold only the last step's moves, which that step adds to the shared rows, so their `keep` is 0.
   */
  hasFactors: boolean;
}
