import { Random } from '@ign-train/core';
import type { LabelledPosition } from '../data/layout.js';
import { Board } from '../board/board.js';
import type { Player } from './player.js';

export interface SelfPlaySettings {
  seed: number;
  /** Moves at the start of each game that are chosen at random. */
  randomPlies: number;
  /** The percentage of a label that comes from the next position's label; the rest is this position's search. */
  lookahead: number;
  /** The player is exact from this many empty squares. */
  solve: number;
}

/** Game `number` of a run. It depends only on the settings, the number and the player. */
export async function selfPlayGame(
  player: Player,
  settings: SelfPlaySettings,
  number: number,
): Promise<LabelledPosition[]> {
  const { seed, randomPlies, lookahead, solve } = settings;
  const random = new Random(seed, number);
  const positions: LabelledPosition[] = [];
  let board = Board.start;
  for (let turn: Board | undefined = board; turn; turn = board.nextTurn()) {
    const choice = await player.choose(turn);
    const moves = turn.ply < randomPlies ? turn.moves() : [choice.move!];
    const move = moves[random.below(moves.length)];
    positions.push({ board: turn, move, score: choice.score, exact: turn.empties <= solve, result: 0 });
    board = turn.play(move)!;
  }

  // Later searches see further, so their values flow back through the game, as in TD(λ). A random move stops the flow.
  let later = { board, score: board.finalScore() };
  for (const position of positions.toReversed()) {
    const { side, ply } = position.board;
    position.result = board.finalScore(side);
    const next = later.board.side === side ? later.score : 0 - later.score;
    if (!position.exact && ply >= randomPlies) position.score += (lookahead / 100) * (next - position.score);
    later = position;
  }
  return positions;
}
