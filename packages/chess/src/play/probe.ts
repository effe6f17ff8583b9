import { IgnError, type TaskOptions } from '@ign-train/base';
import { parseFen } from '../board/fen.js';
import { makeUciMove } from '../board/uci-move.js';
import type { Player, PlayerFactory, SearchLimit } from '../player.js';
import { legalMove, outcomeByRule } from './game.js';
import { runInOrder } from './pool.js';

/** The side to move leads in the first four, by more each time, and trails in the last four. No mate is near. */
const LOPSIDED = [
  '1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1',
  'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NB1KBNR b - - 0 1',
  '4kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1',
  'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4KBN1 b - - 0 1',
  'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/2BQKBNR w - - 0 1',
  '1nb1kbnr/1ppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - - 0 1',
  'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/2B1KBNR w - - 0 1',
  '4kbnr/1ppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - - 0 1',
];
const LEVEL = 'r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB2BPPP/R2Q1RK1 b - - 0 9';
const LINE_PLIES = 12;

export interface Probe {
  /** Whether the same searches gave the same moves and scores, in a used player and in a fresh one. */
  deterministic: boolean;
  /** The scores of the lopsided positions, in centipawns; null where there was none. */
  scores: (number | null)[];
}

async function playLine(player: Player, limit: SearchLimit): Promise<string> {
  const board = parseFen(LEVEL);
  const moves: string[] = [];
  const scores = [];
  await player.newGame();
  while (moves.length < LINE_PLIES) {
    const { move, score } = await player.search({ fen: LEVEL, moves, limit });
    if (move === undefined) break;
    const played = legalMove(player, board, move);
    board.make(played);
    if (outcomeByRule(board)) break;
    moves.push(makeUciMove(played));
    scores.push(score);
  }
  return JSON.stringify([moves, scores]);
}

async function scoreLopsided(player: Player, limit: SearchLimit): Promise<Probe['scores']> {
  const scores = [];
  await player.newGame();
  for (const fen of LOPSIDED) {
    const { score } = await player.search({ fen, moves: [], limit });
    scores.push(score?.unit === 'cp' ? score.value : null);
  }
  return scores;
}

/** Tries a player briefly before it is trusted with a long run. */
export async function probePlayer(
  factory: PlayerFactory,
  { depth, nodes }: SearchLimit,
  { signal, onWarning, restarts }: TaskOptions & { restarts?: number },
): Promise<Probe> {
  const limit = nodes ? { nodes: Math.min(nodes, 20_000) } : { depth: Math.min(depth ?? 4, 8) };
  const work = async (used: boolean, player: Player): Promise<{ scores: Probe['scores']; line: string }> => {
    if (used) await playLine(player, limit);
    return { scores: used ? await scoreLopsided(player, limit) : [], line: await playLine(player, limit) };
  };
  const results = [];
  // An engine that fails here tends to fail alike in both threads and on every try.
  const warned = new Set<string>();
  const warnOnce = (message: string): void => {
    if (!warned.has(message)) onWarning?.(message);
    warned.add(message);
  };
  const pool = { signal, restarts, onWarning: warnOnce, factories: [factory], chess960: false, threads: 2 };
  for await (const result of runInOrder([true, false], work, pool)) results.push(result);
  return { deterministic: results[0].line === results[1].line, scores: results[0].scores };
}

/** Refuses a player whose scores stop at a ceiling, as they would teach a net that a queen is worth two pawns. */
export function requireUnclamped({ scores }: Probe, name: string): void {
  for (const side of [scores.slice(0, 4), scores.slice(4)]) {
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
