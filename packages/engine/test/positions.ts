import { listMoves, parseFen, type Board } from '@ign-train/chess';
import { chess960Fen } from '@ign-train/chess/internal';
import { Random } from '@ign-train/core/internal';

export const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';

/** The positions of random Chess960 games, in order, on a board that changes in place. */
export function* randomPositions(seed: number, count: number): Generator<Board> {
  const random = new Random(seed);
  while (count > 0) {
    const board = parseFen(chess960Fen(random.below(960)));
    for (let ply = 0; ply < 150 && count-- > 0; ply++) {
      yield board;
      const moves = listMoves(board);
      if (moves.length === 0) break;
      board.make(moves[random.below(moves.length)]);
    }
  }
}
