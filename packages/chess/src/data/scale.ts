import { sigmoid } from '@ign-train/core/internal';
import { IN_CHECK, KNOWN_WIN, NO_RESULT, TACTICAL, type ChessBlock } from './columns.js';

/** Finds the s for which sigmoid(score / s) best predicts the results of quiet positions. */
export class ScaleFit {
  /** By score + KNOWN_WIN: the quiet rows with a result, and their points. */
  private readonly quiet = new Float64Array(2 * KNOWN_WIN);
  private readonly points = new Float64Array(2 * KNOWN_WIN);

  add({ rows, columns: { score, result, flags } }: ChessBlock): void {
    for (let row = 0; row < rows; row++) {
      if (Math.abs(score[row]) >= KNOWN_WIN || flags[row] & (IN_CHECK | TACTICAL | NO_RESULT)) continue;
      this.quiet[score[row] + KNOWN_WIN]++;
      this.points[score[row] + KNOWN_WIN] += (result[row] + 1) / 2;
    }
  }

  /** By maximum likelihood: its slope falls as 1/s rises, so bisection finds its zero. Null where there is none. */
  scale(): number | null {
    const { quiet, points } = this;
    const slope = (inverse: number): number =>
      quiet.reduce(
        (sum, count, at) =>
          count ? sum + (at - KNOWN_WIN) * (points[at] - count * sigmoid((at - KNOWN_WIN) * inverse)) : sum,
        0,
      );
    let low = -4;
    let high = 4;
    if (!(slope(low) > 0 && slope(high) < 0)) return null;
    for (let step = 0; step < 40; step++) {
      if (slope((low + high) / 2) > 0) low = (low + high) / 2;
      else high = (low + high) / 2;
    }
    return Math.abs(low) < 1e-6 ? null : Number((1 / low).toPrecision(4));
  }
}
