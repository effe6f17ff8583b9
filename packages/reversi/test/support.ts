import { Random } from '@ign-train/core/internal';
import { Board, PatternNet, squareName } from '@ign-train/reversi';

export const WEIGHTS = 61 * 114364;
export const ROWS = 892134;

/** The file for which the real engine printed the golden values. */
export function syntheticNet(seed: number, width: number): PatternNet {
  let state = seed;
  function draw(): number {
    state ^= state << 13;
    state ^= state >>> 17;
    return (state ^= state << 5);
  }
  const weights = new Int16Array(WEIGHTS);
  const latents = new Int8Array(ROWS * width);
  for (let at = 0; at < weights.length; at++) weights[at] = (draw() >>> 22) - 512;
  for (let at = 0; at < latents.length; at++) latents[at] = (draw() >>> 24) - 128;
  return new PatternNet(weights, latents);
}

export function randomGame(seed: number): { boards: Board[]; moves: number[]; end: Board; transcript: string } {
  const random = new Random(seed);
  const boards = [];
  const moves = [];
  let end = Board.start;
  for (let board = end.nextTurn(); board; board = end.nextTurn()) {
    const legal = board.moves();
    boards.push(board);
    moves.push(legal[random.below(legal.length)]);
    end = board.play(moves.at(-1)!)!;
  }
  return { boards, moves, end, transcript: moves.map(squareName).join('') };
}

/** The eight images of a position, made by turning and mirroring its text. */
export function images(board: Board): Board[] {
  const text = board.toString();
  const remap = (from: string, source: (file: number, rank: number) => number): string =>
    Array.from({ length: 64 }, (_, square) => from[source(square & 7, square >> 3)]).join('');
  const turns = [text.slice(0, 64)];
  while (turns.length < 4) turns.push(remap(turns.at(-1)!, (file, rank) => 8 * (7 - file) + rank));
  const mirrors = turns.map((turn) => remap(turn, (file, rank) => 8 * rank + 7 - file));
  return [...turns, ...mirrors].map((squares) => Board.parse(squares + text.slice(64)));
}
