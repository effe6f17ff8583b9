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

/**
 * A score becomes an expected result by the mean of sigmoid((score ± offset) / scale). The error is the net's less the
 * target's, and the loss its size to the power `exponent`.
 */
export interface NnueLoss {
  /** The share of the target that comes from the label; the rest comes from the game's result. */
  scoreWeight: number;
  /** For the net's score. */
  sigmoidScale: number;
  sigmoidOffset: number;
  /** For the label. */
  labelScale: number;
  labelOffset: number;
  /** From 1 to 4. */
  exponent: number;
  /** An error above 0 costs this share more. */
  asymmetry: number;
}

/** A value becomes keep * value − stride * momentum / √variance, within ±limit. All are floats in the net's integer units. */
export interface NnueUpdate {
  stride: number;
  keep: number;
  limit: number;
}

export interface NnueStep {
  beta1: number;
  beta2: number;
  /** Added to the bits of packed moments before 19 and 12 of them are cut off. Half of that range rounds to nearest. */
  momentumRounding: number;
  varianceRounding: number;
  /** Added, as a gradient, to the deltas times the weights at each input of the first dense layer. From 0 to 32767. */
  sparsity: number;
  /** Unless 0, the slow weights end the step by moving this share of the way to the values, which then become them. */
  lookahead: number;
  /** By name, for each trained tensor. */
  updates: Record<string, NnueUpdate>;
}

/**
 * A net in training. Its tensors are `input` and `psqt` (each `.own`, `.shared` and `.base`), `input.bias`,
 * `input.factors`, those of the relations, and `layerN.weight` and `layerN.bias` (each `.own` and `.shared`). Trained
 * ones have a `.momentum` and a `.variance`, or both in `.moments`.
 *
 * Only the rows that a batch touches learn. `pending` and `psqt.pending` hold the decay that the pieces' rows have missed
 * since. A row is own * pending + shared + base, and a dense value own + shared, both rounded to nearest, ties to even.
 */
export interface NnueKernel {
  names(): string[];
  /** A copy. */
  get(name: string): Float32Array;
  /** With these two, a large tensor can be read without a whole copy. */
  lengthOf?(name: string): number;
  slice?(name: string, start: number, end: number): Float32Array;
  set(name: string, values: Float32Array): void;
  /** Gives the summed loss, and then learns if there is a `step`. `samples` is free again at once. */
  run(samples: Uint32Array, loss: NnueLoss, step?: NnueStep): Promise<number>;
  /** Frees its memory at once. */
  close?(): void;
}
