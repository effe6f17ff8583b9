import { runInOrder as runPool, type PoolOptions as AnyPoolOptions } from '@ign-train/core/internal';
import type { Player, PlayerFactory } from '../player.js';

export { countFrom } from '@ign-train/core/internal';

export interface PoolOptions<Job, Result> extends Omit<AnyPoolOptions<Job, Result, Player>, 'factories'> {
  factories: PlayerFactory[];
  chess960: boolean;
}

/** The shared pool, with players that are told the variant when they start. */
export function runInOrder<Job, Result>(
  jobs: Iterable<Job> | AsyncIterable<Job>,
  work: (job: Job, ...players: Player[]) => Promise<Result>,
  { factories, chess960, ...options }: PoolOptions<Job, Result>,
): AsyncGenerator<Result> {
  return runPool(jobs, work, { ...options, factories: factories.map((start) => () => start({ chess960 })) });
}
