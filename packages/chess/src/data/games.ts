import { popCount } from '../board/bits.js';
import type { ChessBlock } from './columns.js';
import { PACKED_BYTES, int32At } from './packed-board.js';

/** Numbers the rows of a run but for its last, which it returns. Apart, as V8 is often late to compile its caller. */
function numberRun(game: Uint32Array, row: number, rows: number, number: number): number {
  while (row + 1 < rows && game[row + 1] === game[row]) game[row++] = number;
  return row;
}

/**
 * Numbers the games of formats that do not mark them. A record continues the game before it if play could have led
 * there, with any number of plies left out. Results may be from either side: some writers get that wrong.
 */
export class GameFinder {
  private last = { ply: Infinity, result: 0, pieces: 0, lo: 0, hi: 0 };

  /**
   * Fills in the `game` column. `games` have been seen so far; returns how many have been seen afterwards. A decoder
   * spares it the work for rows that follow from each other, by giving them one number other than 0.
   */
  number({ rows, columns }: ChessBlock, games: number): number {
    let { ply, result, pieces, lo, hi } = this.last;
    for (let row = 0, lastRun = 0; row < rows; row++) {
      const run = columns.game[row];
      const followsInRun = run !== 0 && run === lastRun;
      if (followsInRun) row = numberRun(columns.game, row, rows, games - 1);
      const nextLo = int32At(columns.board, row * PACKED_BYTES);
      const nextHi = int32At(columns.board, row * PACKED_BYTES + 4);
      const nextPieces = popCount(nextLo) + popCount(nextHi);
      const plies = columns.ply[row] - ply;
      // A move empties one square and fills at most one; castling does so twice.
      const continues =
        followsInRun ||
        (plies > 0 &&
          Math.abs(columns.result[row]) === result &&
          nextPieces <= pieces &&
          popCount(nextLo ^ lo) + popCount(nextHi ^ hi) <= 4 * plies);
      if (!continues) games++;
      lastRun = run;
      columns.game[row] = games - 1;
      ply = columns.ply[row];
      result = Math.abs(columns.result[row]);
      pieces = nextPieces;
      lo = nextLo;
      hi = nextHi;
    }
    this.last = { ply, result, pieces, lo, hi };
    return games;
  }
}

/** In shuffled data about one record in four seems to continue a game by chance. Such data has no games. */
export const gamesIfAny = (games: number, positions: number): number => (2 * games <= positions ? games : 0);
