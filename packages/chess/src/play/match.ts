import { IgnError, type TaskOptions } from '@ign-train/base';
import { sha256 } from '@ign-train/base/internal';
import { Random, type MatchSummary, type SprtOptions } from '@ign-train/core';
import { MatchTally, pickSettings, type GamePoints } from '@ign-train/core/internal';
import { BLACK, WHITE } from '../board/types.js';
import type { Player, PlayerFactory, SearchLimit } from '../player.js';
import type { Book } from './book.js';
import { centipawns, Game, type GameEnd, type Opening } from './game.js';
import { formatGame } from './game-pgn.js';
import { drawOpening, requireAttemptsLeft } from './openings.js';
import { countFrom, runInOrder } from './pool.js';
import { gameSchemas, matchDefaults, type GameSettings } from './settings.js';

export interface TimeControl {
  baseMs: number;
  incrementMs: number;
}

export interface Contestant {
  /** Its name in the PGN. */
  name: string;
  player: PlayerFactory;
  limit: Omit<SearchLimit, 'clock'> & { timeControl?: TimeControl };
}

export interface PlayMatchOptions extends TaskOptions, Partial<GameSettings> {
  contestants: [Contestant, Contestant];
  /** An even number. With `sprt`, the most that are played. */
  games: number;
  threads: number;
  book?: Book;
  sprt?: SprtOptions;
  /** Receives each pair of games as PGN, in order. */
  onPgn?: (text: string) => Promise<void>;
}

export interface PlayedMatch extends MatchSummary {
  /** How many games ended in each way. */
  ends: Partial<Record<GameEnd, number>>;
  settings: GameSettings;
}

/** What a move may overrun its clock by, as the pipes and our own thread take some of the time. */
const CLOCK_MARGIN_MS = 100;
const JUDGING_LIMIT = { depth: 4 };
const JUDGED_OPENINGS = 40;

/** The first opening that `judge` finds level enough, or else the most level that it was shown. */
async function chooseOpening(
  draw: (attempt: number) => Opening,
  judge: Player,
  settings: GameSettings,
): Promise<Opening> {
  let best: { opening: Opening; size: number } | undefined;
  for (let attempt = 0; !best || (best.size > settings.maxOpeningScore && attempt < JUDGED_OPENINGS); attempt++) {
    requireAttemptsLeft(attempt, settings);
    const opening = draw(attempt);
    if (new Game(opening, settings, false).outcome) continue;
    if (settings.maxOpeningScore === 0) return opening;
    if (!best) await judge.newGame();
    const { score } = await judge.search({ ...opening, limit: JUDGING_LIMIT });
    const size = score ? Math.abs(centipawns(score)) : 0;
    if (!best || size < best.size) best = { opening, size };
  }
  return best.opening;
}

/** `players` and `sides` are White's, then Black's. */
async function playGame(
  opening: Opening,
  players: Player[],
  sides: Contestant[],
  settings: GameSettings,
): Promise<Game> {
  const game = new Game(opening, settings, settings.variant !== 'standard');
  const controls = sides.map(({ limit }, side) => limit.timeControl ?? sides[1 - side].limit.timeControl);
  const leftMs = controls.map((control) => control?.baseMs ?? 0);
  const [whiteIncrementMs, blackIncrementMs] = controls.map((control) => control?.incrementMs ?? 0);
  await Promise.all(players.map((player) => player.newGame()));
  while (!game.outcome) {
    const { side } = game.board;
    const { timeControl, ...limit } = sides[side].limit;
    if (!timeControl) {
      await game.playTurn(players[side], limit);
      continue;
    }
    const clock = { whiteMs: leftMs[WHITE], blackMs: leftMs[BLACK], whiteIncrementMs, blackIncrementMs };
    await game.playTurn(players[side], { ...limit, clock }, leftMs[side] + CLOCK_MARGIN_MS);
    leftMs[side] = Math.max(1, leftMs[side] - (game.turns.at(-1)?.milliseconds ?? 0)) + timeControl.incrementMs;
  }
  return game;
}

function pointsOf({ outcome }: Game, side: number): GamePoints {
  return outcome!.result === '1/2-1/2' ? 0.5 : (outcome!.result === '1-0') === (side === WHITE) ? 1 : 0;
}

/** Plays each opening from both sides. A player that breaks ends the match: a forfeit would pass for strength. */
export async function playMatch(options: PlayMatchOptions): Promise<PlayedMatch> {
  const { contestants, games, threads, book, signal, onProgress, onWarning } = options;
  if (!(games > 0 && games % 2 === 0)) {
    throw new IgnError('BAD_SETTING', `games are played in pairs, so their number must be even, not ${games}`);
  }
  const settings = pickSettings(gameSchemas, options, matchDefaults(!!book));
  const chess960 = settings.variant !== 'standard';
  const tally = new MatchTally(options.sprt);
  const lines = book && new Random(settings.seed).shuffle(Uint32Array.from({ length: book.size }, (_, line) => line));
  const [first, second] = contestants;

  async function playPair(pair: number, one: Player, other: Player): Promise<[Game, Game]> {
    const draw = (attempt: number): Opening => {
      const random = new Random(settings.seed, pair, attempt, 1); // The 1 keeps these apart from self-play's openings.
      return drawOpening(settings, random, book?.line(attempt ? random.below(book.size) : lines![pair % book.size]));
    };
    const opening = await chooseOpening(draw, other, settings);
    return [
      await playGame(opening, [one, other], [first, second], settings),
      await playGame(opening, [other, one], [second, first], settings),
    ];
  }

  const ends: PlayedMatch['ends'] = {};
  const seen = new Set<string>();
  const pool = { factories: [first.player, second.player], chess960, threads, restarts: 0, signal };
  onProgress?.({ task: 'playing', done: 0, total: games, unit: 'games' });
  try {
    for await (const pair of runInOrder(countFrom(0, games / 2), playPair, pool)) {
      tally.addPair(pointsOf(pair[0], WHITE), pointsOf(pair[1], BLACK));
      const { games: done, wins, draws, losses, elo, sprt } = tally.summary();
      for (const [index, game] of pair.entries()) {
        ends[game.outcome!.end] = (ends[game.outcome!.end] ?? 0) + 1;
        const [white, black] = index === 0 ? [first.name, second.name] : [second.name, first.name];
        await options.onPgn?.(formatGame(game, { round: `${done / 2}.${index + 1}`, white, black, chess960 }));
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
  return { ...summary, ends, settings };
}
