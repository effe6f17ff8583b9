// The generalised SPRT that Michel Van den Bergh worked out for fishtest: each hypothesis is represented by the most
// likely distribution of pairs that satisfies it. Unlike the usual normal approximation, it holds up in short matches.
import { IgnError } from '@ign-train/base';
import { PAIR_SCORES, pairMoments, sum, type Pentanomial } from './elo.js';

export interface SprtOptions {
  /** The first player's lead under H0. */
  elo0: number;
  /** Its lead under H1, which is greater. */
  elo1: number;
  /** The chance of accepting H1 when H0 holds. Default 0.05. */
  alpha?: number;
  /** The chance of accepting H0 when H1 holds. Default 0.05. */
  beta?: number;
  /** The unit of `elo0` and `elo1`. Default `logistic`; fishtest and fastchess use `normalized`. */
  model?: 'logistic' | 'normalized';
}

export interface SprtState extends Required<SprtOptions> {
  /** The log-likelihood ratio, and the bounds at which the test ends. */
  llr: number;
  lower: number;
  upper: number;
  accepted: 'H0' | 'H1' | null;
}

/** The distribution under which `observed` is most likely, among those that give `terms` a mean of zero. */
function constrain(observed: number[], terms: number[]): number[] {
  const tilt = (multiplier: number): number[] => observed.map((share, i) => share / (1 + multiplier * terms[i]));
  let low = -1 / Math.max(...terms);
  let high = -1 / Math.min(...terms);
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (sum(tilt(middle).map((share, i) => share * terms[i])) > 0) low = middle;
    else high = middle;
  }
  return tilt((low + high) / 2);
}

function fitLogistic(observed: number[], elo: number): number[] {
  const expected = 1 / (1 + 10 ** (-elo / 400));
  const terms = PAIR_SCORES.map((score) => score - expected);
  return constrain(observed, terms);
}

/** Normalized Elo fixes the lead in standard deviations. That constraint is not linear, so its tangent is iterated. */
function fitNormalized(observed: number[], elo: number): number[] {
  const lead = (elo * Math.SQRT2 * Math.LN10) / 800;
  let fitted = observed.map(() => 0.2);
  for (let step = 0; step < 10; step++) {
    const { mean, deviation } = pairMoments(fitted);
    const terms = PAIR_SCORES.map((score) => score - 0.5 - (lead * (deviation + (score - mean) ** 2 / deviation)) / 2);
    fitted = constrain(observed, terms);
  }
  return fitted;
}

/** Where a sequential test stands after these pairs. */
export function sprt(pentanomial: Pentanomial, options: SprtOptions): SprtState {
  const { elo0, elo1, alpha = 0.05, beta = 0.05, model = 'logistic' } = options;
  if (!(elo0 >= -200 && elo0 < elo1 && elo1 <= 200)) {
    throw new IgnError('BAD_SPRT', `SPRT bounds must rise and lie within ±200 Elo, but are ${elo0} and ${elo1}`);
  }
  if (![alpha, beta].every((chance) => chance > 0 && chance < 0.5)) {
    throw new IgnError('BAD_SPRT', `SPRT alpha and beta must lie between 0 and 0.5, but are ${alpha} and ${beta}`);
  }
  // A kind of pair that has not happened yet must stay possible.
  const counts = pentanomial.map((count) => count || 0.001);
  const observed = counts.map((count) => count / sum(counts));
  const [h0, h1] = [elo0, elo1].map((elo) => (model === 'logistic' ? fitLogistic : fitNormalized)(observed, elo));
  const llr = sum(pentanomial.map((count, i) => count * Math.log(h1[i] / h0[i])));
  const lower = Math.log(beta / (1 - alpha));
  const upper = Math.log((1 - beta) / alpha);
  const accepted = llr >= upper ? 'H1' : llr <= lower ? 'H0' : null;
  return { elo0, elo1, alpha, beta, model, llr, lower, upper, accepted };
}
