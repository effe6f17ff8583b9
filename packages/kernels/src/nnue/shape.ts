/**
 * A sample is eight little-endian words:
 *
 * - 0 and 1: the occupied squares; 2 to 5: a nibble for each, ascending, low nibble first
 * - 6: the label, a float32
 * - 7, bits 0 to 7: twice the result (0 to 2), plus 4 if there is none, or plus 8 if there is no label
 * - 7, bit 8: the side to move; bit 9: mirror the board left to right
 * - 7, bits 16 to 31: this position's factor on the net's output, in 1/8192
 */
export const NNUE_SAMPLE_WORDS = 8;

/** Values are floats in the net's integer units. */
export interface NnueRange {
  /** The integer that stands for 1, which scales the learning rate. */
  unit: number;
  /** An update leaves the value within ± this. */
  limit: number;
}

export interface NnueLayerShape {
  /** Padded to a multiple of 32. */
  inputs: number;
  outputs: number;
  weight: NnueRange;
  bias: NnueRange;
}

/** A net as the kernel needs to know it. Tables are indexed by the viewing side first. */
export interface NnueShape {
  width: number;
  /**
   * - `clipped`: 0..127, then three layers.
   * - `pairwise`: the same, but the accumulator's halves are multiplied together, the first layer's outputs are
   *   passed on both squared and plain, and its last one, times `skipScale`, goes straight to the output.
   * - `squared`: 0..255 squared, then one layer.
   */
  activation: 'clipped' | 'pairwise' | 'squared';
  buckets: number;
  /** 64 for each plane. */
  bucketRows: number;
  /** The factoriser's rows; may be 0. */
  sharedRows: number;
  stacks: number;
  /** Adds fixed rows to the trained ones, so that weight decay pulls toward them and not toward 0. */
  hasBase: boolean;
  hasPsqt: boolean;
  row: NnueRange;
  bias: NnueRange;
  psqt: NnueRange;
  layers: NnueLayerShape[];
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
  stackOfCount: Int32Array;
  /** The prediction is sigmoid((raw * outputScale * the sample's factor + outputOffset) / sigmoidScale). */
  outputScale: number;
  outputOffset: number;
  sigmoidScale: number;
  skipScale: number;
}

export interface NnueStep {
  /** The learning rate with Adam's bias correction. */
  rate: number;
  /** What weight decay leaves of shared rows and dense weights, and of a bucket's own rows. */
  keep: number;
  ownKeep: number;
}

/**
 * A net in training. Its tensors are `input` and `psqt` (each `.own`, `.shared` and `.base`), `input.bias`, `pending`,
 * and `layerN.weight` and `layerN.bias` (each `.own` and `.shared`). Trained ones have a `.momentum` and a `.variance`.
 * A row is own * pending + shared + base, and a dense value own + shared, both rounded to nearest, ties to even.
 */
export interface NnueKernel {
  names(): string[];
  /** A copy. */
  get(name: string): Float32Array;
  set(name: string, values: Float32Array): void;
  /** Gives the summed squared error, and then learns if there is a `step`. `samples` is free again at once. */
  run(samples: Uint32Array, scoreWeight: number, step?: NnueStep): Promise<number>;
}
