import { IgnError } from '@ign-train/base';
import { Board, squareName } from '../board/board.js';
import { exactScore } from '../search/solver.js';
import type { LabelledPosition } from './layout.js';

/** One record of a file: a game, or a lone position. */
export interface GameRecord {
  /** Empty for a game that stops while moves remain, since the board cannot confirm its result. */
  positions: LabelledPosition[];
  /** An exact value that the file gives for one of the game's positions. */
  known?: { empties: number; blackScore: number };
}

/** Every position before a move, labelled with the final disc difference. Passes are implied. */
export function replay(moves: Iterable<number>): LabelledPosition[] {
  const positions: LabelledPosition[] = [];
  let board = Board.start;
  for (const move of moves) {
    let next = board.play(move);
    if (!next && !board.canMove()) next = (board = board.pass()).play(move);
    if (!next) throw new IgnError('ILLEGAL_MOVE', `move ${positions.length + 1}, ${squareName(move)}, is not legal`);
    positions.push({ board, move, score: 0, exact: false, result: 0 });
    board = next;
  }
  if (board.nextTurn()) return [];
  for (const position of positions) position.score = position.result = board.finalScore(position.board.side);
  return positions;
}

/**
 * Gives positions with at most `empties` empty squares their exact value. Every other position takes the next exact
 * value in its game, which leaves out the mistakes that the players made after that.
 */
export function relabel({ positions, known }: GameRecord, empties: number): void {
  let later: LabelledPosition | undefined;
  for (const position of positions.toReversed()) {
    const { board } = position;
    if (later) position.score = later.board.side === board.side ? later.score : 0 - later.score;
    if (!position.exact && board.empties <= empties) {
      position.score = exactScore(board, position.score);
      position.exact = true;
    } else if (board.empties === known?.empties) {
      position.score = board.side ? 0 - known.blackScore : known.blackScore;
      position.exact = true;
    }
    later = position;
  }
}
