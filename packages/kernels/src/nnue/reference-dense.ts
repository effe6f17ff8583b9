import type { NnueStep } from './interface.js';
import type { PlannedLayer } from './plan.js';
import { Parameter, type Tensors } from './reference-adam.js';
import { clamp, rescaled, roundWithin } from './reference-rounding.js';

const f = Math.fround;

export type Numbers = Int32Array | Float32Array;

/** A dense layer's weights, or its biases, for every output bucket. */
class BucketedValues {
  /** As the forward pass uses them. */
  readonly rounded: Float64Array;
  private readonly gradients: Float32Array;
  private readonly own: Parameter;
  private readonly shared: Parameter;

  /** `groupGradients` are those of the current group of positions, and have the size of one output bucket. */
  constructor(
    tensors: Tensors,
    name: string,
    outputBuckets: number,
    readonly groupGradients: Numbers,
  ) {
    const size = groupGradients.length;
    this.own = new Parameter(tensors, `${name}.own`, outputBuckets * size);
    this.shared = new Parameter(tensors, `${name}.shared`, outputBuckets > 1 ? size : 0);
    this.rounded = new Float64Array(outputBuckets * size);
    this.gradients = new Float32Array(outputBuckets * size);
  }

  beginBatch(round: (value: number) => number): void {
    const shared = this.shared.values;
    this.gradients.fill(0);
    this.own.values.forEach(
      (own, i) => (this.rounded[i] = round(shared.length ? own + shared[i % shared.length] : own)),
    );
  }

  endGroup(outputBucket: number): void {
    const size = this.groupGradients.length;
    for (let i = 0; i < size; i++) this.gradients[outputBucket * size + i] += f(this.groupGradients[i]);
    this.groupGradients.fill(0);
  }

  learn(step: NnueStep): void {
    const { own, shared } = this;
    const size = shared.values.length;
    own.update(step, 0, this.gradients);
    if (!size) return;
    const total = new Float32Array(size);
    this.gradients.forEach((gradient, i) => (total[i % size] += gradient));
    shared.update(step, 0, total);
    const { limit } = own.updateOf(step);
    own.values.forEach((value, i) => {
      own.values[i] = clamp(value, f(-limit - shared.values[i % size]), f(limit - shared.values[i % size]));
    });
  }
}

export class DenseLayer {
  readonly weights: BucketedValues;
  private readonly biases: BucketedValues;
  private readonly Sums: Int32ArrayConstructor | Float32ArrayConstructor;

  constructor(
    tensors: Tensors,
    name: string,
    outputBuckets: number,
    readonly plan: PlannedLayer,
  ) {
    const { inputs, outputs, arithmetic } = plan;
    this.Sums = arithmetic === 'bytes' ? Int32Array : Float32Array;
    this.weights = new BucketedValues(tensors, `${name}.weight`, outputBuckets, new this.Sums(outputs * inputs));
    this.biases = new BucketedValues(tensors, `${name}.bias`, outputBuckets, new Float32Array(outputs));
  }

  beginBatch(): void {
    const { arithmetic, givesFloats, biasMultiply, biasDivide } = this.plan;
    const whole = (value: number): number => roundWithin(value, 2 ** 30);
    this.weights.beginBatch(
      { floats: f, words: whole, bytes: (value: number) => clamp(whole(value), -128, 127) }[arithmetic],
    );
    this.biases.beginBatch(givesFloats ? f : (value) => rescaled(whole(value), biasMultiply, biasDivide));
  }

  /** `x` may lack the padding. */
  forward(outputBucket: number, x: Numbers): Numbers {
    const { inputs, outputs, arithmetic, givesFloats, sumDivide, sumShift, sumFactor } = this.plan;
    const weights = this.weights.rounded;
    const y = givesFloats ? new Float32Array(outputs) : new Int32Array(outputs);
    for (let output = 0, row = outputBucket * outputs; output < outputs; output++, row++) {
      const bias = this.biases.rounded[row];
      if (arithmetic === 'floats') {
        y[output] = bias;
        for (let i = 0; i < x.length; i++) y[output] += f(weights[row * inputs + i] * x[i]);
        continue;
      }
      let sum = 0;
      for (let i = 0; i < x.length; i++) sum = (sum + Math.imul(weights[row * inputs + i], x[i])) | 0;
      sum = rescaled(sum, 1, sumDivide) >> sumShift;
      y[output] = (givesFloats ? f(f(sum) * f(sumFactor)) : sum) + bias;
    }
    return y;
  }

  /** Gives the deltas, and adds them to the group's bias gradients. */
  takeDeltas(gradients: Float32Array): Float32Array {
    const { arithmetic, deltaScale, nudge } = this.plan;
    return gradients.map((gradient, output) => {
      const delta = f(gradient * deltaScale);
      const rounded = arithmetic === 'bytes' ? roundWithin(delta + nudge, 32767) : delta;
      this.biases.groupGradients[output] += rounded;
      return rounded;
    });
  }

  /** Adds to the group's weight gradients, and gives the deltas times the weights for each input. */
  backward(outputBucket: number, x: Numbers, deltas: Float32Array): Numbers {
    const { inputs, outputs, arithmetic } = this.plan;
    const { rounded, groupGradients } = this.weights;
    const product = arithmetic === 'bytes' ? Math.imul : (a: number, b: number): number => f(a * f(b));
    const sums = new this.Sums(x.length);
    deltas.forEach((delta, output) => {
      for (let i = 0, at = (outputBucket * outputs + output) * inputs; delta !== 0 && i < x.length; i++) {
        groupGradients[output * inputs + i] += product(delta, x[i]);
        sums[i] += product(delta, rounded[at + i]);
      }
    });
    return sums;
  }

  endGroup(outputBucket: number): void {
    this.weights.endGroup(outputBucket);
    this.biases.endGroup(outputBucket);
  }

  learn(step: NnueStep): void {
    this.weights.learn(step);
    this.biases.learn(step);
  }
}
