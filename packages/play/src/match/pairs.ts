import { IgnError, type TaskOptions } from '@ign-train/base';
import { sha256 } from '@ign-train/base/internal';
import type { MatchSummary, SprtOptions } from '@ign-train/core';
import { countFrom, MatchTally, type GamePoints } from '@ign-train/core/internal';
import type { Game } from '../game.js';
import type { Clock, Player, PlayerFactory, SearchLimit } from '../player.js';
import { Playout, requireAttemptsLeft, worthOf } from '../playout.js';
import { withPlayers } from '../pool.js';
import { variantOf, type GameSettings, type Opening, type Openings, type Outcome } from '../rules.js';

export interface TimeControl {
  baseMs: number;
  incrementMs: number;
}

export interface Contestant {
  /** Its name in the saved games. */
  name: string;
  player: PlayerFactory;
  limit: Omit<SearchLimit, 'clock'> & { timeControl?: TimeControl };
}

export interface PlayMatchOptions extends TaskOptions, Partial<GameSettings> {
  contestants: [Contestant, Contestant];
  /** An even number. With `sprt`, the most that are played. */
  games: number;
  threads: number;
  book?: Openings;
  sprt?: SprtOptions;
  /** Receives each game as text, in order. In chess that is PGN. */
  onPgn?: (text: string) => Promise<void>;
}

export interface PlayedMatch<Settings = GameSettings> extends MatchSummary {
  /** How many games ended in each way. */
  ends: Partial<Record<string, number>>;
  /** Reversi: the first side's mean final disc difference. */
  discs?: number;
  settings: Settings;
}

/** What a move may overrun its clock by, as the pipes and our own thread take some of the time. */
const CLOCK_MARGIN_MS = 100;
const JUDGED_OPENINGS = 40;

/** The first opening that the judge finds level enough, or else the most level that it was shown. */
async function chooseOpening(
  game: Game,
  draw: (attempt: number) => Opening,
  judge: { player: Player; limit: SearchLimit },
  settings: GameSettings,
): Promise<Opening> {
  const { maxOpeningScore = 0 } = settings;
  let best: { opening: Opening; size: number } | undefined;
  for (let attempt = 0; !best || (best.size > maxOpeningScore && attempt < JUDGED_OPENINGS); attempt++) {
    requireAttemptsLeft(attempt, settings);
    const opening = draw(attempt);
    if (new Playout(game, opening, settings).outcome) continue;
    if (maxOpeningScore === 0) return opening;
    if (!best) await judge.player.newGame();
    const { score } = await judge.player.search({ ...opening, limit: judge.limit });
    const size = score ? Math.abs(worthOf(score)) : 0;
    if (!best || size < best.size) best = { opening, size };
  }
  return best.opening;
}

/** `players` and `sides` are side 0's, then side 1's. */
async function playGame(
  game: Game,
  opening: Opening,
  players: Player[],
  sides: Contestant[],
  settings: GameSettings,
): Promise<Playout> {
  const playout = new Playout(game, opening, settings);
  const controls = sides.map(({ limit }, side) => limit.timeControl ?? sides[1 - side].limit.timeControl);
  const leftMs = controls.map((control) => control?.baseMs ?? 0);
  const white = game.sides.indexOf('white');
  const clock = (): Clock => ({
    ...{ whiteMs: leftMs[white], blackMs: leftMs[1 - white] },
    ...{ whiteIncrementMs: controls[white]!.incrementMs, blackIncrementMs: controls[1 - white]!.incrementMs },
  });
  await Promise.all(players.map((player) => player.newGame()));
  while (!playout.outcome) {
    const { side } = playout.position;
    const { timeControl, ...limit } = sides[side].limit;
    if (!timeControl) {
      await playout.playTurn(players[side], limit);
      continue;
    }
    await playout.playTurn(players[side], { ...limit, clock: clock() }, leftMs[side] + CLOCK_MARGIN_MS);
    leftMs[side] = Math.max(1, leftMs[side] - (playout.turns.at(-1)?.milliseconds ?? 0)) + timeControl.incrementMs;
  }
  return playout;
}

