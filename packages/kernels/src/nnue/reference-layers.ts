import { clamp, Parameter, roundWithin } from './reference-adam.js';
import type { NnueLayerShape, NnueRange, NnueShape, NnueStep } from './shape.js';

const f = Math.fround;

/** The first layer's rows, or the PSQT's. */
export class SparseTable {
  private readonly own: Parameter;
  private readonly shared: Parameter;
  private readonly base: Float32Array;
  private readonly touched = new Map<number, { rounded: Int32Array; gradients: Int32Array }>();

  constructor(
    tensors: Map<string, Float32Array>,
    name: string,
    private readonly shape: NnueShape,
    private readonly columns: number,
    range: NnueRange,
    private readonly roundingLimit: number,
    private readonly pending: Float32Array,
  ) {
    this.own = new Parameter(tensors, `${name}.own`, pending.length * columns, range);
    this.shared = new Parameter(tensors, `${name}.shared`, shape.sharedRows * columns, range);
    this.base = new Float32Array(this.own.values.length);
    if (shape.hasBase) tensors.set(`${name}.base`, this.base);
  }

  /** A row's rounded weights, and where to add its gradients. */
  row(row: number): { rounded: Int32Array; gradients: Int32Array } {
    let entry = this.touched.get(row);
    if (!entry) {
      const { columns, shape } = this;
      entry = { rounded: new Int32Array(columns), gradients: new Int32Array(columns) };
      for (let i = 0; i < columns; i++) {
        const own = f(this.own.values[row * columns + i] * this.pending[row]);
        const shared = shape.sharedRows ? this.shared.values[shape.sharedRowOf[row] * columns + i] : 0;
        entry.rounded[i] = roundWithin(f(own + shared) + this.base[row * columns + i], this.roundingLimit);
      }
      this.touched.set(row, entry);
    }
    return entry;
  }

  /** Gives the rows that it touched. */
  learn(step: NnueStep): Iterable<number> {
    const { columns, shape } = this;
    const sharedGradients = new Int32Array(this.shared.values.length);
    for (const [row, { gradients }] of this.touched) {
      this.own.update(row * columns, gradients, step.rate, f(this.pending[row] * step.ownKeep));
      if (!shape.sharedRows) continue;
      for (let i = 0; i < columns; i++) sharedGradients[shape.sharedRowOf[row] * columns + i] += gradients[i];
    }
    this.shared.update(0, sharedGradients, step.rate, step.keep);
    return this.touched.keys();
  }

  beginBatch(): void {
    this.touched.clear();
  }
}

/** A dense layer's weights, or its biases, for every stack. */
class StackedValues {
  readonly rounded: Int32Array;
  /** Of the current group of positions. */
  readonly groupGradients: Int32Array;
  private readonly gradients: Float32Array;
  private readonly own: Parameter;
  private readonly shared: Parameter;

  constructor(
    tensors: Map<string, Float32Array>,
    name: string,
    stacks: number,
    private readonly size: number,
    range: NnueRange,
  ) {
    this.own = new Parameter(tensors, `${name}.own`, stacks * size, range);
    this.shared = new Parameter(tensors, `${name}.shared`, stacks > 1 ? size : 0, range);
    this.rounded = new Int32Array(stacks * size);
    this.gradients = new Float32Array(stacks * size);
    this.groupGradients = new Int32Array(size);
  }

  beginBatch(low: number, high: number): void {
    const shared = this.shared.values;
    this.gradients.fill(0);
    this.own.values.forEach((own, i) => {
      this.rounded[i] = clamp(roundWithin(own + (shared.length ? shared[i % this.size] : 0), 4e6), low, high);
    });
  }

  endGroup(stack: number): void {
    for (let i = 0; i < this.size; i++) this.gradients[stack * this.size + i] += f(this.groupGradients[i]);
    this.groupGradients.fill(0);
  }

  learn(rate: number, keep: number): void {
    const { own, shared, size } = this;
    own.update(0, this.gradients, rate, keep);
    if (!shared.values.length) return;
    const total = new Float32Array(size);
    this.gradients.forEach((gradient, i) => (total[i % size] += gradient));
    shared.update(0, total, rate, keep);
    const { limit } = own.range;
    own.values.forEach((value, i) => {
      own.values[i] = clamp(value, f(-limit - shared.values[i % size]), f(limit - shared.values[i % size]));
    });
  }
}

export class DenseLayer {
  readonly weights: StackedValues;
  readonly biases: StackedValues;

  constructor(
    tensors: Map<string, Float32Array>,
    name: string,
    stacks: number,
    readonly shape: NnueLayerShape,
  ) {
    this.weights = new StackedValues(tensors, `${name}.weight`, stacks, shape.outputs * shape.inputs, shape.weight);
    this.biases = new StackedValues(tensors, `${name}.bias`, stacks, shape.outputs, shape.bias);
  }

  /** `x` may lack the padding. */
  forward(stack: number, x: Int32Array): Int32Array {
    const { inputs, outputs } = this.shape;
    const weights = this.weights.rounded;
    return this.biases.rounded.subarray(stack * outputs, (stack + 1) * outputs).map((sum, output) => {
      for (let i = 0, at = (stack * outputs + output) * inputs; i < x.length; i++) sum += weights[at + i] * x[i];
      return sum;
    });
  }

  /** Adds to the group's gradients, and gives the gradients at `x`. */
  backward(stack: number, x: Int32Array, deltas: Int32Array): Int32Array {
    const { inputs, outputs } = this.shape;
    const { rounded, groupGradients } = this.weights;
    const atInputs = new Int32Array(x.length);
    deltas.forEach((delta, output) => {
      this.biases.groupGradients[output] += delta;
      for (let i = 0, at = (stack * outputs + output) * inputs; delta !== 0 && i < x.length; i++) {
        groupGradients[output * inputs + i] += delta * x[i];
        atInputs[i] += delta * rounded[at + i];
      }
    });
    return atInputs;
  }
}
