import { appendFile, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { IgnError, toIgnError, type TaskOptions } from '@ign-train/base';
import { defaultThreads } from '@ign-train/base/internal';
import type { SprtOptions } from '@ign-train/core';
import { MatchTally } from '@ign-train/core/internal';
import type { FileDigest } from '@ign-train/provenance';
import { settledLimit, type EngineChoice, type Identity, type OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import { bookOf } from '../generate/openings.js';
import type { GameSettings } from '../rules.js';
import { requireNetInUse } from '../trial/trial.js';
import { playMatch, type Contestant, type PlayedMatch } from './pairs.js';

export interface MatchLimit {
  depth?: number;
  nodes?: number;
  softNodes?: number;
  /** Milliseconds for each move. */
  moveTime?: number;
  /** Seconds for the game and seconds added for each move: `10+0.1`. */
  tc?: string;
  /** Reversi: play exactly from this many empty squares. It goes with any of the limits. */
  solve?: number;
}

/** One side of a match. A limit of its own replaces the match's. */
export interface MatchSide extends EngineChoice, MatchLimit {}

export interface MatchOptions extends TaskOptions, MatchLimit, Partial<GameSettings> {
  /** The result is from this side's view. */
  first: MatchSide;
  second: MatchSide;
  /** An even number. Default 100, or at most 100,000 with `sprt`. */
  games?: number;
  sprt?: SprtOptions;
  /** Games at once. Default: one for each core. */
  threads?: number;
  /** A file of openings. */
  book?: string;
  /** A file to add the games to. */
  pgn?: string;
}

export type MatchPlayer = Identity & { name: string; limit: MatchLimit };

export interface MatchResult<Settings = GameSettings> extends PlayedMatch<Settings> {
  first: MatchPlayer;
  second: MatchPlayer;
  book?: FileDigest;
}

function limitOf(...candidates: MatchLimit[]): MatchLimit {
  const limits = candidates.map(({ depth, nodes, softNodes, moveTime, tc }) => ({
    depth,
    nodes,
    softNodes,
    moveTime,
    tc,
  }));
  const given = limits.map((limit) => Object.entries(limit).filter(([, value]) => value !== undefined));
  const entries = given.find((found) => found.length > 0) ?? [];
  if (entries.length === 1 && (entries[0][0] === 'tc' || Number(entries[0][1]) >= 1))
    return Object.fromEntries(entries);
  throw new IgnError('BAD_SETTING', 'give one limit, from 1 up: a depth, nodes, a move time or a time control');
}

function searchLimit({ depth, nodes, softNodes, moveTime, tc }: MatchLimit): Contestant['limit'] {
  if (tc === undefined) return { depth, nodes, softNodes, moveTimeMs: moveTime };
  const [, base, increment = 0] = /^(\d*\.?\d+)(?:\+(\d*\.?\d+))?$/.exec(String(tc).replaceAll(' ', '')) ?? [];
  if (Number(base) > 0) return { timeControl: { baseMs: 1000 * Number(base), incrementMs: 1000 * Number(increment) } };
  throw new IgnError('BAD_SETTING', `"${tc}" is not a time control in seconds, such as 10+0.1`);
}

/** Each side's engine and net, and whatever else tells it from the other side. */
function nameSides(sides: Omit<MatchPlayer, 'name'>[]): string[] {
  const traits = sides.map(({ engine, limit }) =>
    Object.entries({ ...engine.options, ...limit })
      .filter(([name]) => !/file$/i.test(name))
      .map((entry) => entry.join(' ')),
  );
  const names = sides.map(({ engine, teacher }, side) => {
    const isTwin = engine.name === sides[1 - side].engine.name;
    const own = traits[side].filter((trait) => isTwin && !traits[1 - side].includes(trait));
    const notes = [...(teacher?.name ? [teacher.name] : []), ...own];
    return notes.length > 0 ? `${engine.name} (${notes.join(', ')})` : engine.name;
  });
  return names[0] === names[1] ? names.map((name, side) => `${name} #${side + 1}`) : names;
}

async function appendTo(path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await appendFile(path, text);
  } catch (error) {
    throw toIgnError(error, path);
  }
}

/** Finds a wrong limit, test or book before any engine is at hand. */
export async function checkMatchOptions(game: Game, options: Omit<MatchOptions, 'first' | 'second'>): Promise<void> {
  searchLimit(limitOf(options));
  new MatchTally(options.sprt);
  await bookOf(game, options.book, options);
}

/** A side's limit as its engine will take it. */
function settle(engine: OpenedEngine, { timeControl, ...limit }: Contestant['limit']): Contestant['limit'] {
  return { ...settledLimit(engine, limit), timeControl };
}

/** Plays two engines, or two nets in one engine, against each other. `options` may also hold the game's own settings. */
export async function match(game: Game, options: MatchOptions): Promise<MatchResult> {
  const { first, second, pgn, games = options.sprt ? 100_000 : 100, threads = defaultThreads() } = options;
  if (pgn !== undefined && !game.formatGame) throw new IgnError('BAD_ARGUMENT', `--pgn does not apply to ${game.name}`);
  const given = [first, second].map((side) => limitOf(side, options));
  const asked = [first, second].map((side, at) => ({ ...searchLimit(given[at]), solve: side.solve ?? options.solve }));
  const book = await bookOf(game, options.book, options);
  const engines = [await game.openEngine(first, options), await game.openEngine(second, options)];
  const limits = engines.map((engine, side) => settle(engine, asked[side]));
  const sides = [];
  for (const [side, engine] of engines.entries()) {
    const { solve } = limits[side];
    sides.push({
      ...(await requireNetInUse(engine, options)),
      limit: { ...given[side], ...(solve !== undefined && { solve }) },
    });
  }
  if (pgn !== undefined) await appendTo(pgn, '');

  const names = nameSides(sides);
  const [one, other] = engines.map(({ player }, side) => ({ name: names[side], player, limit: limits[side] }));
  const onPgn = pgn === undefined ? undefined : (text: string) => appendTo(pgn, text);
  const played = await playMatch(game, { ...options, contestants: [one, other], games, threads, book, onPgn });
  return {
    first: { name: names[0], ...sides[0] },
    second: { name: names[1], ...sides[1] },
    ...played,
    book: book?.digest,
  };
}
