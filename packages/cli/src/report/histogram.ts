// Bins of one round width, so that a bar's height means the same everywhere.

export interface Histogram {
  width: number;
  /** Each bin's centre, and its share of all the values in percent. */
  bins: [centre: number, percent: number][];
  /** The share that lies outside the bins, in percent. */
  beyond: number;
}

const MAX_BINS = 41;

/** The least of 1, 2, 5, 10, 20, ... that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least)!;
}

/** With `isSigned`, the bins are centred on 0 and reach equally far both ways. */
export function histogram(values: number[], isSigned: boolean): Histogram {
  const sorted = Float64Array.from(values, (value) => (isSigned ? Math.abs(value) : value)).sort();
  const quantile = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))];
  // Mates and very long games would squeeze the rest into a few bars.
  const high = Math.min(quantile(0.99), Math.max(10, 2 * quantile(0.85)));
  const low = isSigned ? -high : sorted[0];
  // Reversi's results are nearly all even, which bins of one would show as a comb.
  const isEven = high > 2 && values.filter((value) => value % 2 === 0).length > 0.9 * values.length;
  let width = roundStep(Math.max(isEven ? 2 : 1, (high - low + 1) / MAX_BINS));
  if (isEven && width === 5) width = 4;
  const binOf = (value: number): number => (isSigned ? Math.round(value / width) : Math.floor(value / width));
  const counts = new Array<number>(binOf(high) - binOf(low) + 1).fill(0);
  let beyond = 0;
  for (const value of values) {
    const at = binOf(value) - binOf(low);
    if (at >= 0 && at < counts.length) counts[at]++;
    else beyond++;
  }
  const centre = (at: number): number => (binOf(low) + at) * width + (isSigned ? 0 : (width - 1) / 2);
  const percent = (count: number): number => (100 * count) / values.length;
  return { width, bins: counts.map((count, at) => [centre(at), percent(count)]), beyond: percent(beyond) };
}
