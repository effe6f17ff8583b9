/** Four words of input bits, then a word with the score in 1/128 (16 bits), the result (8), the phase (7) and a spare bit. */
export const FM_SAMPLE_WORDS = 5;
/** The linear lanes at the start of a row. */
export const FM_CURVES = 16;
export const FM_MAX_PATTERNS = 48;

/**
 * A factorization machine over patterns. Each pattern reads a code from the input bits, and the code selects a slot and
 * an order for its latent lanes. A slot's row holds the shares of 16 curves over the phases, then its latent vector.
 */
export interface FmLayout {
  /** Latent lanes: a multiple of 8, up to 64. */
  width: number;
  /** By nibble of the input (32), its value (16) and pattern (48): what it adds to the code, modulo 2^16. */
  nibbleCodes: Uint16Array;
  /** By pattern: where its codes start in `entries`. */
  firstEntries: Int32Array;
  /** Twice the slot, plus a bit that chooses between the pattern's two lane orders. */
  entries: Int32Array;
  /** By pattern and that bit: which of `laneOrders` applies. */
  orderNumbers: Int32Array;
  /** Eight orders of eight lanes, applied to each group of eight: lane l takes the row's lane `order[l]`. */
  laneOrders: Int32Array;
  /** By slot, a bit for each order that must leave its row unchanged. */
  stabilisers: Int32Array;
  /** Where each shape's slots start, then the slot count. A shape's patterns select only its own slots. */
  shapeSlots: Int32Array;
  /** Where each shape's patterns start, then the pattern count. */
  shapePatterns: Int32Array;
  /** By pattern: 1 if its rows have a latent vector, else 0. The patterns of a shape agree. */
  hasLatents: Int32Array;
  /** By phase and curve. */
  curves: Float32Array;
  /** Fixed weights in 1/128 that are added to the value: for each phase, one for each slot and then a bias. */
  base?: Int16Array;
}

export interface FmStep {
  /** Counts from 1. */
  step: number;
  linearRate: number;
  latentRate: number;
  linearPenalty: number;
  latentPenalty: number;
  /** The linear part learns from this share of its own error, and for the rest from the error of the whole. */
  standalone: number;
}

/**
 * A step updates only the rows that its batch selects. The linear and the latent part of a row each move by
 * rate × gradient / (root of the part's mean squared gradient over all steps so far), and then shrink by the L2 penalty
 * of every step since the row's last update. Latents stay within [-1, 127/128].
 */
export interface FmKernel {
  /** By slot, `fmStride(width)` floats. */
  readonly rows: Float32Array;
  /** By slot: the summed squared gradients of the linear part, then of the latent part. */
  readonly squares: Float32Array;
  /** By slot: the step of its last update, or 0. */
  readonly lastSteps: Uint32Array;
  /** The value of each sample of the last run, before any update. */
  readonly values: Float32Array;
  /** Gives the summed squared error, and learns if `step` is given. Runs must not overlap. */
  run(samples: Uint32Array, scoreWeight: number, step?: FmStep): Promise<number>;
}

/** Floats from one row to the next. Lanes beyond the width stay zero. */
export const fmStride = (width: number): number => FM_CURVES + 16 * Math.ceil(width / 16);
