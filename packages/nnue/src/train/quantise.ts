import type { NnueKernel, NnueShape } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { allocateTensors, weightsOf, type Weights } from '../weights.js';

export type FloatWeights = Weights<Float32Array, Float32Array, Float32Array>;

const f = Math.fround;

/** Adds the factoriser's parts in, with the same float32 operations as the kernel's forward pass. */
export function foldWeights(
  architecture: Architecture,
  shape: NnueShape,
  kernel: NnueKernel,
  unused?: Float32Array,
): FloatWeights {
  const { blockRows, unusedRows } = architecture.features;
  const weights = weightsOf(
    architecture,
    Object.fromEntries(Object.values(architecture.tensors).map(({ name, length }) => [name, new Float32Array(length)])),
  ) as unknown as FloatWeights;
  const pending = kernel.get('pending');
  const optional = (name: string): Float32Array | undefined =>
    kernel.names().includes(name) ? kernel.get(name) : undefined;

  function foldTable(name: string, columns: number, to: Float32Array): void {
    const [own, shared, base] = [kernel.get(`${name}.own`), optional(`${name}.shared`), optional(`${name}.base`)];
    pending.forEach((left, row) => {
      const at = (Math.floor(row / shape.bucketRows) * blockRows + unusedRows + (row % shape.bucketRows)) * columns;
      const sharedAt = shared ? shape.sharedRowOf[row] * columns : 0;
      for (let i = 0, from = row * columns; i < columns; i++, from++) {
        to[at + i] = f(f(own[from] * left) + (shared ? shared[sharedAt + i] : 0)) + (base ? base[from] : 0);
      }
    });
  }
  function foldStacks(name: string): Float32Array<ArrayBuffer> {
    const shared = optional(`${name}.shared`);
    return kernel.get(`${name}.own`).map((own, i) => own + (shared ? shared[i % shared.length] : 0));
  }

  foldTable('input', shape.width, weights.rows);
  if (shape.hasPsqt) foldTable('psqt', shape.stacks, weights.psqt);
  for (let bucket = 0, size = unusedRows * shape.width; unused && bucket < shape.buckets; bucket++) {
    weights.rows.set(unused.subarray(bucket * size, (bucket + 1) * size), bucket * blockRows * shape.width);
  }
  weights.bias.set(kernel.get('input.bias'));
  weights.layers = weights.layers.map((_, i) => ({
    weights: foldStacks(`layer${i + 1}.weight`),
    biases: foldStacks(`layer${i + 1}.bias`),
  }));
  return weights;
}

/** To nearest and ties to even, as the kernel does, within `bits` bits. */
function round(from: Float32Array, to: Int16Array | Int32Array, bits: number): void {
  const limit = 2 ** (bits - 1);
  for (let i = 0; i < from.length; i++)
    to[i] = Math.max(-limit, Math.min(limit - 1, from[i] + 1.5 * 2 ** 52 - 1.5 * 2 ** 52));
}

export function quantise(architecture: Architecture, floats: FloatWeights): Weights {
  const weights = weightsOf(architecture, allocateTensors(architecture));
  const isBullet = architecture.activation === 'squared';
  round(floats.bias, weights.bias, 16);
  round(floats.rows, weights.rows, 16);
  round(floats.psqt, weights.psqt, 32);
  floats.layers.forEach((layer, i) => {
    round(layer.weights, weights.layers[i].weights, isBullet ? 16 : 8);
    round(layer.biases, weights.layers[i].biases, isBullet ? 16 : 32);
  });
  return weights;
}
