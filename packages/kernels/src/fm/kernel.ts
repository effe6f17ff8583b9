import { addon, chooseBackend, type KernelOptions } from '../backend.js';
import type { FmKernel, FmLayout } from './layout.js';
import { ReferenceFmKernel } from './reference.js';

interface Exports {
  FmKernel: new (layout: FmLayout, options: object) => FmKernel;
}

/** `capacity` is the largest batch, at most 131072. Every native backend and thread count gives the same bits. */
export function createFmKernel(layout: FmLayout, capacity: number, options: KernelOptions = {}): FmKernel {
  const backend = chooseBackend(options);
  if (backend === 'typescript') return new ReferenceFmKernel(layout, capacity);
  return new (addon<Exports>().FmKernel)(layout, { backend, capacity, threads: options.threads ?? 1 });
}
