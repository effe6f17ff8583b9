// The tensors that a run begins with. Those left out are zero.
import { IgnError } from '@ign-train/base';
import { BLACK, KING, makePiece } from '@ign-train/chess';
import { Random } from '@ign-train/core';
import type { NnueShape } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import type { NnueNet } from '../net.js';
import { targets } from './targets.js';

export type Tensors = Record<string, Float32Array>;

const CENTIPAWNS = [100, 310, 330, 500, 950];

export function randomState(architecture: Architecture, shape: NnueShape, seed: number, target: string): Tensors {
  const { features, width, activation, one, stacks, layers, valueScale } = architecture;
  const random = new Random(seed);
  const uniform = (length: number, bound: number): Float32Array =>
    new Float32Array(length).map(() => (2 * random.float() - 1) * bound);
  // Buckets and stacks start equal, so that what one of them learns serves the others.
  const tensors: Tensors = {
    [shape.sharedRows ? 'input.shared' : 'input.own']: uniform(
      (shape.sharedRows || shape.bucketRows) * width,
      0.05 * one,
    ),
    // A clipped neuron that starts in its linear part is slow to learn anything else; a squared one has no slope at 0.
    'input.bias': new Float32Array(width).fill(activation === 'squared' ? 0.25 * one : 0),
  };
  layers.forEach(({ inputs, paddedInputs, outputs, weightScale, biasScale }, number) => {
    const part = stacks > 1 ? 'shared' : 'own';
    const weights = uniform(outputs * paddedInputs, weightScale / Math.sqrt(inputs));
    tensors[`layer${number + 1}.weight.${part}`] = weights.map((weight, i) => (i % paddedInputs < inputs ? weight : 0));
    // In the open part of the activation, where a neuron has a gradient.
    if (outputs > 1) tensors[`layer${number + 1}.bias.${part}`] = new Float32Array(outputs).fill(0.1 * biasScale);
  });
  if (shape.hasPsqt) {
    const { factor, worth } = targets[target];
    const middleGame = factor(2 * worth.reduce((sum, one) => sum + one, 0), 10, 0);
    const psqt = (tensors['psqt.shared'] = new Float32Array(shape.sharedRows * stacks));
    for (let type = 0; type < KING; type++) {
      for (const [piece, sign] of [
        [type, 1],
        [makePiece(BLACK, type), -1],
      ]) {
        const first = 64 * features.planes[piece] * stacks;
        psqt.fill((sign * CENTIPAWNS[type]) / middleGame / valueScale, first, first + 64 * stacks);
      }
    }
  }
  return tensors;
}

/** The net's rows become the kernel's fixed base. `unused` keeps the rows that no position reaches. */
export function stateOfNet({ architecture, weights }: NnueNet): Tensors {
  const { features, width, stacks, hasPsqt } = architecture;
  const { buckets, blockRows, unusedRows } = features;
  const toFloats = (values: Int16Array | Int32Array): Float32Array => {
    if (values instanceof Int16Array || values.every((value) => Math.abs(value) < 2 ** 21))
      return new Float32Array(values);
    throw new IgnError(
      'BAD_NET',
      `this ${architecture.name} net has a bias or PSQT value beyond ±2097151, too large to train from`,
    );
  };
  const someRows = (table: Int16Array | Int32Array, columns: number, first: number, count: number): Float32Array => {
    const rows = new Float32Array(buckets * count * columns);
    for (let bucket = 0; bucket < buckets; bucket++) {
      const start = (bucket * blockRows + first) * columns;
      rows.set(toFloats(table.subarray(start, start + count * columns)), bucket * count * columns);
    }
    return rows;
  };
  const tensors: Tensors = {
    'input.base': someRows(weights.rows, width, unusedRows, blockRows - unusedRows),
    'input.bias': toFloats(weights.bias),
    unused: someRows(weights.rows, width, 0, unusedRows),
  };
  if (hasPsqt) tensors['psqt.base'] = someRows(weights.psqt, stacks, 0, blockRows);
  weights.layers.forEach((layer, number) => {
    tensors[`layer${number + 1}.weight.own`] = toFloats(layer.weights);
    tensors[`layer${number + 1}.bias.own`] = toFloats(layer.biases);
  });
  return tensors;
}
