import { IgnError } from '@ign-train/base';

/** How many pairs of games gave the first player 0, ½, 1, 1½ and 2 points. A pair is one opening from both sides. */
export type Pentanomial = [number, number, number, number, number];

export interface EloEstimate {
  /** The first player's share of the points, from 0 to 1. */
  score: number;
  elo: number;
  /** The ends of the 95% interval. */
  low: number;
  high: number;
}

/** The mean score of a game, in each kind of pair. */
export const PAIR_SCORES = [0, 0.25, 0.5, 0.75, 1];
const NORMAL_975 = 1.959963984540054;

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function pairMoments(weights: readonly number[]): { mean: number; deviation: number } {
  const total = sum(weights);
  const mean = sum(weights.map((weight, i) => weight * PAIR_SCORES[i])) / total;
  const variance = sum(weights.map((weight, i) => weight * (PAIR_SCORES[i] - mean) ** 2)) / total;
  return { mean, deviation: Math.sqrt(variance) };
}

/** Ends at ±1200, so that a clean sweep is still a number. */
function scoreToElo(score: number): number {
  const held = Math.min(Math.max(score, 0.001), 0.999);
  return 400 * Math.log10(held / (1 - held));
}

/** The first player's lead in logistic Elo. */
export function estimateElo(pentanomial: Pentanomial): EloEstimate {
  const pairs = sum(pentanomial);
  if (!(pairs > 0)) throw new IgnError('NO_GAMES', 'a rating needs at least one pair of games');
  const { mean, deviation } = pairMoments(pentanomial);
  // A few pairs that happen to agree prove little: by the rule of three, 3 in `pairs` could be a point different.
  const margin = Math.max((NORMAL_975 * deviation) / Math.sqrt(pairs), 1.5 / pairs);
  return { score: mean, elo: scoreToElo(mean), low: scoreToElo(mean - margin), high: scoreToElo(mean + margin) };
}
