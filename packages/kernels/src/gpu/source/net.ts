// A plan's tensors on the card, under the names and in the order of values that the CPU's kernels give them.
import type { NnuePlan, PlannedLayer } from '../../nnue/plan.js';
import { Memory, type Tensor } from './memory.js';
import { sizesOf, type Sizes } from './sizes.js';

/** The rows of `input.factors` for each plane of 64 shared rows: the piece's, eight ranks and eight files. */
export const FACTORS = 17;

/** Trained values with their optimiser's state. */
export interface Parameter {
  name: string;
  /** Of its update in a step's settings. */
  number: number;
  values: Tensor;
  /** The momentum and the variance, or one tensor that packs both. */
  moments: Tensor[];
  slow?: Tensor;
  /** For each row, the decay that it has missed. */
  pending?: Tensor;
}

/** A table's weights in the accumulator, or its PSQT columns. */
export interface Table {
  firstRow: number;
  rows: number;
  own: Parameter;
  shared?: Parameter;
  base?: Tensor;
}

/** A dense layer's weights or its biases. */
export interface Bucketed {
  /** For one output bucket. */
  size: number;
  own: Parameter;
  shared?: Parameter;
  /** Where its gradients lie among a group's. */
  sumsAt: number;
}

export interface Layer extends PlannedLayer {
  weights: Bucketed;
  biases: Bucketed;
}

interface Traits {
  isLarge?: boolean;
  isPacked?: boolean;
  holdsMoves?: boolean;
}

export class Net {
  readonly sizes: Sizes;
  readonly memory = new Memory();
  readonly parameters: Parameter[] = [];
  /** The pieces' first. */
  readonly tables: Table[];
  readonly psqtTables: Table[] = [];
  readonly bias: Parameter;
  readonly factors?: Parameter;
  /** Where the gradients at the accumulators are bytes. */
  readonly gradientSizes?: Tensor;
  readonly layers: Layer[];
  /** Whether the relations' rounded weights fit a byte. */
  readonly hasByteRows: boolean;
  /** How many gradients of dense layers each group sums up. */
  groupSums = 0;

  constructor(
    readonly plan: NnuePlan,
    capacity: number,
  ) {
    const { width, outputBuckets, relations } = plan;
    this.sizes = sizesOf(plan, capacity);
    this.hasByteRows = relations.length > 0 && relations.every(({ weightLimit }) => weightLimit <= 127);
    this.tables = [this.pieceTable('input', 'pending', width, { isLarge: true, isPacked: plan.packsPieceMoments })];
    if (plan.hasPsqt) this.psqtTables.push(this.pieceTable('psqt', 'psqt.pending', outputBuckets, {}));
    let firstRow = this.sizes.pieceRows;
    for (const { kind, rows } of relations) {
      this.tables.push({ firstRow, rows, own: this.parameter(kind, rows * width, { isLarge: true, isPacked: true }) });
      if (plan.hasPsqt)
        this.psqtTables.push({ firstRow, rows, own: this.parameter(`${kind}.psqt`, rows * outputBuckets) });
      firstRow += rows;
    }
    this.bias = this.parameter('input.bias', width);
    if (plan.hasByteGradients) this.gradientSizes = this.memory.tensor('input.gradientSizes', width, false);
    if (plan.hasFactors && plan.sharedRows)
      this.factors = this.parameter('input.factors', (plan.sharedRows / 64) * FACTORS * width, { holdsMoves: true });
    this.layers = plan.layers.map((layer, i) => ({
      ...layer,
      weights: this.bucketed(`layer${i + 1}.weight`, layer.outputs * layer.inputs),
      biases: this.bucketed(`layer${i + 1}.bias`, layer.outputs),
    }));
  }

  private parameter(name: string, length: number, { isLarge = false, isPacked, holdsMoves }: Traits = {}): Parameter {
    const tensor = (suffix: string): Tensor => this.memory.tensor(name + suffix, length, isLarge);
    const parameter = {
      name,
      number: this.parameters.length,
      values: tensor(''),
      moments: (isPacked ? ['.moments'] : ['.momentum', '.variance']).map(tensor),
      slow: this.plan.hasSlowWeights && !holdsMoves ? tensor('.slow') : undefined,
    };
    this.parameters.push(parameter);
    return parameter;
  }

  private pieceTable(name: string, pendingName: string, columns: number, traits: Traits): Table {
    const { plan, memory } = this;
    const rows = this.sizes.pieceRows;
    const { isLarge = false } = traits;
    const own = this.parameter(`${name}.own`, rows * columns, traits);
    own.pending = memory.tensor(pendingName, rows, false);
    memory.contents.push({ ...own.pending, values: new Float32Array(rows).fill(1) });
    return {
      firstRow: 0,
      rows,
      own,
      shared: plan.sharedRows ? this.parameter(`${name}.shared`, plan.sharedRows * columns, { isLarge }) : undefined,
      base: plan.hasBase ? memory.tensor(`${name}.base`, rows * columns, isLarge) : undefined,
    };
  }

  private bucketed(name: string, size: number): Bucketed {
    const { outputBuckets } = this.plan;
    const sumsAt = this.groupSums;
    this.groupSums += 4 * Math.ceil(size / 4);
    return {
      size,
      own: this.parameter(`${name}.own`, outputBuckets * size),
      shared: outputBuckets > 1 ? this.parameter(`${name}.shared`, size) : undefined,
      sumsAt,
    };
  }
}

/** C that runs what `body` gives for the table that holds `row`. It sees `own`, the row's number within that table. */
export function byTable(tables: Table[], body: (table: Table) => string): string {
  const branch = (table: Table): string => `if (row < ${table.firstRow + table.rows}) {
    const int own = row - ${table.firstRow};${body(table)}
  }`;
  return tables.map(branch).join(' else ');
}
