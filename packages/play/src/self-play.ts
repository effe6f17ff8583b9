import type { TaskOptions } from '@ign-train/base/internal';
import { countFrom, openPool, runInOrder, type Pool, type PoolOptions } from './process/pool.js';
import type { Game } from './game.js';
import { fixedPart, type Player, type PlayerFactory } from './player.js';
import { Playout, requireAttemptsLeft, worthOf } from './playout.js';
import { failedRecord, storedScore, visitsText, type GameRecord } from './record.js';
import { variantOf, type Opening, type Openings, type Rules, type SelfPlaySettings } from './rules.js';
import { keptLimit, strayedTooOften } from './trial/limits.js';

export interface PlayOptions extends TaskOptions {
  player: PlayerFactory;
  settings: SelfPlaySettings;
  book?: Openings;
  threads: number;
}

export interface SelfPlayOptions extends PlayOptions {
  /** The number of the first game, and of the one after the last. Without `end`, play goes on until the loop stops. */
  first: number;
  end?: number;
}

/** Plain data, so that it can be sent to a worker thread. */
export interface SelfPlayJob {
  number: number;
  attempt: number;
  opening: Opening;
  settings: SelfPlaySettings;
}

/** A player in another thread whose shallow search is quicker than a message. It is given whole games. */
export interface GamePlayer extends Player {
  playOut(job: SelfPlayJob): Promise<GameRecord | undefined>;
}

export function toRecord(game: number, attempt: number, { opening, turns, outcome }: Playout): GameRecord {
  const moves = turns.map((turn) => turn.move).join(' ');
  const scores = turns.map((turn) => storedScore(turn.score));
  const visits = turns[0]?.visits && { visits: turns.map((turn) => visitsText(turn.visits!)) };
  const { result, end } = outcome!;
  return { game, attempt, fen: opening.fen, opening: opening.moves.join(' '), moves, scores, ...visits, result, end };
}

/** Whether a game is not worth playing, judged by its first turn. */
function isLopsided({ turns: [first] }: Playout, { maxOpeningScore }: SelfPlaySettings): boolean {
  return !first || (!!maxOpeningScore && !!first.score && Math.abs(worthOf(first.score)) > maxOpeningScore);
}

/** Plays one game from an opening. Returns nothing if the opening is lopsided. */
export async function playOut(rules: Rules, player: Player, job: SelfPlayJob): Promise<GameRecord | undefined> {
  if ('playOut' in player) return (player as GamePlayer).playOut(job);
  const { number, attempt, opening, settings } = job;
  const limit = fixedPart(settings);
  const playout = new Playout(rules, opening, settings);
  if (playout.outcome) return undefined;
  await player.newGame([settings.seed, number]);
  await playout.playTurn(player, limit);
  if (isLopsided(playout, settings)) return undefined;
  while (!playout.outcome) await playout.playTurn(player, limit);
  const record = toRecord(number, attempt, playout);
  const strayed = playout.turns.filter((turn) => keptLimit(player, turn, limit) === false).length;
  return strayedTooOften(strayed, playout.turns.length) ? { ...record, strayed } : record;
}

/** Game `number` of a run, from the first of its openings that is not lopsided. */
export async function playGame(
  game: Game,
  number: number,
  player: Player,
  { settings, book }: Pick<PlayOptions, 'settings' | 'book'>,
): Promise<GameRecord> {
  for (let attempt = 0; ; attempt++) {
    requireAttemptsLeft(attempt, settings);
    const opening = game.selfPlayOpening(settings, number, attempt, (await book?.forGame?.(number, attempt)) ?? book);
    const record = await playOut(game, player, { number, attempt, opening, settings });
    if (record) return record;
  }
}

function poolOf(game: Game, options: PlayOptions): PoolOptions<number, GameRecord, Player> {
  const { player, settings, threads, signal, onWarning } = options;
  return {
    factories: [() => player({ ...variantOf(settings), sharesThread: true })],
    threads: threads * (player.gamesPerThread ?? 1),
    giveUp: (number) => failedRecord(number, game.start),
    signal,
    onWarning,
  };
}

/** Plays numbered games and yields them in order. Each depends only on the settings and its number. */
export function selfPlay(game: Game, options: SelfPlayOptions): AsyncGenerator<GameRecord> {
  const numbers = countFrom(options.first, options.end);
  return runInOrder(numbers, (number, player) => playGame(game, number, player, options), poolOf(game, options));
}

/** Plays the same games as `selfPlay`, for a caller that learns their numbers as it goes. */
export function selfPlayPool(game: Game, options: PlayOptions): Pool<number, GameRecord> {
  return openPool((number, player) => playGame(game, number, player, options), poolOf(game, options));
}
