import { IgnError } from '@ign-train/base';
import { Board, makeFen, parseFen, parseUciMove } from '@ign-train/chess';
import { NO_MOVE } from '@ign-train/chess/internal';

/** A start position and the moves since, in UCI notation. */
export interface Game {
  fen: string;
  moves: readonly string[];
}

/** The legal ones of these moves. */
export function rootMovesOf(board: Board, moves?: readonly string[]): number[] | undefined {
  return moves?.map((text) => parseUciMove(board, text)).filter((move) => move !== NO_MOVE);
}

/** Follows a game from request to request, and plays only the moves that are new. */
export class GameFollower {
  private readonly board = new Board();
  private fen: string | undefined;
  private played: string[] = [];

  follow({ fen, moves }: Game): Board {
    const { board } = this;
    if (fen !== this.fen || this.played.some((move, index) => move !== moves[index])) {
      this.fen = undefined;
      parseFen(fen, board);
      this.fen = fen;
      this.played = [];
    }
    for (const text of moves.slice(this.played.length)) {
      const move = parseUciMove(board, text);
      if (move === NO_MOVE) {
        throw new IgnError('ILLEGAL_MOVE', `${JSON.stringify(text.slice(0, 20))} is not legal in ${makeFen(board)}`);
      }
      board.make(move);
      this.played.push(text);
    }
    return board;
  }
}
