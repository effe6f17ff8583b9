// Whether two eval.dat files share an origin.
//
// An FM's value depends only on the dot products of its latent vectors, so they can all be rotated, mirrored or padded
// with more lanes at no cost. What stays is the space that the lanes span, each seen as one long vector over the rows.
// So we ask how much of one net's lanes can be mixed from the other's: their mean squared canonical correlation.
import { IgnError } from '@ign-train/base';
import type { PatternNet } from '@ign-train/reversi';
import { BIAS_SLOT, patterns, SLOTS } from '@ign-train/reversi/internal';

/** Runs on the same data learn much the same. These are about what they reach by that alone. */
const CHANCE = { latents: 0.4, linear: 0.998 };
const THRESHOLD = 0.35;
const MAX_ROWS = 40_000;
const MIN_ROWS = 200;
/** A lane that adds less than this share of the strongest one is mostly rounding. */
const MIN_LANE_SHARE = 0.01;
const COMPARED_PLIES = [12, 19, 26, 33, 40, 47];

export interface FmSimilarity {
  related: boolean;
  /** How far `match` is on the way from `chance` to 1. */
  score: number;
  threshold: number;
  /** The part that matches better. `match`, `chance` and `neurons` are its figures. */
  part: 'latents' | 'linear';
  /** The share of one net's variance that the other explains. */
  match: number;
  chance: number;
  /** How many lanes, or plies of linear weights, that is the mean of. */
  neurons: number;
  parts: { latents?: number; linear?: number };
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function centre(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  for (let i = 0; i < values.length; i++) values[i] -= mean;
  return values;
}

/** Orthonormal vectors for the space that these span, the strongest first. It uses up `vectors`. */
function basisOf(vectors: Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (let least = 0; vectors.length > 0;) {
    const sizes = vectors.map((vector) => dot(vector, vector));
    const size = Math.max(...sizes);
    least ||= MIN_LANE_SHARE * size;
    if (size <= least) break;
    const unit = vectors.splice(sizes.indexOf(size), 1)[0].map((value) => value / Math.sqrt(size));
    for (const vector of vectors) {
      const along = dot(vector, unit);
      for (let i = 0; i < vector.length; i++) vector[i] -= along * unit[i];
    }
    basis.push(unit);
  }
  return basis;
}

/** For each net and each pattern with latents in both, an even sample of the rows that both have learnt. */
function sharedRows(nets: PatternNet[]): number[][][] {
  const isLearnt = ({ latents, width }: PatternNet, row: number): boolean => {
    for (let at = row * width; at < (row + 1) * width; at++) if (Math.abs(latents[at]) > 1) return true;
    return false;
  };
  const shared = patterns.flatMap(({ shape }, pattern) => {
    const firstRows = nets.flatMap(
      ({ architecture }) => architecture.patterns.find(({ number }) => number === pattern)?.firstRow ?? [],
    );
    if (firstRows.length < nets.length) return [];
    const codes = [...Array(shape.codes).keys()].filter((code) =>
      nets.every((net, at) => isLearnt(net, firstRows[at] + code)),
    );
    return [{ firstRows, codes }];
  });
  const step = Math.ceil(shared.reduce((count, { codes }) => count + codes.length, 0) / MAX_ROWS);
  return nets.map((_, net) =>
    shared.map(({ firstRows, codes }) => codes.filter((_, at) => at % step === 0).map((code) => firstRows[net] + code)),
  );
}

/** Each pattern's mean is taken out, since the linear weights can make up for a shift of all its vectors. */
function lanesOf({ latents, width }: PatternNet, rows: number[][]): Float64Array[] {
  const all = rows.flat();
  return Array.from({ length: width }, (_, lane) => {
    const values = Float64Array.from(all, (row) => latents[row * width + lane]);
    rows.reduce((first, { length }) => first + centre(values.subarray(first, first + length)).length, 0);
    return values;
  });
}

type Match = Pick<FmSimilarity, 'match' | 'neurons'>;

function matchLatents(nets: PatternNet[]): Match | undefined {
  const rows = sharedRows(nets);
  if (rows[0].flat().length < MIN_ROWS) return undefined;
  const [a, b] = nets.map((net, at) => basisOf(lanesOf(net, rows[at])));
  // Of the narrower net, so that adding lanes to a borrowed one does not hide it.
  const neurons = Math.min(a.length, b.length);
  const shared = a.reduce((sum, one) => sum + b.reduce((part, other) => part + dot(one, other) ** 2, 0), 0);
  return neurons > 0 ? { match: shared / neurons, neurons } : undefined;
}

function matchLinear(nets: PatternNet[]): Match | undefined {
  const matches = COMPARED_PLIES.map((ply) => {
    const [a, b] = nets.map(({ weights }) =>
      centre(Float64Array.from(weights.subarray(ply * SLOTS, ply * SLOTS + BIAS_SLOT))),
    );
    return dot(a, b) ** 2 / (dot(a, a) * dot(b, b));
  }).filter(Number.isFinite);
  const neurons = matches.length;
  return neurons > 0 ? { match: matches.reduce((sum, match) => sum + match) / neurons, neurons } : undefined;
}

/** Compares any two Reversi nets, also of different K. One borrowed part is enough. It cannot tell which came first. */
export function fmSimilarity(first: PatternNet, second: PatternNet): FmSimilarity {
  const parts = { latents: matchLatents([first, second]), linear: matchLinear([first, second]) };
  const scored = (['latents', 'linear'] as const).flatMap((part) => {
    const found = parts[part];
    const chance = CHANCE[part];
    return found
      ? [{ part, ...found, chance, score: Math.min(1, Math.max(0, (found.match - chance) / (1 - chance))) }]
      : [];
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  if (!best) throw new IgnError('CANNOT_COMPARE', 'the nets have no part in which both have learnt something');
  const matches = { latents: parts.latents?.match, linear: parts.linear?.match };
  return { related: best.score >= THRESHOLD, threshold: THRESHOLD, ...best, parts: matches };
}
