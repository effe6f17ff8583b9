// Whether two nets share an origin, from their first layers.
//
// Nets that learn the same game learn the same few patterns, but each spreads them over its neurons in its own way, and
// fine-tuning keeps most of that. So we take out the patterns that the two have in common, and ask how well what is left
// of each neuron matches any one neuron of the other net. Order, sign and scale of neurons do not matter.
import { IgnError } from '@ign-train/base';
import type { NnueNet } from '../net.js';
import { profiles, type Table } from './profiles.js';
import { findSharedStart, type SharedStart } from './shared-start.js';
import { dot, median, normalise, removeCommonPatterns } from './vectors.js';

const COMMON_PATTERNS = 8;
const THRESHOLD = 0.35;
/** A child inherits about all, and another run from the same seed about half. */
const INHERITED_BY_A_CHILD = 0.8;
const DEFAULT_SEED = 1;
const CHANCE_PROBES = 128;
/** Keeps the score defined for nets whose neurons are copies of each other. */
const MAX_CHANCE = 0.9;

export interface Similarity {
  related: boolean;
  /** How far `match` is on the way from `chance` to 1. */
  score: number;
  threshold: number;
  /** The median correlation of a neuron with its best match in the other net. */
  match: number;
  /** The same within one net, which is what unrelated neurons reach. */
  chance: number;
  /** How many neurons the median is over. */
  neurons: number;
  /** For nets that began with the same seeded weights. They are related only if one has also kept what the other learnt. */
  sharedStart?: SharedStart;
}

function medianBestMatch(probes: Float64Array[], neurons: Float64Array[]): number {
  const bestMatch = (probe: Float64Array): number =>
    neurons.reduce((best, other) => (other === probe ? best : Math.max(best, Math.abs(dot(probe, other)))), 0);
  return Math.min(1, median(probes.map(bestMatch)));
}

function chanceIn(neurons: Float64Array[]): number {
  const step = Math.ceil(neurons.length / CHANCE_PROBES);
  return medianBestMatch(
    neurons.filter((_, i) => i % step === 0),
    neurons,
  );
}

function tableOf({ architecture, tensors: { l0w } }: NnueNet): Table {
  return {
    architecture,
    row: (number) => l0w.subarray(number * architecture.width, (number + 1) * architecture.width),
  };
}

/**
 * Compares any two chess nets, also of different widths and feature sets. It cannot tell which came first.
 * `seeds` are those, beside the default, that both nets may have been trained from.
 */
export function netSimilarity(first: NnueNet, second: NnueNet, seeds: number[] = []): Similarity {
  const tables = [first, second].map(tableOf);
  const [a, b] = tables.map((table) => profiles(table).filter(normalise));
  if (Math.min(a.length, b.length) < 8) {
    throw new IgnError('CANNOT_COMPARE', 'a net has fewer than 8 neurons that depend on where pieces stand');
  }
  removeCommonPatterns([...a, ...b], Math.min(COMMON_PATTERNS, a.length >> 1, b.length >> 1));
  // From the narrower net, so that padding a borrowed net with new neurons does not hide it.
  const [few, many] = [a, b].map((neurons) => neurons.filter(normalise)).sort((x, y) => x.length - y.length);
  const match = medianBestMatch(few, many);
  // The lower of the two, so that duplicating neurons in one net cannot raise the bar.
  const chance = Math.min(chanceIn(few), chanceIn(many), MAX_CHANCE);
  const score = Math.max(0, (match - chance) / (1 - chance));
  const result = { related: score >= THRESHOLD, score, threshold: THRESHOLD, match, chance, neurons: few.length };
  const sharedStart = result.related && findSharedStart(tables[0], tables[1], [...new Set([DEFAULT_SEED, ...seeds])]);
  return sharedStart ? { ...result, related: sharedStart.inherited >= INHERITED_BY_A_CHILD, sharedStart } : result;
}
