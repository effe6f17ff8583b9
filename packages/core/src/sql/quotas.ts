// A cell is one stratum of one input. Its number is input * strata + stratum.
import { IgnError } from '@ign-train/base';

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * How many rows to take from each cell. No row is taken twice, so the cell with the largest weight sets the scale:
 * it is taken whole unless `positions` asks for fewer.
 */
export function quotas(counts: number[], weights: number[], mix: number[] | undefined, positions = Infinity): number[] {
  const strata = weights.length;
  let rates = counts.map((_, cell) => weights[cell % strata]);
  if (mix) {
    const masses = mix.map((share, input) => {
      const mass = sum(weights.map((weight, stratum) => weight * counts[input * strata + stratum]));
      if (mass === 0 && share > 0)
        throw new IgnError('NO_POSITIONS', `nothing is left of input ${input + 1} for its share of the mix`);
      return mass;
    });
    rates = rates.map((rate, cell) => {
      const input = Math.floor(cell / strata);
      return counts[cell] && rate && (rate * mix[input]) / masses[input];
    });
  }
  const largest = rates.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  const wanted = counts.map((count, cell) => count * (rates[cell] / largest));
  const scale = Math.min(1, positions / sum(wanted));
  // Rounding the running total keeps the sum exact.
  let running = 0;
  return wanted.map((rows, cell) => {
    const before = Math.round(running);
    running += rows * scale;
    return Math.min(counts[cell], Math.round(running) - before);
  });
}
