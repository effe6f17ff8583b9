import { addon, chooseBackend, type KernelOptions } from '../backend.js';
import { ReferenceNnueKernel } from './reference.js';
import type { NnueKernel, NnueShape } from './shape.js';

/** `capacity` is the largest batch, at most 131072. Every backend and thread count gives the same bits. */
export function createNnueKernel(shape: NnueShape, capacity: number, options: KernelOptions = {}): NnueKernel {
  const backend = chooseBackend(options);
  if (backend === 'typescript') return new ReferenceNnueKernel(shape);
  const native = addon<{ NnueKernel: new (shape: NnueShape, options: object) => NnueKernel }>();
  return new native.NnueKernel(shape, { backend, capacity, threads: options.threads ?? 1 });
}
