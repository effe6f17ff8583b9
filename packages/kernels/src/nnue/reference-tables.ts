import type { NnueStep } from './interface.js';
import type { NnuePlan } from './plan.js';
import { Parameter, type Tensors } from './reference-adam.js';
import { clamp, roundWithin } from './reference-rounding.js';

const f = Math.fround;

/** A row's rounded weights, and where to add its gradients. */
export interface Row {
  rounded: Int32Array;
  gradients: Int32Array;
}

/** The rows of `input.factors` for each plane: the piece's, then one for each rank and for each file. */
const FACTORS = 17;

function factorsOf(sharedRow: number): number[] {
  const first = FACTORS * (sharedRow >> 6);
  return [first, first + 1 + ((sharedRow >> 3) & 7), first + 9 + (sharedRow & 7)];
}

/** The pieces' rows, or their PSQT columns. */
export class SparseTable {
  private readonly own: Parameter;
  private readonly shared: Parameter;
  private readonly factors?: Parameter;
  private readonly base: Float32Array;
  private readonly pending: Float32Array;
  private readonly touched = new Map<number, Row>();
  private readonly columns: number;
  private readonly roundingLimit: number;

  constructor(
    tensors: Tensors,
    name: 'input' | 'psqt',
    private readonly plan: NnuePlan,
  ) {
    const isInput = name === 'input';
    const rows = plan.buckets * plan.bucketRows;
    const columns = (this.columns = isInput ? plan.width : plan.outputBuckets);
    this.roundingLimit = isInput ? 32767 : 4e6;
    this.pending = tensors.add(isInput ? 'pending' : 'psqt.pending', rows).fill(1);
    this.own = new Parameter(tensors, `${name}.own`, rows * columns, {
      isPacked: isInput && plan.packsPieceMoments,
      pending: this.pending,
    });
    this.shared = new Parameter(tensors, `${name}.shared`, plan.sharedRows * columns);
    if (isInput && plan.hasFactors)
      this.factors = new Parameter(tensors, 'input.factors', (plan.sharedRows / 64) * FACTORS * columns, {
        holdsMoves: true,
      });
    this.base = plan.hasBase ? tensors.add(`${name}.base`, rows * columns) : new Float32Array(rows * columns);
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
      this.own.update(step, row * columns, gradients, this.pending[row]);
      if (!plan.sharedRows) continue;
      for (let i = 0; i < columns; i++) sharedGradients[plan.sharedRowOf[row] * columns + i] += gradients[i];
    }
    if (this.factors) this.learnFactors(this.factors, step, sharedGradients);
    if (plan.sharedRows) this.shared.update(step, 0, sharedGradients);
    const { keep } = this.own.updateOf(step);
    this.pending.forEach(
      (left, row) => (this.pending[row] = this.touched.has(row) ? 1 : left < f(1e-9) ? 0 : left * keep),
    );
  }

  private learnFactors(factors: Parameter, step: NnueStep, sharedGradients: Int32Array): void {
    const { columns } = this;
    const eachUse = (visit: (shared: number, factor: number) => void): void => {
      for (let row = 0; row < this.plan.sharedRows; row++)
        for (const factor of factorsOf(row))
          for (let i = 0; i < columns; i++) visit(row * columns + i, factor * columns + i);
    };
    const gradients = new Float32Array(factors.values.length);
    eachUse((shared, factor) => (gradients[factor] += f(sharedGradients[shared])));
    factors.update(step, 0, gradients);
    eachUse((shared, factor) => (this.shared.values[shared] += factors.values[factor]));
  }

  beginBatch(): void {
    this.touched.clear();
  }
}

/** The rows of threats or of pawn pairs, or their PSQT columns. */
export class PlainTable {
  private readonly touched = new Map<number, Row>();

  constructor(
    private readonly weights: Parameter,
    private readonly columns: number,
    private readonly bounds: [number, number],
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
    for (const [row, { gradients }] of this.touched) this.weights.update(step, row * this.columns, gradients);
  }

  beginBatch(): void {
    this.touched.clear();
  }
}
