import type { TaskOptions } from '@ign-train/base';
import { Random } from '@ign-train/core';
import { countFrom, openPool, runInOrder, type Pool, type PoolOptions } from '@ign-train/core/internal';
import type { Player, PlayerFactory } from '../player.js';
import type { Book } from './book.js';
import { Game, type Opening } from './game.js';
import { failedRecord, toRecord, type GameRecord } from './game-record.js';
import { drawOpening, isLopsided, requireAttemptsLeft } from './openings.js';
import type { SelfPlaySettings } from './settings.js';

interface PlayOptions extends TaskOptions {
  player: PlayerFactory;
  settings: SelfPlaySettings;
  book?: Book;
  threads: number;
}

export interface SelfPlayOptions extends PlayOptions {
  /** The number of the first game, and of the one after the last. Without `end`, play goes on until the loop stops. */
  first: number;
  end?: number;
}

export function openingOf(settings: SelfPlaySettings, game: number, attempt: number, book?: Book): Opening {
  const random = new Random(settings.seed, game, attempt);
  return drawOpening(settings, random, book?.line(random.below(book.size)));
}

/** Plays game `number` from an opening. Returns nothing if the opening is lopsided. */
export async function playOut(
  player: Player,
  number: number,
  opening: Opening,
  settings: SelfPlaySettings,
): Promise<Game | undefined> {
  const limit = { depth: settings.depth, nodes: settings.nodes };
  const game = new Game(opening, settings, settings.variant !== 'standard');
  if (game.outcome) return undefined;
  await player.newGame([settings.seed, number]);
  await game.playTurn(player, limit);
  if (isLopsided(game, settings)) return undefined;
  while (!game.outcome) await game.playTurn(player, limit);
  return game;
}

async function playGame(number: number, player: Player, { settings, book }: PlayOptions): Promise<GameRecord> {
  for (let attempt = 0; ; attempt++) {
    requireAttemptsLeft(attempt, settings);
    const game = await playOut(player, number, openingOf(settings, number, attempt, book), settings);
    if (game) return toRecord(number, attempt, game);
  }
}

function poolOf({
  player,
  settings,
  threads,
  signal,
  onWarning,
}: PlayOptions): PoolOptions<number, GameRecord, Player> {
  const start = (): Promise<Player> => player({ chess960: settings.variant !== 'standard', sharesThread: true });
  return {
    factories: [start],
    threads: threads * (player.gamesPerThread ?? 1),
    giveUp: failedRecord,
    signal,
    onWarning,
  };
}

/** Plays numbered games and yields them in order. Each depends only on the settings and its number. */
export function selfPlay(options: SelfPlayOptions): AsyncGenerator<GameRecord> {
  const numbers = countFrom(options.first, options.end);
  return runInOrder(numbers, (number, player) => playGame(number, player, options), poolOf(options));
}

/** Plays the same games as `selfPlay`, for a caller that learns their numbers as it goes. */
export function selfPlayPool(options: PlayOptions): Pool<number, GameRecord> {
  return openPool((number, player) => playGame(number, player, options), poolOf(options));
}
