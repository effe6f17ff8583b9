import type { TaskOptions } from '@ign-train/base/internal';
import { Random } from '@ign-train/core/internal';
import type { NetTrial, Player } from '@ign-train/play/internal';
import { parseSquare, type Board } from '../board/board.js';
import { discScore, type PatternNet } from '../evaluation/pattern-net.js';
import { randomMoves } from '../play/openings.js';
import { Follower, reversiRules } from '../play/rules.js';

const TRIAL_POSITIONS = 48;

/**
 * At level 1, Edax's score is exactly the net's value after its move, early in a game, while no stable discs bound it.
 * The file does not say its K, so an Edax built without the FM or for another K loads it and gives other values.
 */
export async function tryEdaxNet(
  player: Player,
  net: PatternNet,
  netName: string,
  { signal }: TaskOptions,
): Promise<NetTrial> {
  const random = new Random(1);
  const follower = new Follower();
  const samples: { score: number; leaf: Board }[] = [];
  try {
    while (samples.length < TRIAL_POSITIONS) {
      signal?.throwIfAborted();
      const { moves, isOver } = randomMoves(8 + random.below(16), random);
      if (isOver) continue;
      const request = { fen: reversiRules.start, moves, limit: { depth: 1 } };
      const { move, score } = await player.search(request);
      const board = follower.follow(request);
      samples.push({ score: score!.value, leaf: board.play(parseSquare(move!)!) ?? board });
    }
  } finally {
    await player.close();
  }
  const misses = (valueOf: (board: Board) => number): number =>
    samples.filter(({ score, leaf }) => score !== -discScore(valueOf(leaf))).length;
  const whole = misses((board) => net.raw(board));
  const linear = misses((board) => net.linear(board));
  if (whole <= TRIAL_POSITIONS / 16 && whole <= linear) return { verdict: 'confirmed', scoreUnit: 1 };
  const cause =
    linear < whole && linear <= TRIAL_POSITIONS / 16
      ? 'it uses only the linear part, so it was built without the FM'
      : `it may be built for another K or other patterns. This net needs ${net.architecture.constants}`;
  return { verdict: 'refuted', doubt: `the scores of ${player.name} are not those of ${netName}: ${cause}` };
}
