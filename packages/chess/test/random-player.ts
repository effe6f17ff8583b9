import { listMoves, makeUciMove, parseFen, parseUciMove, type Board, type Player } from '../src/index.js';

/** Plays by a hash of the position and the game's number, at next to no cost. */
export async function randomPlayer(): Promise<Player> {
  let [board, salt]: [Board | undefined, number] = [undefined, 0];
  return {
    name: 'Random',
    newGame: async (names = []) => void ([board, salt] = [undefined, names.at(-1) ?? 0]),
    close: async () => {},
    async search({ fen, moves }) {
      if (!board) {
        board = parseFen(fen);
        for (const move of moves) board.play(parseUciMove(board, move));
      }
      const legal = listMoves(board);
      const move = legal[((board.keyLo >>> 1) + salt) % legal.length];
      board.play(move);
      return { move: makeUciMove(move), score: { unit: 'cp', value: 50 } };
    },
  };
}