function pointsOf({ result }: Outcome, side: number): GamePoints {
  return result === '1/2-1/2' ? 0.5 : (result === '1-0') === (side === 0) ? 1 : 0;
}

/** Plays each opening from both sides. A player that breaks ends the match: a forfeit would pass for strength. */
export async function playMatch(game: Game, options: PlayMatchOptions): Promise<PlayedMatch> {
  const { contestants, games, threads, book, signal, onProgress, onWarning } = options;
  if (!(games > 0 && games % 2 === 0)) {
    throw new IgnError('BAD_SETTING', `games are played in pairs, so their number must be even, not ${games}`);
  }
  const settings = game.matchSettings(options, !!book);
  const variant = variantOf(settings);
  const tally = new MatchTally(options.sprt);
  const openingsOfPair = game.matchOpenings(settings, book);

  async function playPair(pair: number, ...players: Player[]): Promise<Playout[]> {
    // Where they take turns to judge, neither gets only the openings that it understands.
    const judge = game.judgingLimit ? 1 : pair % 2;
    const { timeControl, ...own } = contestants[judge].limit;
    const limit = game.judgingLimit ?? (timeControl ? { ...own, depth: 4 } : own);
    const opening = await chooseOpening(game, openingsOfPair(pair), { player: players[judge], limit }, settings);
    return [
      await playGame(game, opening, players, contestants, settings),
      await playGame(game, opening, players.toReversed(), contestants.toReversed(), settings),
    ];
  }

  const ends: PlayedMatch['ends'] = {};
  const seen = new Set<string>();
  let lead: number | undefined;
  const pool = { factories: contestants.map(({ player }) => player), variant, threads, restarts: 0, signal };
  onProgress?.({ task: 'playing', done: 0, total: games, unit: 'games' });
  try {
    for await (const pair of withPlayers(countFrom(0, games / 2), playPair, pool)) {
      tally.addPair(pointsOf(pair[0].outcome!, 0), pointsOf(pair[1].outcome!, 1));
      const { games: done, wins, draws, losses, elo, sprt } = tally.summary();
      for (const [side, playout] of pair.entries()) {
        const { end, margin } = playout.outcome!;
        ends[end] = (ends[end] ?? 0) + 1;
        if (margin !== undefined) lead = (lead ?? 0) + (side === 0 ? margin : -margin);
        const names = [contestants[side].name, contestants[1 - side].name];
        await options.onPgn?.(game.formatGame!(playout, { round: `${done / 2}.${side + 1}`, names, variant }));
      }
      seen.add(sha256(JSON.stringify(pair.map(({ opening, turns }) => [opening, turns.map((turn) => turn.move)]))));
      const figures = { 'W-D-L': `${wins}-${draws}-${losses}`, Elo: Math.round(elo), ...(sprt && { LLR: sprt.llr }) };
      onProgress?.({ task: 'playing', done, total: games, unit: 'games', figures });
      if (sprt?.accepted) break;
    }
  } catch (error) {
    if (seen.size > 0) {
      const { wins, draws, losses } = tally.summary();
      onWarning?.(`the match stopped early, with ${wins} won, ${draws} drawn and ${losses} lost`);
    }
    throw error;
  }

  const summary = tally.summary();
  const repeats = summary.games / 2 - seen.size;
  if (repeats > 0) {
    onWarning?.(
      `${repeats} pairs repeated earlier ones move for move, so the interval is too narrow; use more openings`,
    );
  }
  if (ends['time forfeit']) onWarning?.(`${ends['time forfeit']} games were lost on time`);
  return { ...summary, ends, ...(lead !== undefined && { discs: lead / summary.games }), settings };
}
