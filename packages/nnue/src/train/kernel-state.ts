// A kernel's tensors as a checkpoint holds them. Its digest depends on their order, so that is fixed here.
import type { StateView } from '@ign-train/core/internal';
import type { NnueKernel } from '@ign-train/kernels/internal';

export type FloatTensors = Record<string, Float32Array>;

/** For the tables of pieces: the tensor with the decay that each row has missed. */
export const PENDING: Record<string, string | undefined> = { 'input.own': 'pending', 'psqt.own': 'psqt.pending' };

const PIECE_FLOATS = 1 << 18;
const STATES = ['', '.momentum', '.variance', '.moments', '.slow'];
const TABLES = [
  'input.own',
  'input.shared',
  'input.base',
  'input.factors',
  'input.bias',
  'input.gradientSizes',
  'pending',
];
const PSQT = ['psqt.own', 'psqt.shared', 'psqt.base', 'psqt.pending'];

/** `trained` are the names of the trained tensors, in the order of the net. */
export function savedNames(kernel: NnueKernel, trained: string[]): string[] {
  const names = new Set(kernel.names());
  const bytesOf = (name: string): Buffer => Buffer.from(kernel.get(name).buffer);
  if (names.has('psqt.pending') && bytesOf('psqt.pending').equals(bytesOf('pending'))) names.delete('psqt.pending');
  const inOrder = [...new Set([...TABLES, ...PSQT, ...trained])].flatMap((name) => STATES.map((state) => name + state));
  return inOrder.filter((name) => names.has(name));
}

export function inPieces(kernel: NnueKernel, name: string): StateView['tensors'][string] {
  if (!kernel.lengthOf) return kernel.get(name);
  const length = kernel.lengthOf(name);
  return {
    length,
    *pieces() {
      for (let at = 0; at < length; at += PIECE_FLOATS)
        yield kernel.slice!(name, at, Math.min(length, at + PIECE_FLOATS));
    },
  };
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
