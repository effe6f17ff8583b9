// Reorders the accumulator's neurons. The first dense layer's sums are integers, so no value changes.
import { IgnError } from '@ign-train/base';
import type { Board } from '@ign-train/chess';
import type { Architecture, Numbers } from '../architecture.js';
import { NnueNet } from '../net.js';
import { groupNeurons, shareOfBlocks, type Zeros } from './grouping.js';

export interface Permutation {
  /** For each place, the neuron that comes to stand there. In a pairwise net a neuron is a pair. */
  order: number[];
  /** The shares of 4-byte blocks that are not zero, on positions that the order was not fitted to. */
  blocksBefore: number;
  blocksAfter: number;
}

/** One position in this many is kept for the measurement. */
const HELD_OUT = 4;

/** The first dense layer's inputs from one view. */
const neuronsOf = ({ layers }: Architecture): number => layers[0].inputs / 2;

/** Whether engines skip the zeros among the first dense layer's inputs in nets of this kind. */
export const hasSparseLayer = ({ activation, layers }: Architecture): boolean =>
  activation === 'pairwise' && layers.length > 1;

/** The first dense layer's inputs in the net's last evaluation. */
export function firstInputs({ architecture, vectors }: NnueNet): Float64Array {
  return vectors[architecture.operations.find((operation) => operation.kind === 'dense')!.from];
}

/** Each position is two samples, one from each view. */
function zerosOf(net: NnueNet, boards: Board[]): Zeros {
  const neurons = neuronsOf(net.architecture);
  const zeros = Array.from({ length: neurons }, () => new Int32Array(Math.ceil(boards.length / 16)));
  for (const [number, board] of boards.entries()) {
    net.evaluateBoard(board);
    const inputs = firstInputs(net);
    for (let i = 0; i < 2 * neurons; i++) {
      const sample = 2 * number + Number(i >= neurons);
      if (inputs[i] === 0) zeros[i % neurons][sample >> 5] |= 1 << sample;
    }
  }
  return zeros;
}

/** Finds an order in which zeros fall together. It is the present one if none is better. */
export function findPermutation(net: NnueNet, boards: Board[], signal?: AbortSignal): Permutation {
  const fitted = boards.filter((_, number) => number % HELD_OUT > 0);
  const heldOut = boards.filter((_, number) => number % HELD_OUT === 0);
  const order = groupNeurons(zerosOf(net, fitted), signal);
  const present = [...order.keys()];
  const zeros = zerosOf(net, heldOut);
  const blocksBefore = shareOfBlocks(zeros, present, 2 * heldOut.length);
  const blocksAfter = shareOfBlocks(zeros, order, 2 * heldOut.length);
  return blocksAfter < blocksBefore
    ? { order, blocksBefore, blocksAfter }
    : { order: present, blocksBefore, blocksAfter: blocksBefore };
}

/** Of each `stride` numbers, the first `length` are runs of neurons, and the rest is padding. */
function reordered(values: Numbers, order: number[], length: number, stride = length): Numbers {
  const result = values.slice();
  for (let row = 0; row < values.length; row += stride) {
    for (let start = row; start < row + length; start += order.length)
      for (let i = 0; i < order.length; i++) result[start + i] = values[start + order[i]];
  }
  return result;
}

/** `order` may be a stranger's. */
export function permuted(net: NnueNet, order: unknown): NnueNet {
  const { architecture, tensors } = net;
  const { width, relations, layers } = architecture;
  const neurons = neuronsOf(architecture);
  const isWhole = (list: number[]): boolean => list.toSorted((a, b) => a - b).every((neuron, at) => neuron === at);
  if (!Array.isArray(order) || order.length !== neurons || !isWhole(order))
    throw new IgnError('BAD_ARGUMENT', `the order must have each number from 0 to ${neurons - 1} once`);
  const moved = { ...tensors, l1w: reordered(tensors.l1w, order, layers[0].inputs, layers[0].paddedInputs) };
  for (const name of ['l0w', 'l0b', ...relations.map(({ weights }) => weights)])
    Object.assign(moved, { [name]: reordered(tensors[name], order, width) });
  return new NnueNet(architecture, moved, net.text);
}
