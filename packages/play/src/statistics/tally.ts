import { estimateElo, type EloEstimate, type Pentanomial } from './elo.js';
import { sprt, type SprtOptions, type SprtState } from './sprt.js';

/** A game for the first player: a win, a draw or a loss. */
export type GamePoints = 1 | 0.5 | 0;

/** A match from the first player's view. */
export interface MatchSummary extends EloEstimate {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  pentanomial: Pentanomial;
  sprt?: SprtState;
}

/** Counts the pairs of a match, in any game for two. */
export class MatchTally {
  readonly #pentanomial: Pentanomial = [0, 0, 0, 0, 0];
  readonly #games = [0, 0, 0];
  readonly #test?: SprtOptions;

  constructor(test?: SprtOptions) {
    if (test) sprt(this.#pentanomial, test); // Refuses bad bounds before any game is played.
    this.#test = test;
  }

  addPair(first: GamePoints, second: GamePoints): void {
    this.#pentanomial[2 * (first + second)]++;
    this.#games[2 * first]++;
    this.#games[2 * second]++;
  }

  /** Throws before the first pair: there is no rating without games. */
  summary(): MatchSummary {
    const [losses, draws, wins] = this.#games;
    const pentanomial: Pentanomial = [...this.#pentanomial];
    const test = this.#test && { sprt: sprt(pentanomial, this.#test) };
    return { games: wins + draws + losses, wins, draws, losses, pentanomial, ...estimateElo(pentanomial), ...test };
  }
}
