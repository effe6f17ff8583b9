// Decides how a program is trained: the arithmetic of each layer, and the fixed scale of each integer gradient. The addon
// and its twin both follow the plan. Adam does not mind a gradient's scale, so the scales only keep 16 bits well used.
import type { Dense, Operation, Psqt, Vector } from '../operations.js';
import type { NnueLayerShape, NnueProgram } from './program.js';

/** The operations before the first dense layer, which run as one loop. */
export interface Activation {
  kind: 'clipped' | 'pairwise' | 'squared';
  /** An activation is the accumulator >> shift, within 0..ceiling. It passes a gradient if it is in 1..openBelow − 1. */
  shift: number;
  ceiling: number;
  openBelow: number;
  /** An input of the layer is an activation, or a product of two >> productShift, up to productMax. */
  productShift: number;
  productMax: number;
  /** Of the largest input, and at least 7. The weights' gradients see the highest 7. */
  bits: number;
  /** From the layer's deltas times its weights to the gradients at its inputs. */
  gradientShift: number;
  /** Whole squares into one output, which have a loop and scales of their own. */
  isFused: boolean;
}

export interface PlannedLayer extends NnueLayerShape, Omit<Dense, 'kind' | 'from' | 'layer'> {
  /** `bytes` has inputs of 0..127, 8-bit weights and 16-bit deltas. The others have float deltas. */
  arithmetic: 'bytes' | 'words' | 'floats';
  givesFloats: boolean;
  /** A delta is the gradient at an output times `deltaScale`, a power of two. `nudge` is added before any rounding. */
  deltaScale: number;
  nudge: number;
  /** From the deltas times the weights back to gradients. */
  inputFactor: number;
}

/** The PSQT's `factor` is its `deltaScale`. */
export type PlannedOperation =
  Exclude<Operation, { kind: 'psqt' | 'accumulate' }> | (Psqt & Vector & { factor: number });

export interface NnuePlan extends Omit<NnueProgram, 'layers' | 'operations'> {
  activation: Activation;
  layers: PlannedLayer[];
  /** From the first dense layer on, and numbered from there. */
  operations: PlannedOperation[];
  groupPositions: number;
  chunkPositions: number;
}

/**
 * Float sums depend on their order. So the positions of an output bucket, in the batch's order, are cut into groups,
 * which add up their dense gradients apart, and a group into chunks, which add up their losses apart. The addon is
 * compiled for these sizes, and refuses others.
 */
export const GROUP_POSITIONS = 256;
export const CHUNK_POSITIONS = 32;

/** A gradient at the accumulator is up to this many times the one in real numbers, and at least half as many. */
const ACCUMULATOR_GAIN = 2.5;
/** Half the step of a gradient that has come through one shift of 6, so that ties round up. */
const TIE_BREAK = 2 ** -8;

/** The largest whole n with 2^n <= value, forgiving a value that falls a hair short. */
function wholeLog(value: number): number {
  let n = -60;
  while (n < 60 && 2 ** (n + 1) <= value * (1 + 1e-9)) n++;
  return n;
}

/** Whether all of an operation's numbers are integers in 0..127. */
function givesBytes(operations: readonly Operation[], number: number): boolean {
  const operation = operations[number];
  if (operation.isFloat) return false;
  if (operation.kind === 'concat')
    return [operation.from, operation.other].every((part) => givesBytes(operations, part));
  if (operation.kind === 'slice') return givesBytes(operations, operation.from);
  if (operation.kind !== 'clip' && operation.kind !== 'square') return false;
  return operation.max <= 127;
}

const sumSlope = ({ sumFactor, sumDivide, sumShift }: Dense, givesFloats: boolean): number =>
  (givesFloats ? sumFactor : 1) / sumDivide / 2 ** sumShift;

function planActivation(before: readonly Operation[], layer: PlannedLayer, outputScale: number): Activation {
  const [, clip, product] = before;
  if (
    clip?.kind !== 'clip' ||
    before.length > 3 ||
    (product && product.kind !== 'square' && product.kind !== 'pairwise')
  )
    throw new Error('wrong operations before the first layer');
  const productShift = product?.shift ?? 0;
  const largest = product ? Math.floor(clip.max ** 2 / 2 ** productShift) : clip.max;
  const productMax = product?.kind === 'square' ? Math.min(product.max, largest) : largest;
  const gain = outputScale / before[before.length - 1].scale / layer.inputFactor;
  return {
    kind: !product ? 'clipped' : product.kind === 'square' ? 'squared' : 'pairwise',
    shift: clip.shift,
    ceiling: clip.max,
    openBelow: productMax < largest ? Math.ceil(Math.sqrt(productMax * 2 ** productShift)) : clip.max,
    productShift,
    productMax,
    bits: Math.max(7, 32 - Math.clz32(productMax)),
    gradientShift: Math.max(0, -wholeLog(ACCUMULATOR_GAIN / gain)),
    isFused: product?.kind === 'square' && productMax === clip.max ** 2 && layer.outputs === 1,
  };
}

export function planProgram(program: NnueProgram): NnuePlan {
  const { operations } = program;
  const outputScale = operations[operations.length - 1].scale;
  // A delta is then between a half and the whole of the gradient in real numbers, where that at the output is the slope.
  const deltaScaleOf = ({ scale }: Vector): number => 2 ** wholeLog(scale / outputScale);
  const layers = operations
    .filter((operation) => operation.kind === 'dense')
    .map((dense): PlannedLayer => {
      const layer = program.layers[dense.layer];
      const { sumDivide, sumShift, sumFactor, biasMultiply, biasDivide, isFloat: givesFloats } = dense;
      const takesFloats = operations[dense.from].isFloat;
      const isBytes = dense.layer === 0 || (givesBytes(operations, dense.from) && layer.weightLimit <= 127);
      const deltaScale = deltaScaleOf(dense);
      return {
        ...layer,
        sumDivide,
        sumShift,
        sumFactor,
        biasMultiply,
        biasDivide,
        givesFloats,
        deltaScale,
        arithmetic: takesFloats ? 'floats' : isBytes ? 'bytes' : 'words',
        nudge: dense.layer > 0 && dense.layer === program.layers.length - 2 ? TIE_BREAK : 0,
        inputFactor: (takesFloats ? 1 : sumSlope(dense, givesFloats)) / deltaScale,
      };
    });
  const first = operations.findIndex(({ kind }) => kind === 'dense');
  const renumber = (operation: Operation): PlannedOperation => {
    if (operation.kind === 'accumulate') throw new Error('wrong operations after the first layer');
    if (operation.kind === 'psqt') return { ...operation, factor: deltaScaleOf(operation) };
    const from = operation.from - first;
    return 'other' in operation ? { ...operation, from, other: operation.other - first } : { ...operation, from };
  };
  const activation = planActivation(operations.slice(0, first), layers[0], outputScale);
  return {
    ...program,
    activation,
    layers,
    operations: operations.slice(first).map(renumber),
    groupPositions: GROUP_POSITIONS,
    chunkPositions: CHUNK_POSITIONS,
  };
}
