// From the kernel's state to a net's tensors.
import type { NnueKernel, NnueProgram } from '@ign-train/kernels/internal';
import type { Architecture, Tensors } from '../architecture.js';
import { LARGEST } from '../description/limits.js';
import { allocateTensors } from '../weights.js';
import { KernelColumns } from './columns.js';
import { PENDING, type FloatTensors } from './kernel-state.js';

const f = Math.fround;

/**
 * Adds the factoriser's parts in, with the same float32 operations as the kernel's forward pass. `unused` has the rows
 * that no position reaches, if they are not zero.
 */
export function foldTensors(
  architecture: Architecture,
  { buckets, bucketRows, sharedRowOf, width, outputBuckets }: NnueProgram,
  kernel: NnueKernel,
  unused?: Float32Array,
): FloatTensors {
  const { blockRows, unusedRows } = architecture.features;
  const columns = new KernelColumns(architecture);
  const optional = (name: string): Float32Array | undefined =>
    kernel.names().includes(name) ? kernel.get(name) : undefined;

  function foldTable(name: string, size: number): Float32Array {
    const own = kernel.get(`${name}.own`);
    const shared = optional(`${name}.shared`);
    const base = optional(`${name}.base`);
    const pending = kernel.get(PENDING[`${name}.own`]!);
    const to = unusedRows ? new Float32Array(buckets * blockRows * size) : own;
    pending.forEach((left, row) => {
      const at = (Math.floor(row / bucketRows) * blockRows + unusedRows + (row % bucketRows)) * size;
      const sharedAt = shared ? sharedRowOf[row] * size : 0;
      for (let i = 0, from = row * size; i < size; i++, from++) {
        to[at + i] = f(f(own[from] * left) + (shared ? shared[sharedAt + i] : 0)) + (base ? base[from] : 0);
      }
    });
    return to;
  }
  function foldOutputBuckets(name: string): Float32Array {
    const own = kernel.get(`${name}.own`);
    const shared = optional(`${name}.shared`);
    return shared ? own.map((value, i) => value + shared[i % shared.length]) : own;
  }

  const tensors: FloatTensors = {
    l0w: columns.trimRows(foldTable('input', width)),
    l0b: columns.trimRows(kernel.get('input.bias')),
    ...(architecture.hasPsqt && { psqt: foldTable('psqt', outputBuckets) }),
  };
  for (let bucket = 0, size = unusedRows * architecture.width; unused && bucket < buckets; bucket++)
    tensors.l0w.set(unused.subarray(bucket * size, (bucket + 1) * size), bucket * blockRows * architecture.width);
  for (const { kind, weights, psqt } of architecture.relations) {
    tensors[weights] = columns.trimRows(kernel.get(kind));
    if (architecture.hasPsqt) tensors[psqt] = kernel.get(`${kind}.psqt`);
  }
  architecture.layers.forEach((_, i) => {
    tensors[`l${i + 1}w`] = columns.trimWeights(i, foldOutputBuckets(`layer${i + 1}.weight`));
    tensors[`l${i + 1}b`] = foldOutputBuckets(`layer${i + 1}.bias`);
  });
  return tensors;
}

/** To nearest and ties to even, as the kernel does, within each tensor's type. */
export function quantise(architecture: Architecture, floats: FloatTensors): Tensors {
  const tensors = allocateTensors(architecture);
  for (const { name, type } of Object.values(architecture.tensors)) {
    if (type === 'f32') tensors[name].set(floats[name]);
    else round(floats[name], tensors[name], LARGEST[type]);
  }
  return tensors;
}

function round(from: Float32Array, to: Tensors[string], largest: number): void {
  for (let i = 0; i < from.length; i++)
    to[i] = Math.max(-largest - 1, Math.min(largest, from[i] + 1.5 * 2 ** 52 - 1.5 * 2 ** 52));
}
