import { IgnError } from '@ign-train/base';
import type { SprtOptions } from '../statistics/sprt.js';
import { type MatchSummary, MatchTally, type GamePoints } from '../statistics/tally.js';
import type { Opening, Outcome } from '../rules.js';
import type { Fault } from './contestant.js';

/** What counting needs of a game. In a pair's first game the match's first side is side 0, and in the second side 1. */
export interface CountedGame extends Outcome {
  /** Of its opening and moves. */
  digest: string;
  fault?: Fault;
}

export interface EndedGame extends CountedGame {
  opening: Opening;
  /** In the game's own format, where it is to be saved. */
  text?: string;
}

export interface Standing extends MatchSummary {
  /** How many games ended in each way. */
  ends: Partial<Record<string, number>>;
  /** The games that each side lost by a crash, a stall or an illegal move. */
  forfeits: { first: number; second: number };
  /** Reversi: the first side's mean final disc difference, in the games that were played out. */
  discs?: number;
}

export function pointsOf([first, second]: CountedGame[]): [GamePoints, GamePoints] {
  const points = ({ result }: Outcome, win: string): GamePoints =>
    result === '1/2-1/2' ? 0.5 : result === win ? 1 : 0;
  return [points(first, '1-0'), points(second, '0-1')];
}

/** Few enough that they move the rating by less than its own error. */
const usualMaxForfeits = (games: number): number => 2 + Math.floor(games / 200);

/** The counts of a match, a pair at a time. */
export class ScoreSheet {
  pairs = 0;
  readonly #tally: MatchTally;
  readonly #ends: Standing['ends'] = {};
  readonly #faults: Fault[] = [];
  readonly #leads = { sum: 0, games: 0 };
  readonly #seen = new Set<string>();

  constructor(
    private readonly names: string[],
    sprt?: SprtOptions,
    private readonly maxForfeits?: number,
  ) {
    this.#tally = new MatchTally(sprt);
  }

  /** Pairs that repeated an earlier one move for move. */
  get repeats(): number {
    return this.pairs - this.#seen.size;
  }

  add(pair: CountedGame[]): void {
    this.pairs++;
    this.#tally.addPair(...pointsOf(pair));
    this.#seen.add(pair.map(({ digest }) => digest).join());
    for (const [side, { end, margin, fault }] of pair.entries()) {
      this.#ends[end] = (this.#ends[end] ?? 0) + 1;
      if (fault) this.#faults.push(fault);
      if (margin === undefined) continue;
      this.#leads.sum += side === 0 ? margin : -margin;
      this.#leads.games++;
    }
  }

  /** Fails where the forfeits of `next`, on top of those so far, would pass for strength. */
  requireFewForfeits(next: CountedGame[], isLast: boolean): void {
    const games = 2 * this.pairs + 2;
    const faults = [...this.#faults, ...next.flatMap(({ fault }) => fault ?? [])];
    if (faults.length <= (this.maxForfeits ?? Math.min(usualMaxForfeits(games), isLast ? games / 2 : Infinity))) return;
    const { by, code, message } = faults.at(-1)!;
    const count = `${faults.length} of ${games} games were forfeited, too many for a rating (see --max-forfeits)`;
    const text = this.maxForfeits === 0 ? message : `${count}; the last by ${this.names[by]}: ${message}`;
    throw new IgnError(code, text, { kind: 'failure' });
  }

  /** Throws before the first pair. */
  summary(): MatchSummary {
    return this.#tally.summary();
  }

  standing(): Standing {
    const [first, second] = [0, 1].map((side) => this.#faults.filter(({ by }) => by === side).length);
    const { sum, games } = this.#leads;
    return {
      ...this.summary(),
      ends: this.#ends,
      forfeits: { first, second },
      ...(games > 0 && { discs: sum / games }),
    };
  }
}
