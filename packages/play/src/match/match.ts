import { appendFile, mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, withFolderLock, type OptionsOf } from '@ign-train/base/internal';
import { settleFor } from '../options/door.js';
import { matchOptions, type MatchLimit } from '../options/match.js';
import { MatchTally } from '../statistics/tally.js';
import type { FileDigest } from '@ign-train/provenance/internal';
import { describeOptions, settledLimit, type EngineChoice, type Identity, type OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import { bookOf } from '../generate/openings.js';
import type { GameSettings, Openings } from '../rules.js';
import { requireNetInUse } from '../trial/trial.js';
import { DEFAULT_TIME_MARGIN_MS, parseTimeControl } from './clock.js';
import type { Contestant } from './contestant.js';
import { MatchFolder, type MatchHeading } from './folder.js';
import { requireEven, runMatch, type PlayedMatch } from './pairs.js';

export interface MatchOptions extends OptionsOf<typeof matchOptions>, TaskOptions {}

export type MatchPlayer = Identity & { name: string; limit: MatchLimit };

export interface MatchResult<Settings = GameSettings> extends PlayedMatch<Settings> {
  first: MatchPlayer;
  second: MatchPlayer;
  book?: FileDigest;
  /** With `out`: the games that earlier runs had counted. */
  resumedFrom?: number;
}

/** The first of these that has a limit. */
function limitOf(...candidates: (MatchLimit | undefined)[]): MatchLimit {
  const entriesOf = ({ depth, nodes, softNodes, moveTime, tc }: MatchLimit = {}): [string, unknown][] =>
    Object.entries({ depth, nodes, softNodes, moveTime, tc }).filter(([, value]) => value !== undefined);
  const entries = candidates.map(entriesOf).find((found) => found.length > 0) ?? [];
  if (entries.length === 1 && (entries[0][0] === 'tc' || Number(entries[0][1]) >= 1))
    return Object.fromEntries(entries);
  throw new IgnError('BAD_SETTING', 'give one limit, from 1 up: a depth, nodes, a move time or a time control');
}

function searchLimit({ depth, nodes, softNodes, moveTime, tc }: MatchLimit): Contestant['limit'] {
  if (tc === undefined) return { depth, nodes, softNodes, moveTimeMs: moveTime };
  return { timeControl: parseTimeControl(String(tc)) };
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
  searchLimit(limitOf(options, game.usualMatchLimit));
  new MatchTally(options.sprt);
  await bookOf(game, options.book, options);
}

/** A side's limit as its engine will take it. */
function settle(engine: OpenedEngine, { timeControl, ...limit }: Contestant['limit']): Contestant['limit'] {
  return { ...settledLimit(engine, limit), timeControl };
}

/** What is said of a side's limit. An engine that cannot be given a depth has none. */
function statedLimit({ depth, ...given }: MatchLimit, settled: Contestant['limit']): MatchLimit {
  const { solve } = settled;
  return { ...given, ...(settled.depth !== undefined && { depth }), ...(solve !== undefined && { solve }) };
}

/** What a resumed match must have in common with its first part. A net goes by its digest, wherever it lies. */
function setupOf(game: Game, sides: MatchPlayer[], book: Openings | undefined, options: MatchOptions): MatchHeading {
  const setup = { game: game.name, ...game.matchSettings(options, !!book), book: book?.digest?.sha256 };
  for (const [side, { engine, teacher, limit }] of sides.entries()) {
    const facts = {
      engine: engine.name,
      binary: engine.sha256,
      net: teacher?.sha256,
      options: describeOptions(engine),
    };
    for (const [name, value] of Object.entries({ ...facts, limit }))
      Object.assign(setup, { [`the ${side === 0 ? 'first' : 'second'} side's ${name}`]: value });
    if (limit.tc !== undefined) Object.assign(setup, { timeMargin: options.timeMargin ?? DEFAULT_TIME_MARGIN_MS });
  }
  return { first: sides[0].name, second: sides[1].name, sprt: options.sprt, setup };
}

/** Plays two engines, or two nets in one engine, against each other. `options` may also hold the game's own settings. */
export async function match<Played extends Game>(
  game: Played,
  written: MatchOptions & OptionsOf<Played['options']['match']>,
): Promise<MatchResult> {
  const options = await settleFor(game, matchOptions, written as MatchOptions, game.options.match);
  const { first, second, out, games, threads } = options;
  const file: string | undefined = game.gameFormat && Reflect.get(options, game.gameFormat);
  requireEven(games);
  new MatchTally(options.sprt);
  const given = [first, second].map((side) => limitOf(side, options, game.usualMatchLimit));
  const asked = [first, second].map((side, at) => ({ ...searchLimit(given[at]), solve: side.solve ?? options.solve }));
  const book = await bookOf(game, options.book, options);
  const open = (choice: EngineChoice): Promise<OpenedEngine> =>
    game.openContestant?.(choice, options) ?? game.openEngine(choice, options);
  const engines = [await open(first), await open(second)];
  const limits = engines.map((engine, side) => settle(engine, asked[side]));
  const unnamed = [];
  for (const [side, engine] of engines.entries())
    unnamed.push({ ...(await requireNetInUse(engine, options)), limit: statedLimit(given[side], limits[side]) });
  const names = nameSides(unnamed);
  const sides = unnamed.map((side, at) => ({ name: names[at], ...side }));
  const [one, other] = engines.map(({ player, givesNoScores }, side) => {
    return { name: names[side], player, limit: limits[side], givesNoScores };
  });

  async function play(folder?: MatchFolder): Promise<MatchResult> {
    const copy = file !== undefined && resolve(file) !== (folder && resolve(folder.gamesPath)) ? file : undefined;
    const onPgn = copy === undefined ? undefined : (text: string) => appendTo(copy, text);
    await onPgn?.('');
    const played = await runMatch(game, { ...options, contestants: [one, other], games, threads, book, onPgn }, folder);
    return { first: sides[0], second: sides[1], ...played, book: book?.digest };
  }
  if (out === undefined) return play();

  const heading = setupOf(game, sides, book, options);
  return withFolderLock(out, async () => {
    const folder = await MatchFolder.open(out, `games.${game.gameFormat ?? 'txt'}`, heading, options);
    try {
      const resumedFrom = 2 * folder.counted.length;
      if (resumedFrom > games) {
        const advice = 'ask for at least as many, or name another folder';
        throw new IgnError('OTHER_RUN', `${out}: already holds ${resumedFrom} games, more than ${games}; ${advice}`);
      }
      return { ...(await play(folder)), resumedFrom };
    } finally {
      await folder.tidy();
    }
  });
}
