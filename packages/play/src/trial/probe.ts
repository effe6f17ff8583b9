import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { Game } from '../game.js';
import { STANDARD, type FixedLimit, type Player, type PlayerFactory, type SearchResult } from '../player.js';
import { playChosen } from '../playout.js';
import { withPlayers } from '../pool.js';
import { doubtAboutLimit } from './limits.js';

const LINE_PLIES = 12;
/** The probe's usual searches go no further than these. */
const QUICK_DEPTH = 8;
const QUICK_NODES = 20_000;
/** Searches at the run's own limit, which may be slow. */
const FULL_PLIES = 6;

export interface Probe {
  /** Whether the same searches gave the same moves and scores, in a used player and in a fresh one. */
  deterministic: boolean;
  /** The scores of the lopsided positions; null where there was none. */
  scores: (number | null)[];
  /** With `confirmsLimit`: why the player's account of its searches does not confirm the limit, if it does not. */
  doubt?: string;
}

export interface ProbeOptions extends TaskOptions {
  restarts?: number;
  confirmsLimit?: boolean;
}

async function playLine(game: Game, player: Player, limit: FixedLimit, plies = LINE_PLIES): Promise<SearchResult[]> {
  const { level: fen } = game.trialPositions;
  const position = game.position(fen, STANDARD);
  const [moves, answers]: [string[], SearchResult[]] = [[], []];
  await player.newGame();
  while (moves.length < plies && !position.outcome()) {
    const answer = await player.search({ fen, moves, limit });
    if (answer.move === undefined) break;
    moves.push(playChosen(position, answer.move, player));
    answers.push(answer);
  }
  return answers;
}

async function scoreLopsided(game: Game, player: Player, limit: FixedLimit): Promise<Probe['scores']> {
  const scores = [];
  await player.newGame();
  for (const fen of game.trialPositions.lopsided) {
    const { score } = await player.search({ fen, moves: [], limit });
    scores.push(score?.unit === 'cp' ? score.value : null);
  }
  return scores;
}

function quickLimit({ depth = 4, nodes, softNodes, solve }: FixedLimit): FixedLimit {
  if (softNodes) return { softNodes: Math.min(softNodes, QUICK_NODES) };
  return nodes ? { nodes: Math.min(nodes, QUICK_NODES) } : { depth: Math.min(depth, QUICK_DEPTH), solve: solve && 0 };
}

async function tryLimit(game: Game, player: Player, limit: FixedLimit): Promise<string | undefined> {
  if (player.keepsLimits) return undefined;
  // A fixed shallow search could pass for a small number of nodes, but not for a large one as well.
  const larger = !limit.softNodes && limit.nodes && limit.nodes < QUICK_NODES ? [{ nodes: QUICK_NODES }] : [];
  for (const tried of [limit, ...larger]) {
    const doubt = doubtAboutLimit(player, await playLine(game, player, tried, FULL_PLIES), tried);
    if (doubt) return doubt;
  }
}

/** Tries a player briefly before it is trusted with a long run. */
export async function probePlayer(
  game: Game,
  factory: PlayerFactory,
  limit: FixedLimit,
  { signal, onWarning, restarts, confirmsLimit }: ProbeOptions,
): Promise<Probe> {
  const quick = quickLimit(limit);
  async function work(isUsed: boolean, player: Player): Promise<Omit<Probe, 'deterministic'> & { line: string }> {
    if (isUsed) await playLine(game, player, quick);
    const scores = isUsed ? await scoreLopsided(game, player, quick) : [];
    const line = JSON.stringify((await playLine(game, player, quick)).map(({ move, score }) => [move, score]));
    return { scores, line, doubt: confirmsLimit && !isUsed ? await tryLimit(game, player, limit) : undefined };
  }
  // An engine that fails here tends to fail alike in both threads and on every try.
  const warned = new Set<string>();
  const warnOnce = (message: string): void => {
    if (!warned.has(message)) onWarning?.(message);
    warned.add(message);
  };
  const pool = { signal, restarts, onWarning: warnOnce, factories: [factory], variant: STANDARD, threads: 2 };
  const results = [];
  for await (const result of withPlayers([true, false], work, pool)) results.push(result);
  const [used, fresh] = results;
  return { deterministic: used.line === fresh.line, scores: used.scores, ...(fresh.doubt && { doubt: fresh.doubt }) };
}

/** Refuses a player whose scores stop at a ceiling, as they would teach a net that a queen is worth two pawns. */
export function requireUnclamped({ scores }: Probe, name: string): void {
  for (const side of [scores.slice(0, scores.length / 2), scores.slice(scores.length / 2)]) {
    const sizes = side.filter((score) => score !== null).map(Math.abs);
    const ceiling = Math.max(...sizes);
    if (sizes.filter((size) => size === ceiling).length < 3) continue;
    throw new IgnError(
      'SCORES_CLAMPED',
      `${name} reports clamped scores: it gave ${scores.join(', ')} for leads and deficits of a rook and ` +
        `far more. Build it without the clamp (for Igel 2.6.0, without -DOB_ADJUDICATION_OFF)`,
    );
  }
}
