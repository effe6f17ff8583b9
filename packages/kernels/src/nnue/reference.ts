// The NNUE kernel in plain TypeScript, a position at a time. The addon must match it bit for bit.
import type { NnuePlan } from './plan.js';
import { PackedParameter, Parameter } from './reference-adam.js';
import { DenseLayer } from './reference-dense.js';
import { headPass } from './reference-head.js';
import { lossAt } from './reference-loss.js';
import { decode, type Position, type View } from './reference-position.js';
import { roundWithin } from './reference-rounding.js';
import { PlainTable, SparseTable, type Row } from './reference-tables.js';
import { NNUE_SAMPLE_WORDS, type NnueKernel, type NnueStep } from './shape.js';

// Float sums depend on their order, so these follow the addon's.
const GROUP_POSITIONS = 256;
const CHUNK_POSITIONS = 32;

/** What adds into the accumulator, or into the PSQT sum. */
interface Tables {
  pieces: SparseTable;
  relations: PlainTable[];
}

const activeRows = ({ pieces, relations }: Tables, view: View): Row[] => [
  ...view.rows.map((row) => pieces.row(row)),
  ...view.relations.map(([table, row]) => relations[table].row(row)),
];

export class ReferenceNnueKernel implements NnueKernel {
  private readonly tensors = new Map<string, Float32Array>();
  private readonly pending: Float32Array;
  private readonly input: Tables;
  private readonly bias: Parameter;
  private readonly biasGradients: Int32Array;
  private readonly psqt?: Tables;
  private readonly layers: DenseLayer[];

  constructor(private readonly plan: NnuePlan) {
    const { tensors } = this;
    const { width, stacks } = plan;
    this.pending = new Float32Array(plan.buckets * plan.bucketRows).fill(1);
    this.input = {
      pieces: new SparseTable(tensors, 'input', plan, width, plan.row, 32767, this.pending),
      relations: [],
    };
    this.bias = new Parameter(tensors, 'input.bias', width, plan.bias);
    this.biasGradients = new Int32Array(width);
    tensors.set('pending', this.pending);
    if (plan.hasPsqt)
      this.psqt = {
        pieces: new SparseTable(tensors, 'psqt', plan, stacks, plan.psqt, 4e6, this.pending),
        relations: [],
      };
    const largest = plan.relations.some(({ range }) => range.limit > 127) ? 32767 : 127;
    for (const { kind, rows, range } of plan.relations) {
      const weights = new PackedParameter(tensors, kind, rows * width, range);
      this.input.relations.push(new PlainTable(weights, width, [-largest - 1, largest], !plan.hasBase));
      if (!this.psqt) continue;
      const columns = new Parameter(tensors, `${kind}.psqt`, rows * stacks, plan.psqt);
      this.psqt.relations.push(new PlainTable(columns, stacks, [-4e6, 4e6], !plan.hasBase));
    }
    this.layers = plan.layers.map((layer, i) => new DenseLayer(tensors, `layer${i + 1}`, stacks, layer));
  }

  names(): string[] {
    return [...this.tensors.keys()];
  }

  get(name: string): Float32Array {
    return this.tensor(name).slice();
  }

  set(name: string, values: Float32Array): void {
    if (!(values instanceof Float32Array)) throw new Error(`${name} has the wrong type`);
    if (values.length !== this.tensor(name).length) throw new Error(`${name} has the wrong length`);
    this.tensor(name).set(values);
  }

  async run(samples: Uint32Array, scoreWeight: number, step?: NnueStep): Promise<number> {
    const positions = Array.from({ length: samples.length / NNUE_SAMPLE_WORDS }, (_, i) =>
      decode(this.plan, samples.subarray(i * NNUE_SAMPLE_WORDS)),
    );
    // Lets signals and timers in between steps.
    await new Promise(setImmediate);
    this.biasGradients.fill(0);
    for (const part of this.parts) part.beginBatch();
    let loss = 0;
    for (let stack = 0; stack < this.plan.stacks; stack++) {
      const ofStack = positions.filter((position) => position.stack === stack);
      while (ofStack.length) {
        const group = ofStack.splice(0, GROUP_POSITIONS);
        let groupLoss = 0;
        while (group.length) {
          groupLoss += group
            .splice(0, CHUNK_POSITIONS)
            .reduce((sum, position) => sum + this.pass(position, scoreWeight, !!step), 0);
        }
        loss += groupLoss;
        for (const layer of this.layers) layer.endGroup(stack);
      }
    }
    if (step)
      this.learn({ rate: Math.fround(step.rate), keep: Math.fround(step.keep), ownKeep: Math.fround(step.ownKeep) });
    return loss;
  }

  private get parts(): (SparseTable | PlainTable | DenseLayer)[] {
    const tables = [this.input, this.psqt].flatMap((each) => (each ? [each.pieces, ...each.relations] : []));
    return [...tables, ...this.layers];
  }

  private tensor(name: string): Float32Array {
    const values = this.tensors.get(name);
    if (!values) throw new Error(`no tensor ${name}`);
    return values;
  }

  private pass(position: Position, scoreWeight: number, learns: boolean): number {
    const { plan, psqt } = this;
    const { width } = plan;
    const { views, stack } = position;
    const rows = views.map((view) => activeRows(this.input, view));
    const psqtRows = views.map((view) => (psqt ? activeRows(psqt, view) : []));
    const sums = new Int16Array(2 * width).map((_, i) => roundWithin(this.bias.values[i % width], 4e6));
    rows.forEach((ofView, view) => {
      for (const { rounded } of ofView) for (let i = 0; i < width; i++) sums[view * width + i] += rounded[i];
    });
    const [ours, theirs] = psqtRows.map((ofView) => ofView.reduce((sum, { rounded }) => sum + rounded[stack], 0));
    const head = headPass(plan, this.layers, stack, sums, (ours - theirs) | 0);
    const { loss, slope } = lossAt(plan, position, scoreWeight, head.raw);
    if (!learns) return loss;

    const passed = head.backward(slope);
    rows.forEach((ofView, view) => {
      for (const gradients of [this.biasGradients, ...ofView.map((row) => row.gradients)]) {
        for (let i = 0; i < width; i++) gradients[i] += passed.accumulators[view * width + i];
      }
      for (const { gradients } of psqtRows[view]) gradients[stack] += view ? -passed.psqt : passed.psqt;
    });
    return loss;
  }

  private learn(step: NnueStep): void {
    for (const part of this.parts) part.learn(step);
    this.bias.update(0, this.biasGradients, step.rate, 1);
    this.pending.forEach((left, row) => (this.pending[row] = left < Math.fround(1e-9) ? 0 : left * step.ownKeep));
    for (const row of this.input.pieces.touched.keys()) this.pending[row] = 1;
  }
}
