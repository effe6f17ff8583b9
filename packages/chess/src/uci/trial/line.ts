// At one material, whatever an engine makes of its net's value is a straight line in that value.

export type Sample = [value: number, score: number];

export interface Line {
  slope: number;
  /** The typical distance from it, as a share of the scores' spread. Undefined where the samples tell nothing. */
  error?: number;
  /** Nearly every score is on it but for rounding, which even a small fine-tune of the net would spoil. */
  isTight?: boolean;
  /** Neither the net's values nor the scores vary much, as with an untrained net. */
  isFlat?: boolean;
}

/** The errors of the same net under a search that adds terms of its own, and of a related net. */
export const CLOSE = 0.04;
export const LOOSE = 0.35;
/** Scores are whole numbers, so they must spread this wide to tell anything. */
export const MIN_SPREAD = 5;
const TYPICAL_ROUNDING = 0.6;
const MIN_SAMPLES = 10;
/** An extension or a draw score takes a few searches off the line. */
const TIGHT_SHARE = 0.85;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

function distancesOf(values: number[]): number[] {
  const middle = median(values);
  return values.map((value) => Math.abs(value - middle));
}

export const spreadOf = (values: number[]): number => median(distancesOf(values));

/** Theil and Sen's slope, from the pairs that lie furthest apart, on which rounding tells least. */
function slopeOf(samples: Sample[]): number {
  const steps = samples.flatMap(([x, y]) => samples.filter(([u]) => u > x).map(([u, v]) => [u - x, v - y]));
  const usualStep = median(steps.map(([across]) => across));
  return median(steps.filter(([across]) => across >= usualStep).map(([across, up]) => up / across)) ?? 0;
}

export function fitLine(samples: Sample[]): Line {
  if (samples.length < MIN_SAMPLES) return { slope: 0 };
  const spread = spreadOf(samples.map(([, score]) => score));
  if (spread < MIN_SPREAD) {
    const isFlat = spreadOf(samples.map(([value]) => value)) <= 10 * MIN_SPREAD;
    return { slope: 0, error: isFlat ? 0 : 1, isFlat };
  }
  const slope = slopeOf(samples);
  if (slope <= 0) return { slope, error: 1 };
  const distances = distancesOf(samples.map(([value, score]) => score - slope * value));
  // An engine cuts toward zero once when it scales, and once more when it prints.
  const near = distances.filter((distance) => distance <= 1.1 + slope);
  const error = Math.max(0, median(distances) - TYPICAL_ROUNDING) / spread;
  return { slope, error, isTight: near.length >= TIGHT_SHARE * samples.length };
}

export const areWithin = (lines: Line[], share: number): boolean =>
  lines.every(({ error = Infinity }) => error <= share);

/** An engine may leave its net aside in endings, so only a misfit at every material counts. */
export const areBeyond = (lines: Line[], share: number): boolean => lines.every(({ error = 0 }) => error > share);
