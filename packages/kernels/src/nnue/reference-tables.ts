import type { NnuePlan } from './plan.js';
import { Parameter, type PackedParameter } from './reference-adam.js';
import { clamp, roundWithin } from './reference-rounding.js';
import type { NnueRange, NnueStep } from './shape.js';

const f = Math.fround;

/** A row's rounded weights, and where to add its gradients. */
export interface Row {
  rounded: Int32Array;
  gradients: Int32Array;
}

/** The pieces' rows, or their PSQT columns. */
export class SparseTable {
  private readonly own: Parameter;
  private readonly shared: Parameter;
  private readonly base: Float32Array;
  readonly touched = new Map<number, Row>();

  constructor(
    tensors: Map<string, Float32Array>,
    name: string,
    private readonly plan: NnuePlan,
    private readonly columns: number,
    range: NnueRange,
    private readonly roundingLimit: number,
    private readonly pending: Float32Array,
  ) {
    this.own = new Parameter(tensors, `${name}.own`, pending.length * columns, range);
    this.shared = new Parameter(tensors, `${name}.shared`, plan.sharedRows * columns, range);
    this.base = new Float32Array(this.own.values.length);
    if (plan.hasBase) tensors.set(`${name}.base`, this.base);
  }

  row(row: number): Row {
    let entry = this.touched.get(row);
    if (!entry) {
      const { columns, plan } = this;
      entry = { rounded: new Int32Array(columns), gradients: new Int32Array(columns) };
      for (let i = 0; i < columns; i++) {
        const own = f(this.own.values[row * columns + i] * this.pending[row]);
        const shared = plan.sharedRows ? this.shared.values[plan.sharedRowOf[row] * columns + i] : 0;
        entry.rounded[i] = roundWithin(f(own + shared) + this.base[row * columns + i], this.roundingLimit);
      }
      this.touched.set(row, entry);
    }
    return entry;
  }

  learn(step: NnueStep): void {
    const { columns, plan } = this;
    const sharedGradients = new Int32Array(this.shared.values.length);
    for (const [row, { gradients }] of this.touched) {
      this.own.update(row * columns, gradients, step.rate, f(this.pending[row] * step.ownKeep));
      if (!plan.sharedRows) continue;
      for (let i = 0; i < columns; i++) sharedGradients[plan.sharedRowOf[row] * columns + i] += gradients[i];
    }
    this.shared.update(0, sharedGradients, step.rate, step.keep);
  }

  beginBatch(): void {
    this.touched.clear();
  }
}

/** The rows of threats or of pawn pairs, or their PSQT columns. */
export class PlainTable {
  private readonly touched = new Map<number, Row>();

  constructor(
    private readonly weights: Parameter | PackedParameter,
    private readonly columns: number,
    private readonly bounds: [number, number],
    private readonly decays: boolean,
  ) {}

  row(row: number): Row {
    let entry = this.touched.get(row);
    if (!entry) {
      const values = this.weights.values.subarray(row * this.columns, (row + 1) * this.columns);
      const rounded = Int32Array.from(values, (value) => clamp(roundWithin(value, 4e6), ...this.bounds));
      this.touched.set(row, (entry = { rounded, gradients: new Int32Array(this.columns) }));
    }
    return entry;
  }

  learn(step: NnueStep): void {
    for (const [row, { gradients }] of this.touched)
      this.weights.update(row * this.columns, gradients, step.rate, this.decays ? step.ownKeep : 1);
  }

  beginBatch(): void {
    this.touched.clear();
  }
}
