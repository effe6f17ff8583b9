import { clamp } from './reference-rounding.js';
import type { NnueRange } from './shape.js';

const f = Math.fround;
const floatBits = new Float32Array(1);
const integerBits = new Int32Array(floatBits.buffer);

function inverseRoot(x: number): number {
  floatBits[0] = x;
  integerBits[0] = 0x5f375a86 - (integerBits[0] >> 1);
  const guess = floatBits[0];
  return f(guess * f(1.5 - f(f(0.5 * x * guess) * guess)));
}

/** Trained values with their gradients and Adam state. Every operation rounds to float32 where the addon's does. */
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
    const { unit, limit } = this.range;
    const stride = f(rate * f(unit));
    for (let i = 0, at = first; i < gradients.length; i++, at++) {
      const gradient = f(f(gradients[i]) + f(1e-12));
      momentum[at] = f(f(0.9) * momentum[at]) + f(f(0.1) * gradient);
      variance[at] = f(f(0.999) * variance[at]) + f(f(0.001) * f(gradient * gradient));
      const change = f(f(stride * momentum[at]) * inverseRoot(f(variance[at] + 16)));
      values[at] = clamp(f(f(keep * values[at]) - change), -limit, limit);
    }
  }
}
