import { IgnError } from '@ign-train/base';
import { Board, squareName } from '../board/board.js';
import type { LabelledPosition } from './layout.js';

/** One record of a file: a game, or a lone position. */
export interface GameRecord {
  start: Board;
  /** Without passes. Absent for a lone position. */
  moves?: number[];
  /** A lone position's, for the side to move. */
  label?: Pick<LabelledPosition, 'move' | 'score' | 'exact'>;
  /** The entry with the lowest score, which is White's best where scores are Black's. */
  lowest?: GameRecord['label'];
  /** An exact value that the file gives for one of the game's positions. */
  known?: { empties: number; blackScore: number };
}

/** Each record's place in the file, and a function that reads it; a batch at a time. */
export type Records = AsyncGenerator<Iterable<[place: string, read: () => GameRecord]>>;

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

/** A lone position may lack a label if it will be solved: if it has at most `solve` empty squares. */
export function positionsOf({ start, moves, label }: GameRecord, solve = 0): LabelledPosition[] {
  if (moves) return replay(moves, start);
  if (!label && start.empties > solve)
    throw new IgnError('BAD_OBF', `no score follows the position; add one, or solve it with --solve ${start.empties}`);
  const { move, score = start.finalScore(), exact = true } = label ?? {};
  if (Math.abs(score) > 64) throw new IgnError('BAD_RECORD', `the score ${score} is not from -64 to 64 discs`);
  return [{ board: start, move, score, exact, result: Math.round(score) }];
}
