import { clamp } from './reference-rounding.js';
import type { NnueRange } from './shape.js';

const f = Math.fround;
const floatBits = new Float32Array(1);
const integerBits = new Int32Array(floatBits.buffer);

function bitsOf(value: number): number {
  floatBits[0] = value;
  return integerBits[0];
}

function floatOf(bits: number): number {
  integerBits[0] = bits;
  return floatBits[0];
}

function inverseRoot(x: number): number {
  const guess = floatOf(0x5f375a86 - (bitsOf(x) >> 1));
  return f(guess * f(1.5 - f(f(0.5 * x * guess) * guess)));
}

/** Adam's step for one value. Every operation rounds to float32 where the addon's does. */
class Adam {
  mean = 0;
  square = 0;
  private readonly stride: number;
  private readonly limit: number;

  constructor(
    { unit, limit }: NnueRange,
    rate: number,
    private readonly keep: number,
  ) {
    [this.stride, this.limit] = [f(rate * f(unit)), limit];
  }

  /** Gives the next value, and leaves the next moments in `mean` and `square`. */
  advance(sum: number, value: number, mean: number, square: number): number {
    const gradient = f(f(sum) + f(1e-12));
    this.mean = f(f(f(0.9) * mean) + f(f(0.1) * gradient));
    this.square = f(f(f(0.999) * square) + f(f(0.001) * f(gradient * gradient)));
    const change = f(f(this.stride * this.mean) * inverseRoot(f(this.square + 16)));
    return clamp(f(f(this.keep * value) - change), -this.limit, this.limit);
  }
}

/** Trained values with their Adam state. */
export class Parameter {
  readonly values: Float32Array;
  readonly momentum: Float32Array;
  readonly variance: Float32Array;

  constructor(
    tensors: Map<string, Float32Array>,
    name: string,
    length: number,
    readonly range: NnueRange,
  ) {
    [this.values, this.momentum, this.variance] = ['', '.momentum', '.variance'].map((suffix) => {
      const array = new Float32Array(length);
      if (length) tensors.set(name + suffix, array);
      return array;
    });
  }

  update(first: number, gradients: Int32Array | Float32Array, rate: number, keep: number): void {
    const { values, momentum, variance } = this;
    const adam = new Adam(this.range, rate, keep);
    for (let i = 0, at = first; i < gradients.length; i++, at++) {
      values[at] = adam.advance(gradients[i], values[at], momentum[at], variance[at]);
      momentum[at] = adam.mean;
      variance[at] = adam.square;
    }
  }
}

const VARIANCE_BITS = 0x7ffff;

/** The same, with the top 13 bits of each momentum and 19 of its variance in one word. */
export class PackedParameter {
  readonly values: Float32Array;
  private readonly moments: Int32Array;

  constructor(
    tensors: Map<string, Float32Array>,
    name: string,
    length: number,
    private readonly range: NnueRange,
  ) {
    [this.values, this.moments] = [new Float32Array(length), new Int32Array(length)];
    tensors.set(name, this.values).set(`${name}.moments`, new Float32Array(this.moments.buffer));
  }

  update(first: number, gradients: Int32Array, rate: number, keep: number): void {
    const { values, moments } = this;
    const adam = new Adam(this.range, rate, keep);
    for (let i = 0, at = first; i < gradients.length; i++, at++) {
      const [mean, square] = [floatOf(moments[at] & ~VARIANCE_BITS), floatOf((moments[at] & VARIANCE_BITS) << 12)];
      values[at] = adam.advance(gradients[i], values[at], mean, square);
      moments[at] = ((bitsOf(adam.mean) + 0x40000) & ~VARIANCE_BITS) | ((bitsOf(adam.square) + 0x800) >> 12);
    }
  }
}
