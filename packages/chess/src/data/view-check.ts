import { NO_SCORE, type ChessBlock } from './columns.js';

/** Notices results or scores that were written from White's side, or with the wrong sign. */
export class ViewCheck {
  /** Neighbours in a decisive game with different sides to move, by whether their results are equal. */
  private readonly neighbours = [0, 0];
  /** Clear scores in decisive games: White's that agree with the result, that do not, then the same for Black. */
  private readonly signs = [0, 0, 0, 0];

  constructor(private readonly scoreUnit: number) {}

  add({ rows, columns: { side, score, result, game, ply } }: ChessBlock): void {
    for (let row = 0; row < rows; row++) {
      if (result[row] === 0) continue;
      if (row > 0 && game[row] === game[row - 1] && ply[row] === ply[row - 1] + 1) {
        this.neighbours[result[row] === result[row - 1] ? 1 : 0]++;
      }
      if (Math.abs(score[row]) >= 2 * this.scoreUnit && score[row] !== NO_SCORE) {
        this.signs[2 * side[row] + (score[row] * result[row] > 0 ? 0 : 1)]++;
      }
    }
  }

  finding(): string | undefined {
    const [alternating, equal] = this.neighbours;
    const contradicts = (side: number): boolean => this.signs[2 * side + 1] >= 20 + 3 * this.signs[2 * side];
    const advice = 'as Igel 3.3.0 and 3.4.0 write them; --white-results corrects that when the file is read';
    if (equal >= 3 + 3 * alternating) {
      return `results are from White's side, ${advice}`;
    }
    if (!contradicts(1)) return undefined;
    if (contradicts(0)) return 'scores contradict results: one has the wrong sign';
    if (alternating >= 3 + 3 * equal) {
      return "scores seem to be from White's side, not the side to move's";
    }
    return `results (or else scores) seem to be from White's side, ${advice}`;
  }
}
