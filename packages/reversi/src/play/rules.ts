import type { Outcome, Position, Rules } from '@ign-train/play/internal';
import { BLACK, Board, parseSquare, squareName } from '../board/board.js';

/** Forced passes are made at once, so the side to move has a move unless the game is over. */
export class ReversiPosition implements Position {
  board: Board;
  #isOver = false;

  constructor(board: Board) {
    this.board = this.#afterAnyPass(board);
  }

  get side(): number {
    return this.board.side;
  }

  get ply(): number {
    return this.board.ply;
  }

  play(move: string): string | undefined {
    const square = SQUARES.get(move) ?? parseSquare(move) ?? -1;
    const next = this.board.play(square);
    if (next) this.board = this.#afterAnyPass(next);
    return next && SQUARE_NAMES[square];
  }

  outcome(): Outcome | undefined {
    if (!this.#isOver) return undefined;
    const margin = this.board.finalScore(BLACK);
    return { result: margin > 0 ? '1-0' : margin < 0 ? '0-1' : '1/2-1/2', end: 'no moves', margin };
  }

  toString(): string {
    return this.board.toString();
  }

  #afterAnyPass(board: Board): Board {
    const turn = board.nextTurn();
    this.#isOver = !turn;
    return turn ?? board;
  }
}

export const SQUARE_NAMES = Array.from({ length: 64 }, (_, square) => squareName(square));
export const SQUARES = new Map(SQUARE_NAMES.map((name, square) => [name, square]));
const START = Board.start.toString();

export const positionOf = (obf: string): ReversiPosition =>
  new ReversiPosition(obf === START ? Board.start : Board.parse(obf));

export const reversiRules: Rules = { sides: ['black', 'white'], start: START, position: positionOf };

/** A game's moves with the side that made each, and its passes, which have no `move`. */
export function pliesOf({ fen, moves }: { fen: string; moves: readonly string[] }): { side: number; move?: string }[] {
  const position = positionOf(fen);
  const plies: { side: number; move?: string }[] = [];
  let due = Board.parse(fen).side;
  for (const move of [...moves, undefined]) {
    const { side } = position;
    if (side !== due && !position.outcome()) plies.push({ side: due });
    if (move !== undefined) plies.push({ side, move: position.play(move) });
    due = 1 - side;
  }
  return plies;
}

/** Follows a game from request to request, and plays only the moves that are new. */
export class Follower {
  #last?: { fen: string; moves: string[]; position: ReversiPosition };

  follow({ fen, moves }: { fen: string; moves: readonly string[] }): Board {
    const goesOn = this.#last?.fen === fen && this.#last.moves.every((move, at) => move === moves[at]);
    const last = goesOn ? this.#last! : (this.#last = { fen, moves: [], position: positionOf(fen) });
    while (last.moves.length < moves.length) {
      last.moves.push(moves[last.moves.length]);
      last.position.play(last.moves.at(-1)!);
    }
    return last.position.board;
  }
}
