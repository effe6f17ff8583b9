import { expect, vi } from 'vitest';
import { createGpuKernel } from '../src/gpu/cards.js';
import { createProgramKernel } from '../src/nnue/kernel.js';
import { CASES, trainBriefly } from './nnue-inputs.js';

export const useEnvironment = (env: Record<string, string>) =>
  Object.entries(env).forEach(([name, value]) => vi.stubEnv(name, value));

/** It has every stage, and every variant of those that walk lists. */
export const FULL_CASE = CASES["lookahead, factors, sparsity and Stockfish's loss"];

/** nnue.test.ts shows that the CPU has the twin's bytes. Gives the kernel, closed. */
export async function expectBytesOfCpu(api, example, variants = 0 as number | 'race') {
  const capacity = Math.max(...example.counts);
  const expected = await trainBriefly(createProgramKernel(example.program, capacity), example);
  const kernel = createGpuKernel({ api }, example.program, capacity, { variants });
  try {
    expect(await trainBriefly(kernel, example)).toEqual(expected);
  } finally {
    kernel.close();
  }
  return kernel;
}
