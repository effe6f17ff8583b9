export interface Distribution {
  min: number;
  median: number;
  mean: number;
  max: number;
  /** `from` and `to` are both included. */
  bins: { from: number; to: number; count: number }[];
}

/** `counts[i]` is how often the value `first + i` came. Each of `edges` starts a bin. Null if there are no values. */
export function distribution(counts: Float64Array, first: number, edges: number[]): Distribution | null {
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) return null;
  const min = first + counts.findIndex((count) => count > 0);
  const max = first + counts.findLastIndex((count) => count > 0);
  let seen = 0;
  const median = first + counts.findIndex((count) => (seen += count) >= total / 2);
  const mean = counts.reduce((sum, count, at) => sum + count * (first + at), 0) / total;
  const starts = [min, ...new Set(edges.filter((edge) => edge > min && edge <= max))];
  const bins = starts.map((from, bin) => {
    const to = (starts[bin + 1] ?? max + 1) - 1;
    return { from, to, count: counts.subarray(from - first, to - first + 1).reduce((sum, count) => sum + count, 0) };
  });
  return { min, median, mean: Number(mean.toFixed(2)), max, bins };
}
