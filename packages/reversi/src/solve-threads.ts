import { HelperThreads } from '@ign-train/core/internal';
import type { SolveService } from './data/solve.js';

// This file lies beside the entry points, so that the path holds both from src and from dist.
export const solveThreads = (count?: number): HelperThreads<SolveService> =>
  new HelperThreads(new URL('../dist/solve-worker.js', import.meta.url), count);
