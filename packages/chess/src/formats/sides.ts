// Labels as the side to move's, from the side that they were written from.
import { BLACK } from '../board/types.js';
import { MATE_SCORE, negateScore } from '../data/columns.js';

export type View = 'white' | 'mover';
export type Views = Partial<Record<'scores' | 'results', View>>;

export const scoreFor = (side: number, score: number, view: View): number =>
  view === 'white' && side === BLACK ? negateScore(score) : score;

export const resultFor = (side: number, result: number | undefined, view: View): number | undefined =>
  result && view === 'white' && side === BLACK ? -result : result;

/** The score of a side that mates in `moves`, or is mated if that is not positive. */
export const mateInMoves = (moves: number): number =>
  moves > 0 ? MATE_SCORE - (2 * Math.min(moves, 500) - 1) : -MATE_SCORE - 2 * Math.max(moves, -500);

/** Where the side of `view` mates, or is mated, in so many moves. */
export function mateFor(side: number, wins: boolean, moves: number, view: View): number {
  const moverWins = scoreFor(side, wins ? 1 : -1, view) > 0;
  return moves === 0 && moverWins ? MATE_SCORE : mateInMoves(moverWins ? moves : -moves);
}
