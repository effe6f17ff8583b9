import { runInOrder, type PoolOptions } from './process/pool.js';
import type { Player, PlayerFactory, Variant } from './player.js';

export interface PlayersOptions<Job, Result> extends Omit<PoolOptions<Job, Result, Player>, 'factories'> {
  factories: PlayerFactory[];
  variant: Variant;
}

/** Spreads jobs over players that are told the variant when they start, and yields the results in order. */
export function withPlayers<Job, Result>(
  jobs: Iterable<Job> | AsyncIterable<Job>,
  work: (job: Job, ...players: Player[]) => Promise<Result>,
  { factories, variant, ...options }: PlayersOptions<Job, Result>,
): AsyncGenerator<Result> {
  return runInOrder(jobs, work, { ...options, factories: factories.map((start) => () => start(variant)) });
}
