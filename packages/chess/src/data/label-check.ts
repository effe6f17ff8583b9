// Notices labels that were written from the wrong side, or in another unit than the one they are read in.
import { sigmoid } from '@ign-train/core/internal';
import type { Views } from '../formats/format.js';
import { IN_CHECK, KNOWN_WIN, NO_RESULT, NO_SCORE, TACTICAL, type ChessBlock } from './columns.js';
import { PACKED_BYTES, packedPieceCount } from './packed-board.js';

/** Scales from 0.3 to 6 pawns are usual; engines and depths differ that much. */
const USUAL_SCALES = [0.3, 6];
/** In pawns, by the nibbles of a packed board. */
const MATERIAL = [1, 3, 3, 5, 9, 0, 5, 0, -1, -3, -3, -5, -9, 0, -5, 0];
/** Counting material is slow, and this many positions settle the question. */
const MAX_COUNTED = 20_000;

/** Whether the first count is clearly the larger. */
const outweighs = (count: number, other: number, margin: number): boolean => count >= margin + 3 * other;

function whiteMaterial(boards: Uint8Array, at: number): number {
  let sum = 0;
  for (let n = packedPieceCount(boards, at) - 1; n >= 0; n--)
    sum += MATERIAL[(boards[at + 8 + (n >> 1)] >> (4 * (n & 1))) & 15];
  return sum;
}

/** What to do about Black's scores or results, which seem to have the wrong sign. */
function advice(labels: keyof Views, asked: Views, read: Views): string {
  if (asked[labels]) return `with --${asked[labels]}-${labels}, the ${labels} look wrong; this file does not need it`;
  if (read[labels] === 'white')
    return `${labels} seem to be the side to move's, not White's as is usual in this format; --mover-${labels} reads them so`;
  return labels === 'scores'
    ? "scores seem to be from White's side, not the side to move's; --white-scores corrects that when the file is read"
    : "results are from White's side, as Igel 3.3.0 and 3.4.0 write them; --white-results corrects that when the file is read";
}

export class LabelCheck {
  /** Neighbours in a game, by whether their results have the same sign. The mover's alternate. */
  private readonly resultPairs = [0, 0];
  /** The same for scores that are not level. */
  private readonly scorePairs = [0, 0];
  /** Clear scores in decisive games: White's that agree with the result, that do not, then the same for Black. */
  private readonly byResult = [0, 0, 0, 0];
  /** The same against a clear lead in material. */
  private readonly byMaterial = [0, 0, 0, 0];
  private counted = 0;
  private decisive = 0;
  /** By score + KNOWN_WIN: the quiet rows with a result, and their points. */
  private readonly quiet = new Float64Array(2 * KNOWN_WIN);
  private readonly points = new Float64Array(2 * KNOWN_WIN);

  constructor(private readonly scoreUnit: number) {}

  add({ rows, columns: { board, side, score, result, game, ply, flags } }: ChessBlock): void {
    const [unlevel, clear] = [0.3 * this.scoreUnit, 2 * this.scoreUnit];
    const isUnlevel = (value: number): boolean => Math.abs(value) >= unlevel && value !== NO_SCORE;
    for (let row = 0; row < rows; row++) {
      if (row > 0 && game[row] === game[row - 1] && ply[row] === ply[row - 1] + 1) {
        if (result[row] !== 0) this.resultPairs[result[row] === result[row - 1] ? 1 : 0]++;
        if (isUnlevel(score[row]) && isUnlevel(score[row - 1]))
          this.scorePairs[score[row] * score[row - 1] > 0 ? 1 : 0]++;
      }
      if (result[row] !== 0) this.decisive++;
      if (Math.abs(score[row]) < KNOWN_WIN && !(flags[row] & (IN_CHECK | TACTICAL | NO_RESULT))) {
        this.quiet[score[row] + KNOWN_WIN]++;
        this.points[score[row] + KNOWN_WIN] += (result[row] + 1) / 2;
      }
      if (Math.abs(score[row]) < clear || score[row] === NO_SCORE) continue;
      if (result[row] !== 0) this.byResult[2 * side[row] + (score[row] * result[row] > 0 ? 0 : 1)]++;
      if (this.counted++ >= MAX_COUNTED) continue;
      const lead = whiteMaterial(board, row * PACKED_BYTES) * (1 - 2 * side[row]);
      if (Math.abs(lead) >= 2) this.byMaterial[2 * side[row] + (score[row] * lead > 0 ? 0 : 1)]++;
    }
  }

  /**
   * The s for which sigmoid(score / s) best predicts results, or null. By maximum likelihood: the slope of the
   * likelihood falls as 1/s rises, so bisection finds its zero.
   */
  scale(): number | null {
    const { quiet, points } = this;
    const slope = (inverse: number): number =>
      quiet.reduce(
        (sum, count, at) =>
          count ? sum + (at - KNOWN_WIN) * (points[at] - count * sigmoid((at - KNOWN_WIN) * inverse)) : sum,
        0,
      );
    let [low, high] = [-4, 4];
    if (!(slope(low) > 0 && slope(high) < 0)) return null;
    for (let step = 0; step < 40; step++) {
      if (slope((low + high) / 2) > 0) low = (low + high) / 2;
      else high = (low + high) / 2;
    }
    return Math.abs(low) < 1e-6 ? null : Number((1 / low).toPrecision(4));
  }

  /** `asked` is what the options said of the labels' sides, and `read` is how they were taken. */
  warnings(asked: Views = {}, read: Views = {}): string[] {
    const { resultPairs, scorePairs, byResult, byMaterial } = this;
    const blackContradicts = outweighs(byResult[3], byResult[2], 20);
    if (blackContradicts && outweighs(byResult[1], byResult[0], 20))
      return ['scores contradict results: one has the wrong sign'];
    const scoresAreRight = outweighs(scorePairs[0], scorePairs[1], 3) || outweighs(byMaterial[2], byMaterial[3], 10);
    const scores =
      outweighs(scorePairs[1], scorePairs[0], 2) ||
      (outweighs(byMaterial[3], byMaterial[2], 10) &&
        !outweighs(byMaterial[1], byMaterial[0], 10) &&
        !scoresAreRight) ||
      (blackContradicts && outweighs(resultPairs[0], resultPairs[1], 3));
    const results =
      outweighs(resultPairs[1], resultPairs[0], 3) ||
      (scores ? outweighs(byResult[2], byResult[3], 20) : blackContradicts && scoresAreRight);
    const found = [
      ...(results ? [advice('results', asked, read)] : []),
      ...(scores ? [advice('scores', asked, read)] : []),
    ];
    if (found.length > 0) return found;
    if (blackContradicts) return [`either ${advice('results', asked, read)}; or ${advice('scores', asked, read)}`];
    return this.unitWarnings();
  }

  private unitWarnings(): string[] {
    const { scoreUnit } = this;
    const pawns = this.decisive >= 1000 ? (this.scale() ?? scoreUnit) / scoreUnit : 1;
    if (pawns >= USUAL_SCALES[0] && pawns <= USUAL_SCALES[1]) return [];
    const fit = `the fitted scale is ${pawns.toPrecision(3)} pawns, where ${USUAL_SCALES.join(' to ')} is usual`;
    return [`${fit}: is a pawn really ${scoreUnit} score units? --score-unit sets that when the file is read`];
  }
}
