import { HelperThreads } from '@ign-train/core/internal';
import type { DataThreads } from './data/parts.js';

// This file lies beside the entry points, so that the path holds both from src and from dist.
export const dataThreads = (count?: number): DataThreads =>
  new HelperThreads(new URL('../dist/data-worker.js', import.meta.url), count);
