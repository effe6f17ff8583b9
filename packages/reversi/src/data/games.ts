import { IgnError } from '@ign-train/base';
import { Board, squareName } from '../board/board.js';
import { exactScore } from '../search/solver.js';
import type { LabelledPosition } from './layout.js';

/** One record of a file: a game, or a lone position. */
export interface GameRecord {
  start: Board;
  /** Without passes. Absent for a lone position. */
  moves?: number[];
  /** A lone position's, for the side to move. */
  label?: Pick<LabelledPosition, 'move' | 'score' | 'exact'>;
  /** An exact value that the file gives for one of the game's positions. */
  known?: { empties: number; blackScore: number };
}

/** Every position before a move, and the one after the last. Passes are implied. */
export function playOut(moves: Iterable<number>, start: Board): { positions: LabelledPosition[]; end: Board } {
  const positions: LabelledPosition[] = [];
  let board = start;
  for (const move of moves) {
    let next = board.play(move);
    if (!next && !board.canMove()) next = (board = board.pass()).play(move);
    if (!next) throw new IgnError('ILLEGAL_MOVE', `move ${positions.length + 1}, ${squareName(move)}, is not legal`);
    positions.push({ board, move, score: 0, exact: false, result: 0 });
    board = next;
  }
  return { positions, end: board };
}

/** Labelled with the final disc difference. None for a game that stops while moves remain: the board cannot confirm its result. */
export function replay(moves: Iterable<number>, start = Board.start): LabelledPosition[] {
  const { positions, end } = playOut(moves, start);
  if (end.nextTurn()) return [];
  for (const position of positions) position.score = position.result = end.finalScore(position.board.side);
  return positions;
}

/** A lone position without a label is solved, if it has at most `solve` empty squares. */
export function positionsOf({ start, moves, label, known }: GameRecord, solve?: number): LabelledPosition[] {
  if (!moves && !label && start.empties > (solve ?? 0))
    throw new IgnError('BAD_OBF', `no score follows the position; add one, or solve it with --solve ${start.empties}`);
  const lone = moves ? undefined : (label ?? { move: undefined, score: exactScore(start), exact: true });
  const positions = lone ? [{ board: start, ...lone, result: Math.round(lone.score) }] : replay(moves!, start);
  if (solve !== undefined) relabel(positions, solve, known);
  return positions;
}

/**
 * Gives positions with at most `empties` empty squares their exact value. Every other position takes the next exact
 * value in its game, which leaves out the mistakes that the players made after that.
 */
function relabel(positions: LabelledPosition[], empties: number, known: GameRecord['known']): void {
  let later: LabelledPosition | undefined;
  for (const position of positions.toReversed()) {
    const { board } = position;
    if (later) position.score = later.board.side === board.side ? later.score : 0 - later.score;
    if (!position.exact && board.empties <= empties) {
      position.score = exactScore(board, Math.round(position.score));
      position.exact = true;
    } else if (board.empties === known?.empties) {
      position.score = board.side ? 0 - known.blackScore : known.blackScore;
      position.exact = true;
    }
    later = position;
  }
}
