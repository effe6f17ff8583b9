// The tensors that a run begins with, by the kernel's names. Those left out are zero.
import { IgnError } from '@ign-train/base';
import { BLACK, KING, makePiece } from '@ign-train/chess/internal';
import { Random } from '@ign-train/core/internal';
import type { NnueProgram } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { factorised } from '../description/raw-file.js';
import { MIDDLE_GAME } from '../formula/formula.js';
import type { NnueNet } from '../net.js';
import { KernelColumns } from './columns.js';
import type { FloatTensors } from './kernel-state.js';
import type { Learning } from './learning.js';
import { formulaOfTarget } from './targets.js';
import { limitOf } from './trained-tensors.js';

const CENTIPAWNS = [100, 310, 330, 500, 950];
/** A starting net may pass a tensor's limit, but not this as well, which the kernel's rounding cannot take. */
const LARGEST_START = 2 ** 21 - 1;

/** Each piece's worth, in the rows of one bucket. */
function materialPsqt(architecture: Architecture, rows: number, target: string): Float32Array {
  const { features, outputBuckets, valueScale, operations, tensors } = architecture;
  const middleGame = formulaOfTarget(target, architecture.description)?.factor(MIDDLE_GAME) ?? 1;
  const perRaw = operations[operations.length - 1].isFloat ? tensors.psqt.scale : 1;
  const psqt = new Float32Array(rows * outputBuckets);
  for (let type = 0; type < KING; type++) {
    for (const [piece, sign] of [
      [type, 1],
      [makePiece(BLACK, type), -1],
    ]) {
      const first = 64 * features.planes[piece] * outputBuckets;
      const value = (perRaw * sign * CENTIPAWNS[type]) / middleGame / valueScale;
      if (first >= 0) psqt.fill(value, first, first + 64 * outputBuckets);
    }
  }
  return psqt;
}

/** Threats and pawn pairs start at zero, so that a row which the data lacks says nothing. */
export function randomState(
  architecture: Architecture,
  program: NnueProgram,
  seed: number,
  target: string,
): FloatTensors {
  const { width, activation, one, outputBuckets, layers } = architecture;
  const columns = new KernelColumns(architecture);
  const random = new Random(seed);
  const uniform = (length: number, bound: number): Float32Array =>
    new Float32Array(length).map(() => (2 * random.float() - 1) * bound);
  // King and output buckets start equal, so that what one of them learns serves the others.
  function forEveryBucket(table: string, values: Float32Array): FloatTensors {
    if (program.sharedRows) return { [`${table}.shared`]: values };
    const own = new Float32Array(program.buckets * values.length);
    for (let at = 0; at < own.length; at += values.length) own.set(values, at);
    return { [`${table}.own`]: own };
  }
  const rows = program.sharedRows || program.bucketRows;
  const tensors: FloatTensors = {
    ...forEveryBucket('input', columns.padRows(uniform(rows * width, 0.05 * one))),
    // A clipped neuron that starts in its linear part is slow to learn anything else; a squared one has no slope at 0.
    'input.bias': columns.padRows(new Float32Array(width).fill(activation === 'squared' ? 0.25 * one : 0)),
    ...(program.hasPsqt && forEveryBucket('psqt', materialPsqt(architecture, rows, target))),
  };
  layers.forEach(({ inputs, paddedInputs, outputs, weightScale, biasScale }, number) => {
    const part = outputBuckets > 1 ? 'shared' : 'own';
    const drawn = uniform(outputs * paddedInputs, weightScale / Math.sqrt(inputs));
    const weights = drawn.map((weight, i) => (i % paddedInputs < inputs ? weight : 0));
    tensors[`layer${number + 1}.weight.${part}`] = columns.padWeights(number, weights);
    // In the open part of the activation, where a neuron has a gradient.
    if (outputs > 1) tensors[`layer${number + 1}.bias.${part}`] = new Float32Array(outputs).fill(0.1 * biasScale);
  });
  return tensors;
}

