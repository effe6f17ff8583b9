// A kernel's tensors as a checkpoint holds them. Its digest depends on their order, so that is fixed here.
import type { NnueKernel } from '@ign-train/kernels/internal';

export type FloatTensors = Record<string, Float32Array>;

/** For the tables of pieces: the tensor with the decay that each row has missed. */
export const PENDING: Record<string, string | undefined> = { 'input.own': 'pending', 'psqt.own': 'psqt.pending' };

const STATES = ['', '.momentum', '.variance', '.moments', '.slow'];
const TABLES = ['input.own', 'input.shared', 'input.base', 'input.factors', 'input.bias', 'pending'];
const PSQT = ['psqt.own', 'psqt.shared', 'psqt.base', 'psqt.pending'];

/** `trained` are the names of the trained tensors, in the order of the net. */
export function* savedTensors(kernel: NnueKernel, trained: string[]): Generator<[string, Float32Array]> {
  const names = new Set(kernel.names());
  for (const name of new Set([...TABLES, ...PSQT, ...trained])) {
    for (const state of STATES.filter((state) => names.has(name + state))) {
      const values = kernel.get(name + state);
      const pending = name === 'psqt.pending' ? kernel.get('pending') : undefined;
      if (!pending?.every((left, row) => left === values[row])) yield [name + state, values];
    }
  }
}

/** Unless they are given, slow weights start as the values, and the PSQT's rows have missed what the others have. */
export function loadTensors(kernel: NnueKernel, tensors: FloatTensors): void {
  const names = new Set(kernel.names());
  for (const [name, values] of Object.entries(tensors)) {
    kernel.set(name, values);
    const twin = name === 'pending' ? 'psqt.pending' : `${name}.slow`;
    if (names.has(twin) && !tensors[twin]) kernel.set(twin, values);
  }
}
