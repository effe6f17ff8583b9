// An engine's `eval` may print another unit than its search, or White's side, and the labels would be ruined in silence.
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { Game } from '../game.js';
import { STANDARD, type Player, type PlayerFactory } from '../player.js';
import { withPlayers } from '../pool.js';
import { staticScores } from '../relabel.js';

/** A search of one ply sees no more than the material in the trial's positions. */
const TOLERANCE = 1.5;

async function compare(positions: string[], player: Player): Promise<string | undefined> {
  const values = await staticScores(player, positions);
  const ratios = [];
  for (const [at, fen] of positions.entries()) {
    const { score } = await player.search({ fen, moves: [], limit: { depth: 1 } });
    if (values[at] !== undefined && score?.unit === 'cp' && score.value !== 0) ratios.push(values[at] / score.value);
  }
  if (ratios.length === 0) return `${player.name} gives no answer to "eval" that can be read`;
  if (ratios.some((ratio) => ratio <= 0)) return `the "eval" of ${player.name} is not for the side to move`;
  const median = ratios.sort((a, b) => a - b)[ratios.length >> 1];
  if (Math.max(median, 1 / median) <= TOLERANCE) return undefined;
  return `the "eval" of ${player.name} is ${median.toPrecision(2)} times the score of its search`;
}

/** Refuses an engine whose static evaluations do not agree with its shallowest search. */
export async function requireStaticScores(game: Game, player: PlayerFactory, { signal }: TaskOptions): Promise<void> {
  const pool = { factories: [player], variant: STANDARD, threads: 1, signal };
  for await (const cause of withPlayers([[...game.trialPositions.lopsided]], compare, pool))
    if (cause) throw new IgnError('BAD_SETTING', `${cause}; use --depth 1 in place of --static`);
}
