// The three fixed kinds of net that an `NnueShape` describes, as programs.
import type { Backend, KernelOptions } from '../backend.js';
import { createProgramEvaluation, type Evaluation } from '../evaluation.js';
import type { Operation, Step } from '../operations.js';
import { createProgramKernel } from './kernel.js';
import type { NnueProgram } from './program.js';
import type { NnueKernel, NnueShape } from './shape.js';

function programOfShape({ activation, skipScale, ...shape }: NnueShape): NnueProgram {
  const { width, layers } = shape;
  if (!['clipped', 'pairwise', 'squared'].includes(activation)) throw new Error('unknown activation');
  if (layers.length !== (activation === 'squared' ? 1 : 3)) throw new Error('wrong number of layers');
  const operations: Operation[] = [];
  const add = (step: Step, size: number, scale: number): number =>
    operations.push({ ...step, size, scale, isFloat: false }) - 1;
  const clip = (from: number, shift: number, max = 127): number =>
    add({ kind: 'clip', from, shift, max }, operations[from].size, max);
  const plain = { sumShift: 0, sumFactor: 1, biasMultiply: 1, biasDivide: 1 };
  const dense = (from: number, layer: number, scale: number, sumDivide = 1): number =>
    add({ kind: 'dense', from, layer, sumDivide, ...plain }, layers[layer].outputs, scale);
  const rest = (from: number): number => dense(clip(dense(from, 1, 8128), 6), 2, 9600);
  const sum = (from: number, other: number): number =>
    add({ kind: 'add', from, other, sign: 1 }, 1, operations[from].scale);

  const clipped = clip(add({ kind: 'accumulate' }, 2 * width, 127), 0, activation === 'squared' ? 255 : 127);
  let output: number;
  if (activation === 'squared') {
    const squares = add({ kind: 'square', from: clipped, shift: 0, max: 255 ** 2 }, 2 * width, 255 ** 2);
    output = dense(squares, 0, 255 * 64, 255);
  } else if (activation === 'clipped') {
    output = rest(clip(dense(clipped, 0, 8128), 6));
  } else {
    const first = dense(add({ kind: 'pairwise', from: clipped, parts: 2, shift: 7 }, width, 127), 0, 8128);
    const size = layers[0].outputs - 1;
    const hidden = add({ kind: 'slice', from: first, start: 0 }, size, 8128);
    const squares = add({ kind: 'square', from: hidden, shift: 19, max: 127 }, size, 127);
    const positional = rest(add({ kind: 'concat', from: squares, other: clip(hidden, 6) }, 2 * size, 127));
    const skip = add({ kind: 'slice', from: first, start: size }, 1, 8128);
    output = sum(positional, add({ kind: 'rescale', from: skip, multiply: skipScale, divide: 1, shift: 0 }, 1, 9600));
  }
  if (shape.hasPsqt) sum(output, add({ kind: 'psqt' }, 1, operations[output].scale));
  return { ...shape, relations: [], operations, lossExponent: 2 };
}

export function createNnueKernel(shape: NnueShape, capacity: number, options: KernelOptions = {}): NnueKernel {
  return createProgramKernel(programOfShape(shape), capacity, options);
}

/** A quantised net. Its arrays are copied. */
export interface EvaluationNet extends Pick<
  NnueShape,
  'width' | 'activation' | 'stacks' | 'hasPsqt' | 'anchors' | 'anchorMasks' | 'planes' | 'stackOfCount'
> {
  rowCount: number;
  /** [2][64]: the row at which plane 0 begins. */
  anchorRows: Int32Array;
  /** [width] */
  bias: Int16Array;
  /** [row][width] */
  rows: Int16Array;
  /** [row][stack], or empty. */
  psqt: Int32Array;
  /** Weights are [stack][output][inputs, padded to a multiple of 32], and biases [stack][output]. */
  layers: { outputs: number; weights: Int16Array; biases: Int32Array }[];
}

export function createEvaluation(net: EvaluationNet, backend: Exclude<Backend, 'typescript'>): Evaluation {
  const any = { unit: 1, limit: 1 };
  const program = programOfShape({
    ...net,
    layers: net.layers.map(({ outputs, weights }) => ({
      outputs,
      inputs: weights.length / net.stacks / outputs,
      weight: any,
      bias: any,
    })),
    // A hair more, so that a product that should be whole does not fall short and truncate to one less.
    skipScale: (9600 / 8128) * (1 + 1e-12),
    // Only training reads the rest.
    ...{
      buckets: 1,
      bucketRows: 1024,
      anchorBuckets: new Int32Array(128),
      sharedRows: 0,
      sharedRowOf: new Int32Array(),
    },
    ...{ hasBase: false, row: any, bias: any, psqt: any, outputScale: 1, outputOffset: 0, sigmoidScale: 1 },
  });
  const layers = net.layers.map(({ weights, biases }) => ({ weights: Int32Array.from(weights), biases }));
  return createProgramEvaluation(program, { ...net, tables: [net], layers }, backend);
}
