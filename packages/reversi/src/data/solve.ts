// Exact labels for imported games, found in as many threads as there are.
import { Board } from '../board/board.js';
import { exactScore } from '../search/solver.js';
import type { GameRecord } from './games.js';
import type { LabelledPosition } from './layout.js';

export interface ImportedGame extends Pick<GameRecord, 'known'> {
  positions: LabelledPosition[];
  /** It is one position, whose value is its result too. */
  isLone: boolean;
}

/**
 * Gives positions with at most `empties` empty squares their exact value, whatever the file says. Every other position
 * takes the next exact value in its game, which leaves out the mistakes that the players made after that.
 */
function relabel({ positions, known, isLone }: ImportedGame, empties: number): void {
  let later: LabelledPosition | undefined;
  for (const position of positions.toReversed()) {
    const { board } = position;
    if (later) position.score = later.board.side === board.side ? later.score : 0 - later.score;
    if (board.empties <= empties) {
      const value = exactScore(board, Math.round(position.score));
      if (isLone && value !== position.score) position.move = undefined;
      if (isLone) position.result = value;
      position.score = value;
      position.exact = true;
    } else if (board.empties === known?.empties) {
      position.score = board.side ? 0 - known.blackScore : known.blackScore;
      position.exact = true;
    }
    later = position;
  }
}

export class SolveService {
  /** Boards lose their methods on the way to a thread. */
  solve(games: ImportedGame[], empties: number): ImportedGame[] {
    for (const game of games) {
      for (const position of game.positions) {
        const { moverLow, moverHigh, otherLow, otherHigh, side } = position.board;
        position.board = new Board(moverLow, moverHigh, otherLow, otherHigh, side);
      }
      relabel(game, empties);
    }
    return games;
  }
}