/**
 * The net's piece rows become the kernel's fixed base, and the factorisers of a raw.bin its shared parts. `unused` keeps
 * the rows that no position reaches.
 */
export function stateOfNet(net: NnueNet, { sharedRows, sharedRowOf, bucketRows }: NnueProgram): FloatTensors {
  const { architecture } = net;
  const tensors = net.unrounded ?? net.tensors;
  const { features, width, outputBuckets, hasPsqt } = architecture;
  const { buckets, blockRows, unusedRows } = features;
  const columns = new KernelColumns(architecture);
  function floats(name: string): Float32Array {
    const values = tensors[name];
    const largest = Math.max(LARGEST_START, architecture.tensors[factorised(name)].limit);
    if (values instanceof Int16Array || values.every((value) => Math.abs(value) <= largest))
      return new Float32Array(values);
    throw new IgnError(
      'BAD_NET',
      `this ${architecture.name} net has a value in ${name} beyond ±${largest}, too large to train from`,
    );
  }
  function someRows(table: Float32Array, size: number, first: number, count: number): Float32Array {
    if (count === blockRows) return table;
    const rows = new Float32Array(buckets * count * size);
    for (let bucket = 0; bucket < buckets; bucket++) {
      const start = (bucket * blockRows + first) * size;
      rows.set(table.subarray(start, start + count * size), bucket * count * size);
    }
    return rows;
  }
  const pieces = floats('l0w');
  const state: FloatTensors = {
    'input.base': columns.padRows(someRows(pieces, width, unusedRows, blockRows - unusedRows)),
    'input.bias': columns.padRows(floats('l0b')),
    unused: someRows(pieces, width, 0, unusedRows),
    ...(hasPsqt && { 'psqt.base': someRows(floats('psqt'), outputBuckets, unusedRows, blockRows - unusedRows) }),
  };
  for (const { kind, weights, psqt } of architecture.relations) {
    state[kind] = columns.padRows(floats(weights));
    if (hasPsqt) state[`${kind}.psqt`] = floats(psqt);
  }
  architecture.layers.forEach((_, i) => {
    state[`layer${i + 1}.weight.own`] = columns.padWeights(i, floats(`l${i + 1}w`));
    state[`layer${i + 1}.bias.own`] = floats(`l${i + 1}b`);
    if (tensors[`l${i + 1}f`]) state[`layer${i + 1}.weight.shared`] = columns.padWeights(i, floats(`l${i + 1}f`));
  });
  if (tensors.l0f) {
    const factoriser = floats('l0f');
    const shared = new Float32Array(sharedRows * width);
    sharedRowOf.forEach((to, row) => {
      const start = (row % bucketRows) * width;
      shared.set(factoriser.subarray(start, start + width), to * width);
    });
    state['input.shared'] = columns.padRows(shared);
  }
  return state;
}

/** The net's file, if `stateOfNet` does not hold all of it. */
export function sourceOf(net: NnueNet): Uint8Array | undefined {
  const { features, hasPsqt } = net.architecture;
  const losesDigits = Object.values(net.tensors).some(
    (values) => values instanceof Int32Array && values.some((value) => Math.fround(value) !== value),
  );
  return losesDigits || (hasPsqt && features.unusedRows) ? net.toBytes() : net.source;
}

/** The tensors of a starting net that the first step will cut down to their limits by more than rounding would. */
export function tensorsPastLimits({ architecture, tensors }: NnueNet, learning: Learning): string[] {
  return Object.values(architecture.tensors)
    .filter(({ name }) => /^l(0b|[1-9].)$/.test(name))
    .map((tensor) => ({ name: tensor.name, limit: limitOf(tensor, learning) }))
    .filter(({ name, limit }) => tensors[name].some((value) => Math.abs(value) > 1.02 * limit))
    .map(({ name, limit }) => `${name} (±${limit})`);
}
