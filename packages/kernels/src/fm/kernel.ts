import { addon, chooseBackend, type KernelOptions } from '../backend.js';
import type { FmKernel, FmLayout, FmPairs } from './layout.js';
import { ReferenceFmKernel, referenceFmPairs } from './reference.js';

interface Exports {
  FmKernel: new (layout: FmLayout, options: object) => FmKernel;
  createFmPairs(latents: Int8Array, options: object): FmPairs;
}

/** `capacity` is the largest batch, at most 131072. Every native backend and thread count gives the same bits. */
export function createFmKernel(layout: FmLayout, capacity: number, options: KernelOptions = {}): FmKernel {
  const backend = chooseBackend(options);
  if (backend === 'typescript') return new ReferenceFmKernel(layout, capacity);
  return new (addon<Exports>().FmKernel)(layout, { backend, capacity, threads: options.threads ?? 1 });
}

/** `latents` holds rows of `width` lanes, and must not change afterwards. Every backend is exact. */
export function createFmPairs(
  latents: Int8Array,
  width: number,
  patterns: number,
  options: KernelOptions = {},
): FmPairs {
  const backend = chooseBackend(options);
  if (backend === 'typescript') return referenceFmPairs(latents, width, patterns);
  return addon<Exports>().createFmPairs(latents, { backend, width, patterns });
}
