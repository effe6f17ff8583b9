import { availableParallelism } from 'node:os';
import { IgnError, type TaskOptions } from '@ign-train/base';
import type { MatchSummary, SprtOptions } from '@ign-train/core';
import { countFrom, MatchTally, pickSettings, runInOrder, type GamePoints } from '@ign-train/core/internal';
import type { SearchLimits } from '../search/searcher.js';
import { matchSchemas } from '../settings.js';
import { identifyEngine, playerOf, type IdentifiedEngine, type ReversiEngine } from './engine.js';
import type { OpeningSettings, PlayedPair } from './pair.js';
import type { PlayerSettings } from './player.js';
import { openSeat, type Seat } from './seat.js';

export interface ReversiMatchOptions extends Partial<OpeningSettings>, TaskOptions {
  /** The result is from this side's view. */
  first: ReversiEngine;
  second: ReversiEngine;
  /** An even number. Default 100, or at most 100,000 with `sprt`. */
  games?: number;
  /** Games at once. Default: one for each core. */
  threads?: number;
  sprt?: SprtOptions;
}

type Side = IdentifiedEngine['identity'] & { name: string; limit: SearchLimits };

export interface ReversiMatchResult extends MatchSummary {
  first: Side;
  second: Side;
  /** The first side's mean final disc difference. */
  discs: number;
  settings: OpeningSettings;
}

const pointsOf = (margin: number): GamePoints => (margin > 0 ? 1 : margin < 0 ? 0 : 0.5);

async function describeSide({ depth, moveTime, solve, ...choice }: PlayerSettings): Promise<Side> {
  const { identity } = await identifyEngine(choice);
  const name = `${identity.engine.name} (${identity.teacher?.name ?? 'no net'})`;
  return { name, ...identity, limit: { depth, moveTime, solve } };
}

/** Plays each of a series of random, roughly level openings from both sides. */
export async function matchReversi(options: ReversiMatchOptions): Promise<ReversiMatchResult> {
  const {
    games = options.sprt ? 100_000 : 100,
    threads = availableParallelism(),
    signal,
    onProgress,
    onWarning,
  } = options;
  if (!(games > 0 && games % 2 === 0)) {
    throw new IgnError('BAD_SETTING', `games are played in pairs, so their number must be even, not ${games}`);
  }
  const settings = pickSettings(matchSchemas, options, { seed: 1, randomPlies: 10, maxOpeningScore: 6 });
  const tally = new MatchTally(options.sprt);
  const players = [options.first, options.second].map(playerOf);
  const [first, second] = [await describeSide(players[0]), await describeSide(players[1])];
  // A player that breaks ends the match: a forfeit would pass for strength.
  const pool = { factories: [() => openSeat(players)], threads, restarts: 0, signal };
  const work = (number: number, seat: Seat): Promise<PlayedPair> => seat.pair(settings, number);
  const openings = new Set<string>();
  let discs = 0;
  for await (const { opening, margins } of runInOrder(countFrom(0, games / 2), work, pool)) {
    tally.addPair(pointsOf(margins[0]), pointsOf(margins[1]));
    openings.add(opening);
    discs += margins[0] + margins[1];
    const { games: done, wins, draws, losses, elo, sprt } = tally.summary();
    const figures = { 'W-D-L': `${wins}-${draws}-${losses}`, Elo: Math.round(elo), ...(sprt && { LLR: sprt.llr }) };
    onProgress?.({ task: 'playing', done, total: games, unit: 'games', figures });
    if (sprt?.accepted) break;
  }

  const summary = tally.summary();
  const repeats = summary.games / 2 - openings.size;
  if (repeats > 0.01 * openings.size) {
    onWarning?.(`${repeats} pairs repeated an opening, so the interval is too narrow; use more random plies`);
  }
  return { first, second, ...summary, discs: discs / summary.games, settings };
}
