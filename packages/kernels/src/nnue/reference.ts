// The NNUE kernel in plain TypeScript, a position at a time. The addon must match it bit for bit.
import { clamp, Parameter, roundWithin } from './reference-adam.js';
import { squaredPass, stackPass } from './reference-heads.js';
import { DenseLayer, SparseTable } from './reference-layers.js';
import { NNUE_SAMPLE_WORDS, type NnueKernel, type NnueShape, type NnueStep } from './shape.js';

// Float sums depend on their order, so these follow the addon's.
const GROUP_POSITIONS = 256;
const CHUNK_POSITIONS = 32;

interface Position {
  /** The active rows for the side to move, and for the other. */
  views: number[][];
  stack: number;
  label: number;
  result: number;
  scale: number;
}

function sigmoid(x: number): number {
  const small = clamp(x, -30, 30) * (-1 / 64);
  let power = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24 + small * (1 / 120)))));
  for (let i = 0; i < 6; i++) power *= power;
  return 1 / (1 + power);
}

function decode(shape: NnueShape, sample: Uint32Array): Position {
  const mirror = sample[7] & 0x200 ? 7 : 0;
  const pieces: { square: number; nibble: number }[] = [];
  for (let square = 0; square < 64 && pieces.length < 32; square++) {
    const nibble = (sample[2 + (pieces.length >> 3)] >>> (4 * (pieces.length & 7))) & 15;
    if ((sample[square >> 5] >>> (square & 31)) & 1) pieces.push({ square, nibble });
  }
  const views = [0, 1].map((isOpponent) => {
    const side = ((sample[7] >> 8) & 1) ^ isOpponent;
    const anchor = 64 * side + ((pieces.find(({ nibble }) => nibble === shape.anchors[side])?.square ?? 0) ^ mirror);
    const firstRow = shape.anchorBuckets[anchor] * shape.bucketRows;
    return pieces.flatMap(({ square, nibble }) => {
      const plane = shape.planes[16 * side + nibble];
      return plane < 0 ? [] : firstRow + 64 * plane + (square ^ mirror ^ shape.anchorMasks[anchor]);
    });
  });
  const label = new Float32Array(sample.buffer, sample.byteOffset + 24, 1)[0];
  return {
    views,
    stack: shape.stackOfCount[pieces.length],
    label,
    result: sample[7] & 255,
    scale: (sample[7] >>> 16) / 8192,
  };
}

export class ReferenceNnueKernel implements NnueKernel {
  private readonly tensors = new Map<string, Float32Array>();
  private readonly pending: Float32Array;
  private readonly input: SparseTable;
  private readonly bias: Parameter;
  private readonly biasGradients: Int32Array;
  private readonly psqt?: SparseTable;
  private readonly layers: DenseLayer[];

  constructor(private readonly shape: NnueShape) {
    const { tensors } = this;
    this.pending = new Float32Array(shape.buckets * shape.bucketRows).fill(1);
    this.input = new SparseTable(tensors, 'input', shape, shape.width, shape.row, 32767, this.pending);
    this.bias = new Parameter(tensors, 'input.bias', shape.width, shape.bias);
    this.biasGradients = new Int32Array(shape.width);
    tensors.set('pending', this.pending);
    if (shape.hasPsqt) this.psqt = new SparseTable(tensors, 'psqt', shape, shape.stacks, shape.psqt, 4e6, this.pending);
    this.layers = shape.layers.map((layer, i) => new DenseLayer(tensors, `layer${i + 1}`, shape.stacks, layer));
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
      decode(this.shape, samples.subarray(i * NNUE_SAMPLE_WORDS)),
    );
    // Lets signals and timers in between steps.
    await new Promise(setImmediate);
    this.input.beginBatch();
    this.psqt?.beginBatch();
    this.biasGradients.fill(0);
    for (const { weights, biases } of this.layers) {
      weights.beginBatch(-128, 127);
      biases.beginBatch(-4e6, 4e6);
    }
    let loss = 0;
    for (let stack = 0; stack < this.shape.stacks; stack++) {
      const ofStack = positions.filter((position) => position.stack === stack);
      while (ofStack.length) {
        const group = ofStack.splice(0, GROUP_POSITIONS);
        let groupLoss = 0;
        while (group.length) {
          groupLoss += group
            .splice(0, CHUNK_POSITIONS)
            .reduce((sum, one) => sum + this.pass(one, scoreWeight, !!step), 0);
        }
        loss += groupLoss;
        for (const { weights, biases } of this.layers) for (const values of [weights, biases]) values.endGroup(stack);
      }
    }
    if (step)
      this.learn({ rate: Math.fround(step.rate), keep: Math.fround(step.keep), ownKeep: Math.fround(step.ownKeep) });
    return loss;
  }

  private tensor(name: string): Float32Array {
    const values = this.tensors.get(name);
    if (!values) throw new Error(`no tensor ${name}`);
    return values;
  }

  private pass({ views, stack, label, result, scale }: Position, scoreWeight: number, learns: boolean): number {
    const { shape, psqt } = this;
    const { width } = shape;
    const ceiling = shape.activation === 'squared' ? 255 : 127;
    const clipped = new Int32Array(2 * width);
    let psqtDifference = 0;
    views.forEach((rows, view) => {
      const sums = new Int16Array(width).map((_, i) => roundWithin(this.bias.values[i], 4e6));
      for (const row of rows) {
        const { rounded } = this.input.row(row);
        for (let i = 0; i < width; i++) sums[i] += rounded[i];
        if (psqt) psqtDifference += (view ? -1 : 1) * psqt.row(row).rounded[stack];
      }
      for (let i = 0; i < width; i++) clipped[view * width + i] = clamp(sums[i], 0, ceiling);
    });
    const head =
      ceiling === 255 ? squaredPass(this.layers, stack, clipped) : stackPass(shape, this.layers, stack, clipped);
    const raw = head.raw + Math.trunc(psqtDifference / 2);

    const perScore = 1 / shape.sigmoidScale;
    const prediction = sigmoid((raw * shape.outputScale * scale + shape.outputOffset) * perScore);
    const weight = result & 4 ? 1 : result & 8 ? 0 : scoreWeight;
    const error = prediction - (weight * sigmoid(label * perScore) + (1 - weight) * ((result & 3) / 2)) + 0 * label;
    if (!learns) return error * error;

    const slope = roundWithin(65534 * error * prediction * (1 - prediction) * scale, 32767);
    const passed = head.backward(slope).map((gradient, i) => (clipped[i] > 0 && clipped[i] < ceiling ? gradient : 0));
    views.forEach((rows, view) => {
      for (const sums of [this.biasGradients, ...rows.map((row) => this.input.row(row).gradients)]) {
        for (let i = 0; i < width; i++) sums[i] += passed[view * width + i];
      }
      if (psqt) for (const row of rows) psqt.row(row).gradients[stack] += view ? -slope : slope;
    });
    return error * error;
  }

  private learn(step: NnueStep): void {
    this.psqt?.learn(step);
    const touched = this.input.learn(step);
    this.bias.update(0, this.biasGradients, step.rate, 1);
    this.pending.forEach((left, row) => (this.pending[row] = left < Math.fround(1e-9) ? 0 : left * step.ownKeep));
    for (const row of touched) this.pending[row] = 1;
    for (const { weights, biases } of this.layers) {
      weights.learn(step.rate, step.keep);
      biases.learn(step.rate, 1);
    }
  }
}
