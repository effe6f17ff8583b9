// Whether two nets share an origin, from their first layers.
//
// Nets that learn the same game learn the same few patterns, but each spreads them over its neurons in its own way, and
// fine-tuning keeps most of that. So we take out the patterns that the two have in common, and ask how well what is left
// of each neuron matches any one neuron of the other net. Order, sign and scale of neurons do not matter.
import { IgnError } from '@ign-train/base';
import { BLACK, KING, makePiece, PAWN, WHITE } from '@ign-train/chess';
import { Random } from '@ign-train/core';
import type { NnueNet } from './net.js';

const COMMON_PATTERNS = 8;
const POWER_ITERATIONS = 12;
const THRESHOLD = 0.35;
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
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function addScaled(to: Float64Array, from: Float64Array, factor: number): void {
  for (let i = 0; i < to.length; i++) to[i] += factor * from[i];
}

/** Scales a vector to length 1, unless it is all but zero. */
function normalise(vector: Float64Array): boolean {
  const length = Math.sqrt(dot(vector, vector));
  if (length > 1e-9) for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return length > 1e-9;
}

/**
 * Each neuron's weight for each piece on each square, averaged over the king's squares, less that piece's mean. Every
 * feature set can be seen this way. Pawns on the end ranks are left out: anyone could rewrite those weights for free.
 */
function profiles({ architecture: { features, width }, weights: { rows } }: NnueNet): Float64Array[] {
  // Only one wing, or a feature set that mirrors would be averaged with its own mirror image.
  const kings = Array.from({ length: 32 }, (_, i) => 8 * (i >> 2) + 4 + (i & 3));
  const columns: Float64Array[] = [];
  for (const colour of [WHITE, BLACK]) {
    for (let type = PAWN; type < KING; type++) {
      const squares = Array.from({ length: 64 }, (_, square) => square).slice(...(type === PAWN ? [8, 56] : []));
      const mean = new Float64Array(width);
      const plane = squares.map((square) => {
        const column = new Float64Array(width);
        for (const king of kings) {
          const row = features.row(WHITE, king, makePiece(colour, type), square);
          if (row >= 0) for (let i = 0; i < width; i++) column[i] += rows[row * width + i];
        }
        addScaled(mean, column, 1 / squares.length);
        return column;
      });
      for (const column of plane) addScaled(column, mean, -1);
      columns.push(...plane);
    }
  }
  return Array.from({ length: width }, (_, i) => Float64Array.from(columns, (column) => column[i])).filter(normalise);
}

/** Finds the strongest principal components by power iteration, and projects each out. */
function removeCommonPatterns(neurons: Float64Array[], count: number): void {
  const random = new Random(1);
  for (let removed = 0; removed < count; removed++) {
    let pattern = neurons[0].map(() => random.float() - 0.5);
    for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
      const next = new Float64Array(pattern.length);
      for (const neuron of neurons) addScaled(next, neuron, dot(neuron, pattern));
      if (!normalise((pattern = next))) return;
    }
    for (const neuron of neurons) addScaled(neuron, pattern, -dot(neuron, pattern));
  }
}

function medianBestMatch(probes: Float64Array[], neurons: Float64Array[]): number {
  const bestMatch = (probe: Float64Array): number =>
    neurons.reduce((best, other) => (other === probe ? best : Math.max(best, Math.abs(dot(probe, other)))), 0);
  return Math.min(1, probes.map(bestMatch).sort((a, b) => a - b)[probes.length >> 1] ?? 0);
}

function chanceIn(neurons: Float64Array[]): number {
  const step = Math.ceil(neurons.length / CHANCE_PROBES);
  return medianBestMatch(
    neurons.filter((_, i) => i % step === 0),
    neurons,
  );
}

/** Compares any two chess nets, also of different widths and feature sets. It cannot tell which came first. */
export function netSimilarity(first: NnueNet, second: NnueNet): Similarity {
  const [a, b] = [first, second].map(profiles);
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
  return { related: score >= THRESHOLD, score, threshold: THRESHOLD, match, chance, neurons: few.length };
}
