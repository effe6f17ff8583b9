// A net read as numbers: rounded as its engine rounds them, or not at all.
import type { Architecture, Numbers, Tensors } from './architecture.js';
import { walk, type Reading } from './walk.js';

export interface Rounding {
  /** Division by a power of two. */
  shifted(value: number, divisor: number): number;
  divided(value: number, divisor: number): number;
  float(value: number): number;
  /** `x` times the weights from `at` on. */
  integerSum(x: Float64Array, weights: Numbers, at: number): number;
  wrapped(value: number): number;
}

export const AS_THE_ENGINE: Rounding = {
  shifted: (value, divisor) => Math.floor(value / divisor),
  divided: (value, divisor) => Math.trunc(value / divisor) + 0,
  float: Math.fround,
  integerSum(x, weights, at) {
    let sum = 0;
    for (let i = 0; i < x.length; i++) sum = (sum + Math.imul(x[i], weights[at + i])) | 0;
    return sum;
  },
  wrapped: (value) => value | 0,
};

export const UNROUNDED: Rounding = {
  // A shift rounds down, and so loses almost half a unit on average.
  shifted: (value, divisor) => (value - (divisor - 1) / 2) / divisor,
  divided: (value, divisor) => value / divisor,
  float: (value) => value,
  integerSum(x, weights, at) {
    let sum = 0;
    for (let i = 0; i < x.length; i++) sum += x[i] * weights[at + i];
    return sum;
  },
  wrapped: (value) => value,
};

/** One colour's sums over its active rows. */
export interface Sums {
  values: ArrayLike<number>;
  psqt: ArrayLike<number>;
}

const SIXTH = Math.fround(1 / 6);

const within = (value: number, max: number): number => (value > 0 ? (value < max ? value : max) : 0);

export class Arithmetic {
  /** What each operation gave in the last pass. */
  readonly vectors: Float64Array[];
  private readonly reading: Reading<Float64Array>;
  private views: Sums[] = [];
  private bucket = 0;

  constructor(
    private readonly architecture: Architecture,
    tensors: Tensors,
    { shifted, divided, float, integerSum, wrapped }: Rounding,
  ) {
    const { operations, layers } = architecture;
    const vectors = (this.vectors = operations.map(({ size }) => new Float64Array(size)));
    function each(at: number, numberAt: (i: number) => number): Float64Array {
      const y = vectors[at];
      for (let i = 0; i < y.length; i++) y[i] = numberAt(i);
      return y;
    }
    function joined(at: number, first: ArrayLike<number>, second: ArrayLike<number>): Float64Array {
      vectors[at].set(first);
      vectors[at].set(second, first.length);
      return vectors[at];
    }
    const product = (isFloat: boolean, value: number, divisor: number): number =>
      isFloat ? float(value) : Math.max(0, shifted(value, divisor));

    this.reading = {
      accumulate: (_, at) => joined(at, this.views[0].values, this.views[1].values),
      psqt: (_, at) => each(at, () => divided(this.views[0].psqt[this.bucket] - this.views[1].psqt[this.bucket], 2)),
      clip({ isFloat, shift, max }, at, x) {
        const y = vectors[at];
        const divisor = 2 ** shift;
        for (let i = 0; i < y.length; i++) y[i] = within(isFloat ? x[i] : shifted(x[i], divisor), max);
        return y;
      },
      square({ isFloat, shift, max }, at, x) {
        const y = vectors[at];
        const divisor = 2 ** shift;
        for (let i = 0; i < y.length; i++) y[i] = within(product(isFloat, x[i] * x[i], divisor), max);
        return y;
      },
      pairwise({ isFloat, parts, shift, size }, at, x) {
        const y = vectors[at];
        const divisor = 2 ** shift;
        const half = size / parts;
        for (let start = 0; start < size; start += half) {
          for (let i = start; i < start + half; i++)
            y[i] = product(isFloat, x[start + i] * x[start + half + i], divisor);
        }
        return y;
      },
      hardSwish: (_, at, x) => each(at, (i) => float(x[i] * within(float(float(x[i] * SIXTH) + 0.5), 1))),
      dense: ({ from, layer, isFloat, sumDivide, sumShift, sumFactor, biasMultiply, biasDivide }, at, x) => {
        const { outputs, paddedInputs } = layers[layer];
        const weights = tensors[`l${layer + 1}w`];
        const biases = tensors[`l${layer + 1}b`];
        return each(at, (output) => {
          const row = this.bucket * outputs + output;
          if (operations[from].isFloat)
            return x.reduce(
              (sum, input, i) => float(sum + float(input * weights[row * paddedInputs + i])),
              biases[row],
            );
          const sum = shifted(divided(integerSum(x, weights, row * paddedInputs), sumDivide), 2 ** sumShift);
          if (isFloat) return float(float(float(sum) * sumFactor) + biases[row]);
          return wrapped(sum + divided(biases[row] * biasMultiply, biasDivide));
        });
      },
      rescale: ({ multiply, divide, shift }, at, x) =>
        each(at, (i) => wrapped(shifted(divided(x[i] * multiply, divide), 2 ** shift))),
      toFloat: ({ factor }, at, x) => each(at, (i) => float(float(x[i]) * factor)),
      slice: ({ start }, at, x) => each(at, (i) => x[start + i]),
      concat: (_, at, x, other) => joined(at, x, other),
      add: ({ isFloat, sign }, at, x, other) => each(at, (i) => (isFloat ? float : wrapped)(x[i] + sign * other[i])),
    };
  }

  /** `raw` for `us`, the side to move. `pieces` counts the kings. */
  forward(us: Sums, them: Sums, pieces: number): number {
    this.views = [us, them];
    this.bucket = this.architecture.outputBucketOfCount[Math.min(pieces, 32)];
    return walk(this.architecture.operations, this.reading).at(-1)![0];
  }
}

/** The net's value in the engine's unit. `psqt` is the PSQT's part of `raw`. */
export function valueOf({ operations, value, valueScale }: Architecture, raw: number, psqt = 0): number {
  const { multiply, divide, shift, psqtApart } = value;
  if (operations[operations.length - 1].isFloat) return Math.trunc(Math.fround(raw * Math.fround(valueScale))) + 0;
  const step = (part: number): number => Math.floor(Math.trunc((part * multiply) / divide) / 2 ** shift) + 0;
  return psqtApart ? step(psqt) + step(raw - psqt) : step(raw);
}
