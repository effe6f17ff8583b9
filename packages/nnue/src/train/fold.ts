// From the kernel's state to a net's tensors.
import type { NnueProgram } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { KernelColumns } from './columns.js';
import { PENDING, type FloatTensors } from './kernel-state.js';

const f = Math.fround;

/**
 * Adds the factoriser's parts in, with the same float32 operations as the kernel's forward pass. `unused` has the rows
 * that no position reaches, if they are not zero. `optional` gives a tensor by the kernel's name.
 */
export function foldTensors(
  architecture: Architecture,
  { buckets, bucketRows, sharedRowOf, width, outputBuckets }: NnueProgram,
  optional: (name: string) => Float32Array | undefined,
  unused?: Float32Array,
): FloatTensors {
  const { blockRows, unusedRows } = architecture.features;
  const columns = new KernelColumns(architecture);
  const get = (name: string): Float32Array => optional(name)!;

  function foldTable(name: string, size: number): Float32Array {
    const own = get(`${name}.own`);
    const shared = optional(`${name}.shared`);
    const base = optional(`${name}.base`);
    const pending = optional(PENDING[`${name}.own`]!) ?? get('pending');
    const to = new Float32Array(buckets * blockRows * size);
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
    const own = get(`${name}.own`);
    const shared = optional(`${name}.shared`);
    return shared ? own.map((value, i) => value + shared[i % shared.length]) : own;
  }

  const tensors: FloatTensors = {
    l0w: columns.trimRows(foldTable('input', width)),
    l0b: columns.trimRows(get('input.bias')),
    ...(architecture.hasPsqt && { psqt: foldTable('psqt', outputBuckets) }),
  };
  for (let bucket = 0, size = unusedRows * architecture.width; unused && bucket < buckets; bucket++)
    tensors.l0w.set(unused.subarray(bucket * size, (bucket + 1) * size), bucket * blockRows * architecture.width);
  for (const { kind, weights, psqt } of architecture.relations) {
    tensors[weights] = columns.trimRows(get(kind));
    if (architecture.hasPsqt) tensors[psqt] = get(`${kind}.psqt`);
  }
  architecture.layers.forEach((_, i) => {
    tensors[`l${i + 1}w`] = columns.trimWeights(i, foldOutputBuckets(`layer${i + 1}.weight`));
    tensors[`l${i + 1}b`] = foldOutputBuckets(`layer${i + 1}.bias`);
  });
  return tensors;
}
