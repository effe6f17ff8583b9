import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { Source } from '@ign-train/provenance';
import type { OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import type { Openings } from '../rules.js';

export interface OpeningsChoice {
  /** A file of openings. With `genfens` it is given to the engine. */
  book?: string;
  /** Have the engine make this many openings. */
  genfens?: number;
  /** More words for its `genfens` command. */
  genfensArgs?: string;
  /** What the run already says of its `genfens`, for one that is replayed, resumed or joined. */
  statedGenfens?: Source['genfens'];
  /** How many engines play neighbouring games at once. */
  lookAhead?: number;
}

export async function bookOf(game: Game, path: string | undefined, task: TaskOptions): Promise<Openings | undefined> {
  if (path === undefined) return undefined;
  if (!game.readBook) throw new IgnError('BAD_ARGUMENT', `--book does not apply to ${game.name}`);
  return game.readBook(path, task);
}

/** The openings of a run of self-play, where they are not simply random. */
export async function openingsOf(
  game: Game,
  engine: OpenedEngine,
  seed: number,
  options: OpeningsChoice & TaskOptions,
): Promise<Openings | undefined> {
  const {
    book,
    statedGenfens: stated,
    genfens: count = stated?.count,
    genfensArgs: args,
    lookAhead: threads,
  } = options;
  if (count === undefined) return bookOf(game, book, options);
  if (!engine.genfens) throw new IgnError('BAD_ARGUMENT', `${engine.identity.engine.name} has no genfens command`);
  return engine.genfens(
    { count, seed, book, args, threads, chunk: stated?.chunk, isAllAtOnce: stated && !stated.chunk },
    options,
  );
}
