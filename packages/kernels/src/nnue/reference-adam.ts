import type { NnueStep, NnueUpdate } from './interface.js';
import { clamp } from './reference-rounding.js';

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

/** Keeps idle state from decaying into denormals, which are slow and which processors treat differently. */
const TINY = f(1e-12);
/** Of Adam's epsilon, in the unit of the summed gradients. */
const EPSILON_SQUARED = 16;
const VARIANCE_BITS = 0x7ffff;

/** A kernel's tensors by name, and those among them that learn. */
export class Tensors {
  readonly byName = new Map<string, Float32Array>();
  readonly parameters: Parameter[] = [];

  constructor(readonly hasSlowWeights: boolean) {}

  add(name: string, length: number): Float32Array {
    const values = new Float32Array(length);
    if (length) this.byName.set(name, values);
    return values;
  }
}

interface Traits {
  /** Whether one word holds the top 13 bits of each momentum and 19 of its variance. */
  isPacked?: boolean;
  /** Whether the values are one step's moves, which need no slow copy. */
  holdsMoves?: boolean;
  /** For each row, the decay that it has missed. */
  pending?: Float32Array;
}

/** Trained values with their optimiser's state. Every operation rounds to float32 where the addon's does. */
export class Parameter {
  readonly values: Float32Array;
  private readonly momentum: Float32Array;
  private readonly variance: Float32Array;
  private readonly moments: Int32Array;
  private readonly slow: Float32Array;

  constructor(
    tensors: Tensors,
    private readonly name: string,
    length: number,
    private readonly traits: Traits = {},
  ) {
    this.values = tensors.add(name, length);
    this.momentum = tensors.add(`${name}.momentum`, traits.isPacked ? 0 : length);
    this.variance = tensors.add(`${name}.variance`, traits.isPacked ? 0 : length);
    this.moments = new Int32Array(tensors.add(`${name}.moments`, traits.isPacked ? length : 0).buffer);
    this.slow = tensors.add(`${name}.slow`, tensors.hasSlowWeights && !traits.holdsMoves ? length : 0);
    if (length) tensors.parameters.push(this);
  }

  updateOf(step: NnueStep): NnueUpdate {
    const { stride, keep, limit } = step.updates[this.name];
    return { stride: f(stride), keep: f(keep), limit: f(limit) };
  }

  /** Adam's step for the values from `first` on. `pending` is the decay that they have missed. */
  update(step: NnueStep, first: number, gradients: Int32Array | Float32Array, pending = 1): void {
    const { values, momentum, variance, moments } = this;
    const { isPacked } = this.traits;
    const { beta1, beta2, momentumRounding, varianceRounding } = step;
    const { stride, keep, limit } = this.updateOf(step);
    for (let i = 0, at = first; i < gradients.length; i++, at++) {
      const gradient = f(f(gradients[i]) + TINY);
      let mean = isPacked ? floatOf(moments[at] & ~VARIANCE_BITS) : momentum[at];
      let square = isPacked ? floatOf((moments[at] & VARIANCE_BITS) << 12) : variance[at];
      mean = f(f(f(beta1) * mean) + f(f(1 - beta1) * gradient));
      square = f(f(f(beta2) * square) + f(f(1 - beta2) * f(gradient * gradient)));
      const change = f(f(stride * mean) * inverseRoot(f(square + EPSILON_SQUARED)));
      values[at] = clamp(f(f(f(pending * keep) * values[at]) - change), -limit, limit);
      if (isPacked) {
        moments[at] =
          ((bitsOf(mean) + momentumRounding) & ~VARIANCE_BITS) | ((bitsOf(square) + varianceRounding) >> 12);
      } else {
        momentum[at] = mean;
        variance[at] = square;
      }
    }
  }

  lookAhead(share: number): void {
    const { values, slow } = this;
    const { pending } = this.traits;
    const columns = values.length / (pending?.length ?? 1);
    for (let i = 0; i < slow.length; i++) {
      const value = pending ? f(values[i] * pending[Math.floor(i / columns)]) : values[i];
      values[i] = slow[i] += f(f(share) * f(f(value - slow[i]) + TINY));
    }
    pending?.fill(1);
  }
}
