// The chance of keeping a position, by its number of pieces.
import { PIECE_COUNTS, type Filters } from './settings.js';

/** Counts that the data has too few of may fall short of the wanted spread by this much in all. */
const SHORTFALL = 0.03;
/** The shortfall is larger where that would keep less than this share of the positions with a wanted count. */
const LEAST_KEPT = 0.1;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function shares(values: number[]): number[] {
  const total = sum(values) || 1;
  return values.map((value) => value / total);
}

/** The Catmull-Rom spline through evenly spaced points from 0 to 32 pieces, as nnue-pytorch draws it. */
export function spreadAt(points: number[], pieces: number): number {
  const last = points.length - 1;
  const x = (pieces * last) / (PIECE_COUNTS - 1);
  const i = Math.min(last - 1, Math.floor(x));
  const t = x - i;
  const slope = (at: number): number =>
    (points[Math.min(last, at + 1)] - points[Math.max(0, at - 1)]) / (at % last ? 2 : 1);
  const rise = points[i + 1] - points[i];
  const bend = (1 - t) * (slope(i) - rise) - t * (slope(i + 1) - rise);
  return Math.max(0, points[i] + t * rise + t * (1 - t) * bend);
}

function chancesForSpread(points: number[], pieceCounts: number[]): number[] {
  const found = shares(pieceCounts);
  const wanted = shares(found.map((share, pieces) => (share ? spreadAt(points, pieces) : 0)));
  const shortfall = (kept: number): number =>
    sum(wanted.map((share, pieces) => Math.max(0, share - found[pieces] / kept)));
  const usable = sum(found.filter((_, pieces) => wanted[pieces] > 0));
  let kept = usable;
  while (kept > LEAST_KEPT * usable && shortfall(kept) > SHORTFALL) kept *= 0.99;
  return found.map((share, pieces) =>
    share ? Math.min(1, (kept * wanted[pieces]) / share) : Math.sign(spreadAt(points, pieces)),
  );
}

/** For 0 to 64 pieces, with `randomSkip` in it. A spread that is not yet measured counts for nothing. */
export function pieceChances({ pieceWeights, pieceSpread, pieceCounts, randomSkip }: Filters): Float64Array {
  const weights = pieceSpread && pieceCounts ? chancesForSpread(pieceSpread, pieceCounts) : pieceWeights;
  const heaviest = Math.max(...weights) || 1;
  const weightOf = (pieces: number): number =>
    weights[weights.length === PIECE_COUNTS ? pieces : (pieces - 1) >> 2] ?? 0;
  return Float64Array.from({ length: 65 }, (_, pieces) => ((1 - randomSkip) * weightOf(pieces)) / heaviest);
}
