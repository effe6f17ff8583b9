// From the evidence to what is wrong with a source's labels.
import type { Evidence, Verdict, Votes } from './evidence.js';

/** The weight that overturns a convention, and the least that settles a side where there is none. */
export const CONTRADICTS = 4;
const SUGGESTS = 1;
/** For what one lost game could also cause. */
const OVER_SEVERAL_GAMES = 12;

/** Of the clear pairs of scores, hardly one in a hundred keeps its sign by chance. */
const MIXED_SHARE = 0.2;
const MIXED_WEIGHT = 100;

/** Three scores in four must be this far from the lead. Stockfish's centipawns are twice the material. */
const MAX_UNIT_ERROR = 3.5;
const MAX_TIGHT_UNIT_ERROR = 1.5;

/**
 * Which evidence counts. Two hopeful engines both have small plus scores, so among many sources one would look wrong
 * by chance. A running engine may even have large ones, so it is judged by the `material` alone; and one with a net,
 * which may be barely trained, only by the `symmetry` of the two players.
 */
export type Scrutiny = 'all' | 'clear' | 'material' | 'symmetry';

const isOfEngine = (scrutiny: Scrutiny): boolean => scrutiny === 'material' || scrutiny === 'symmetry';

export interface Sides {
  scores: Verdict;
  results: Verdict;
}

/** Where the first player's labels go against the lead too, the lead tells nothing about the side. */
function byLead([first, second]: Votes[], margin: number): Verdict {
  return first.wrong > first.right ? undefined : second.verdict(margin);
}

const opposite = (verdict: Verdict): Verdict => verdict && (verdict === 'right' ? 'wrong' : 'right');

/** Labels that are `presumed` to be right, or wrong, can settle the side of the others. */
export function judgeSides(
  evidence: Evidence,
  margin: number,
  scrutiny: Scrutiny,
  presumed: Partial<Sides> = {},
): Sides {
  const { clearPairs, allPairs, resultPairs, scoresByLead, resultsByLead, scoresByResult } = evidence;
  const byMaterial = byLead(scoresByLead, margin);
  if (isOfEngine(scrutiny)) return { scores: scoresByLead[0].verdict(margin) && byMaterial, results: undefined };
  const hasClearPairs = clearPairs.right + clearPairs.wrong >= OVER_SEVERAL_GAMES;
  const faintly = scrutiny === 'all' && !hasClearPairs ? allPairs.verdict(margin) : undefined;
  const scores = clearPairs.verdict(margin) ?? byMaterial ?? faintly;
  const results = resultPairs.verdict(margin) ?? byLead(resultsByLead, 2 * margin);
  const together = byLead(scoresByResult, 2 * margin);
  const like = (other: Verdict): Verdict => together && (together === 'right' ? other : opposite(other));
  return { scores: scores ?? like(results ?? presumed.results), results: results ?? like(scores ?? presumed.scores) };
}

/** What the evidence leans to, however little. It settles the `open` labels, which have no convention. */
export function suggestedSides(evidence: Evidence, open: Record<keyof Sides, boolean>): Sides {
  const presumed: Sides = { scores: open.scores ? undefined : 'right', results: open.results ? undefined : 'right' };
  return judgeSides(evidence, SUGGESTS, 'all', presumed);
}

/** Files that were joined may each have their own side. Scores that are mere noise do not follow the lead at all. */
function hasBothSides({ clearPairs: { right, wrong }, scoresByLead: [first] }: Evidence): boolean {
  return (
    Math.min(right, wrong) >= Math.max(MIXED_WEIGHT, MIXED_SHARE * (right + wrong)) &&
    first.verdict(CONTRADICTS) === 'right'
  );
}

/** What no choice of a side would mend. */
export function signFault(evidence: Evidence, margin: number, scrutiny: Scrutiny): string | undefined {
  const { scoresByLead, scoresByResult } = evidence;
  const isWrong = (votes: Votes): boolean => votes.verdict(4 * OVER_SEVERAL_GAMES) === 'wrong';
  if (isOfEngine(scrutiny)) {
    const [first, second] = scoresByLead.map((votes) => votes.verdict(margin));
    const isFault = first === 'wrong' && (scrutiny === 'material' ? second : second === 'right');
    return isFault ? "the first player's scores go against the board, so they have the wrong sign" : undefined;
  }
  if (hasBothSides(evidence)) return "some scores are from the mover's side, and some are not";
  if (scoresByResult.every(isWrong)) return 'the scores contradict the results, so one has the wrong sign';
  return scoresByLead.every(isWrong)
    ? "both players' scores go against the board, so they have the wrong sign"
    : undefined;
}

/** What the scores give for a pawn, if that cannot be in `unit`. */
export function unitFault(evidence: Evidence, unit: number, scrutiny: Scrutiny): number | undefined {
  const ratio = evidence.ratio();
  if (!ratio) return undefined;
  const isExact = ratio.isTight && !isOfEngine(scrutiny);
  const error = Math.max(ratio.low / unit, unit / ratio.high);
  return error > (isExact ? MAX_TIGHT_UNIT_ERROR : MAX_UNIT_ERROR) ? ratio.median : undefined;
}
