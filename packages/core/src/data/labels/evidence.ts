// What positions say about their labels. A side is judged on the second player's rows alone, as the first player's
// labels are the same from both sides.
import type { Block } from '../block.js';

/** How a game's rows are questioned. Every value is the side to move's, and a pawn stands for the game's like unit. */
export interface Witness<Rows extends Block = Block> {
  /** The player who moves first, as in a flag's name. */
  firstPlayer: string;
  /** NaN where there is none. A mate is infinite. */
  score(block: Rows, row: number): number;
  /** 1 or -1, and 0 for a draw or where there is none. */
  result(block: Rows, row: number): number;
  /** What the board alone suggests, in pawns. */
  lead(block: Rows, row: number): number;
  /** How well the lead shows the size of a score, if at all. */
  showsUnit(block: Rows, row: number): 'well' | 'roughly' | undefined;
  /** Whether one move led here from the row before. */
  follows(block: Rows, row: number): boolean;
}

export interface Stretch {
  start: number;
  end: number;
  /** Where the source labelled the moves of only one player of a game. */
  player?: number;
}

export type Verdict = 'right' | 'wrong' | undefined;

/** One side must have this many times the other's weight. */
const MAJORITY = 3;
/** In pawns: a lead, and a score, that leave no doubt who is ahead; and the least score that leans at all. */
const CLEAR_LEAD = 2;
const CLEAR_SCORE = 1;
const FAINT_SCORE = 0.1;
/** The rows of one game say the same thing again and again. */
const REPEAT_WEIGHT = 0.1;
const MAX_RATIOS = 20_000;
const MIN_RATIO_WEIGHT = 4;
const SURE_RATIO_WEIGHT = 30;

/** Weights for and against the labels as they were read. A weight is about the logarithm of the odds. */
export class Votes {
  right = 0;
  wrong = 0;

  /** Positive for the labels as they are. */
  add(sign: number, weight: number): void {
    if (sign > 0) this.right += weight;
    else if (sign < 0) this.wrong += weight;
  }

  verdict(margin: number): Verdict {
    if (this.right >= margin + MAJORITY * this.wrong) return 'right';
    return this.wrong >= margin + MAJORITY * this.right ? 'wrong' : undefined;
  }
}

/** Score units for each pawn of a clear lead. */
export interface Ratio {
  /** The quartiles. */
  low: number;
  median: number;
  high: number;
  /** The scores are little but a count of the lead, so the median is their very unit. */
  isTight: boolean;
  /** It rests on many games, and on positions that show it well. */
  isSure: boolean;
}

export class Evidence {
  /** The mover's score turns over from one position to the next. */
  readonly clearPairs = new Votes();
  /** With small scores too, which a bonus for the move can also keep on one side. */
  readonly allPairs = new Votes();
  readonly resultPairs = new Votes();
  /** These three are by the side to move. */
  readonly scoresByLead = [new Votes(), new Votes()];
  readonly resultsByLead = [new Votes(), new Votes()];
  readonly scoresByResult = [new Votes(), new Votes()];
  /** Whether the side makes any difference. */
  readonly matters = { scores: false, results: false };
  private readonly ratios = {
    well: { values: [] as number[], weight: 0 },
    roughly: { values: [] as number[], weight: 0 },
  };

  /** `pawn` is in score units. */
  add<Rows extends Block>(witness: Witness<Rows>, block: Rows, { start, end, player }: Stretch, pawn: number): void {
    const { side, game, ply } = block.columns;
    let lastLead = NaN;
    for (let row = start; row < end; row++) {
      const mover = side[row];
      const score = witness.score(block, row) / pawn;
      const result = witness.result(block, row);
      const lead = witness.lead(block, row);
      const follows = row > start && side[row - 1] !== mover && witness.follows(block, row);
      const firstPlayersLead = mover === 0 ? lead : -lead;
      const isLaterInGame = row > start && game[row] === game[row - 1] && ply[row] > ply[row - 1] + 1;
      const gameWeight = follows || isLaterInGame ? REPEAT_WEIGHT : 1;
      const leadWeight = firstPlayersLead === lastLead ? gameWeight : 1;
      lastLead = firstPlayersLead;

      // Mates are often given by the side that is behind.
      const hasLead = Math.abs(lead) >= CLEAR_LEAD && Math.abs(score) !== Infinity;
      const isOwn = Math.abs(score) > 0 && (player ?? mover) === mover;
      if (hasLead && isOwn) this.addRatio(witness.showsUnit(block, row), (score * pawn) / lead, leadWeight);
      if (player === 0) continue;

      this.matters.scores ||= mover === 1 && Math.abs(score) > 0;
      this.matters.results ||= mover === 1 && result !== 0;
      if (follows) {
        this.addPair(witness.score(block, row - 1) / pawn, score);
        this.resultPairs.add(-result * witness.result(block, row - 1), 2.5);
      }
      if (Math.abs(score) >= CLEAR_SCORE) this.scoresByResult[mover].add(score * result, 2 * gameWeight);
      if (!hasLead) continue;
      this.resultsByLead[mover].add(result * lead, gameWeight);
      if (Math.abs(score) >= CLEAR_SCORE) this.scoresByLead[mover].add(score * lead, 1.5 * leadWeight);
    }
  }

  /** Undefined where the leads are few, or the scores do not follow them. */
  ratio(): Ratio | undefined {
    const { well, roughly } = this.ratios;
    const { values, weight } = well.weight >= MIN_RATIO_WEIGHT ? well : roughly;
    const sorted = Float64Array.from(values).sort();
    const quantile = (share: number): number => sorted[Math.floor(share * sorted.length)];
    if (weight < MIN_RATIO_WEIGHT || quantile(0.3) <= 0) return undefined;
    const [low, median, high] = [0.25, 0.5, 0.75].map(quantile);
    return { low, median, high, isTight: high < 1.25 * low, isSure: well.weight >= SURE_RATIO_WEIGHT };
  }

  private addRatio(shown: ReturnType<Witness['showsUnit']>, ratio: number, weight: number): void {
    const { well, roughly } = this.ratios;
    for (const ratios of shown === 'well' ? [well, roughly] : shown ? [roughly] : []) {
      if (ratios.values.length === MAX_RATIOS) continue;
      ratios.values.push(ratio);
      ratios.weight += weight;
    }
  }

  private addPair(before: number, score: number): void {
    const smaller = Math.min(Math.abs(before), Math.abs(score));
    const larger = Math.max(Math.abs(before), Math.abs(score));
    // Scores of very different sizes disagree from either side.
    if (!(smaller >= FAINT_SCORE && larger <= 2 * smaller + FAINT_SCORE)) return;
    if (smaller >= CLEAR_SCORE) this.clearPairs.add(-before * score, 3);
    this.allPairs.add(-before * score, smaller >= CLEAR_SCORE ? 3 : Math.min(2, 6 * smaller));
  }
}
