import { addon, chooseBackend, type KernelOptions } from '../backend.js';
import { planProgram, type NnuePlan } from './plan.js';
import type { NnueProgram } from './program.js';
import { ReferenceNnueKernel } from './reference.js';
import type { NnueKernel } from './interface.js';

/** `capacity` is the largest batch, at most 131072. Every backend and thread count gives the same bits. */
export function createProgramKernel(program: NnueProgram, capacity: number, options: KernelOptions = {}): NnueKernel {
  const backend = chooseBackend(options);
  const plan = planProgram(program);
  if (backend === 'typescript') return new ReferenceNnueKernel(plan);
  const native = addon<{ NnueKernel: new (plan: NnuePlan, options: object) => NnueKernel }>();
  return new native.NnueKernel(plan, { backend, capacity, threads: options.threads ?? 1 });
}
