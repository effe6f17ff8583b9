import { addon } from './backend.js';

/** Sums over all the runs of one phase of a step, in seconds. */
export interface PhaseTime {
  name: string;
  runs: number;
  jobs: number;
  /** From the end of the phase before, while the pool was idle. */
  before: number;
  elapsed: number;
  /** The time of all its jobs, added up. */
  work: number;
  /** No number of cores makes the phase shorter than this. */
  longestJob: number;
}

/**
 * `estimated` stands in for cores that the machine lacks: jobs run one by one, and `elapsed` is what it would be if each
 * went to the thread that is free first. It knows nothing of memory bandwidth or of the time to wake a thread.
 */
export type PhaseTiming = 'off' | 'measured' | 'estimated';

/** The phases that this process's native kernels ran since the last call. From now on they are timed as `next` says. */
export function takePhaseTimes(next: PhaseTiming): PhaseTime[] {
  return addon<{ takePhaseTimes?(next: PhaseTiming): PhaseTime[] }>().takePhaseTimes?.(next) ?? [];
}
