// Times the variants of every stage on the card at hand. They all give the same bytes, so the fastest may stay.
import type { Launch } from './hosts/host.js';

/** The first round also wakes the card, and loads each kernel. */
const ROUNDS = 3;

/**
 * Gives each variant's least seconds. A stage needs what the ones before it left, and finds the cache as they left it. So
 * whole steps are timed, each with the next variant of every stage.
 */
export function timeVariants(stages: Launch[][]): number[][] {
  const seconds = stages.map((variants) => variants.map(() => Infinity));
  const turns = ROUNDS * Math.max(...stages.map((variants) => variants.length));
  for (let turn = 0; turn < turns; turn++) {
    stages.forEach((variants, stage) => {
      const variant = turn % variants.length;
      seconds[stage][variant] = Math.min(seconds[stage][variant], variants[variant].time());
    });
  }
  return seconds;
}
