// The NNUE kernel in plain TypeScript, a position at a time. The addon must match it bit for bit.
import { NNUE_SAMPLE_WORDS, type NnueKernel, type NnueLoss, type NnueStep } from './interface.js';
import type { NnuePlan } from './plan.js';
import { Parameter, Tensors } from './reference-adam.js';
import { ByteGradients } from './reference-byte-gradients.js';
import { DenseLayer } from './reference-dense.js';
import { headPass } from './reference-head.js';
import { lossAt } from './reference-loss.js';
import { decode, type Position, type View } from './reference-position.js';
import { roundWithin } from './reference-rounding.js';
import { PlainTable, SparseTable, type Row } from './reference-tables.js';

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
  private readonly tensors: Tensors;
  private readonly input: Tables;
  private readonly bias: Parameter;
  private readonly biasGradients: Int32Array;
  private readonly byteGradients?: ByteGradients;
  private readonly psqt?: Tables;
  private readonly layers: DenseLayer[];

  constructor(private readonly plan: NnuePlan) {
    const tensors = (this.tensors = new Tensors(plan.hasSlowWeights));
    const { width, outputBuckets } = plan;
    this.input = { pieces: new SparseTable(tensors, 'input', plan), relations: [] };
    this.bias = new Parameter(tensors, 'input.bias', width);
    this.biasGradients = new Int32Array(width);
    if (plan.hasByteGradients) this.byteGradients = new ByteGradients(tensors, width);
    if (plan.hasPsqt) this.psqt = { pieces: new SparseTable(tensors, 'psqt', plan), relations: [] };
    const largest = plan.relations.some(({ weightLimit }) => weightLimit > 127) ? 32767 : 127;
    for (const { kind, rows } of plan.relations) {
      const weights = new Parameter(tensors, kind, rows * width, { isPacked: true });
      this.input.relations.push(new PlainTable(weights, width, [-largest - 1, largest]));
      if (!this.psqt) continue;
      const columns = new Parameter(tensors, `${kind}.psqt`, rows * outputBuckets);
      this.psqt.relations.push(new PlainTable(columns, outputBuckets, [-4e6, 4e6]));
    }
    this.layers = plan.layers.map((layer, i) => new DenseLayer(tensors, `layer${i + 1}`, outputBuckets, layer));
  }

  names(): string[] {
    return [...this.tensors.byName.keys()].sort();
  }

  get(name: string): Float32Array {
    return this.tensor(name).slice();
  }

  set(name: string, values: Float32Array): void {
    if (!(values instanceof Float32Array)) throw new Error(`${name} has the wrong type`);
    if (values.length !== this.tensor(name).length) throw new Error(`${name} has the wrong length`);
    this.tensor(name).set(values);
  }

  async run(samples: Uint32Array, loss: NnueLoss, step?: NnueStep): Promise<number> {
    const positions = Array.from({ length: samples.length / NNUE_SAMPLE_WORDS }, (_, i) =>
      decode(this.plan, samples.subarray(i * NNUE_SAMPLE_WORDS), i),
    );
    // Lets signals and timers in between steps.
    await new Promise(setImmediate);
    this.biasGradients.fill(0);
    for (const part of this.parts) part.beginBatch();
    let total = 0;
    for (let outputBucket = 0; outputBucket < this.plan.outputBuckets; outputBucket++) {
      const ofBucket = positions.filter((position) => position.outputBucket === outputBucket);
      while (ofBucket.length) {
        const group = ofBucket.splice(0, this.plan.groupPositions);
        let groupLoss = 0;
        while (group.length) {
          groupLoss += group
            .splice(0, this.plan.chunkPositions)
            .reduce((sum, position) => sum + this.pass(position, loss, step), 0);
        }
        total += groupLoss;
        for (const layer of this.layers) layer.endGroup(outputBucket);
      }
    }
    if (step) this.learn(step);
    return total;
  }

  private get parts(): (SparseTable | PlainTable | DenseLayer)[] {
    const tables = [this.input, this.psqt].flatMap((each) => (each ? [each.pieces, ...each.relations] : []));
    return [...tables, ...this.layers];
  }

  private tensor(name: string): Float32Array {
    const values = this.tensors.byName.get(name);
    if (!values) throw new Error(`no tensor ${name}`);
    return values;
  }

  private pass(position: Position, settings: NnueLoss, step?: NnueStep): number {
    const { plan, psqt } = this;
    const { width } = plan;
    const { views, outputBucket } = position;
    const rows = views.map((view) => activeRows(this.input, view));
    const psqtRows = views.map((view) => (psqt ? activeRows(psqt, view) : []));
    const sums = new Int16Array(2 * width).map((_, i) => roundWithin(this.bias.values[i % width], 4e6));
    rows.forEach((ofView, view) => {
      for (const { rounded } of ofView) for (let i = 0; i < width; i++) sums[view * width + i] += rounded[i];
    });
    const [ours, theirs] = psqtRows.map((ofView) =>
      ofView.reduce((sum, { rounded }) => sum + rounded[outputBucket], 0),
    );
    const head = headPass(plan, this.layers, outputBucket, sums, (ours - theirs) | 0, step?.sparsity ?? 0);
    const { loss, slope } = lossAt(plan, position, settings, head.raw);
    if (!step) return loss;

    const passed = head.backward(slope);
    this.byteGradients?.round(passed.accumulators, position.index);
    rows.forEach((ofView, view) => {
      for (const gradients of [this.biasGradients, ...ofView.map((row) => row.gradients)]) {
        for (let i = 0; i < width; i++) gradients[i] += passed.accumulators[view * width + i];
      }
      for (const { gradients } of psqtRows[view]) gradients[outputBucket] += view ? -passed.psqt : passed.psqt;
    });
    return loss;
  }

  private learn(step: NnueStep): void {
    for (const part of this.parts) part.learn(step);
    this.bias.update(step, 0, this.biasGradients);
    this.byteGradients?.endBatch();
    if (step.lookahead) for (const parameter of this.tensors.parameters) parameter.lookAhead(step.lookahead);
  }
}
