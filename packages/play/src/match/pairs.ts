import { IgnError } from '@ign-train/base';
import { type TaskOptions, sha256 } from '@ign-train/base/internal';
import type { SprtOptions } from '../statistics/sprt.js';
import { countFrom, runInOrder } from '../process/pool.js';
import type { Game } from '../game.js';
import { variantOf, type GameSettings, type Opening, type Openings } from '../rules.js';
import { DEFAULT_TIME_MARGIN_MS } from './clock.js';
import { Entrant, type Contestant, type Fault } from './contestant.js';
import type { MatchFolder } from './folder.js';
import { chooseOpening, playGame } from './referee.js';
import { ScoreSheet, type EndedGame, type Standing } from './score-sheet.js';

export interface PlayMatchOptions extends TaskOptions, Partial<GameSettings> {
  contestants: [Contestant, Contestant];
  /** An even number. With `sprt`, the most that are played. */
  games: number;
  threads: number;
  book?: Openings;
  sprt?: SprtOptions;
  /** Milliseconds by which a move may overrun its clock. Default 100. */
  timeMargin?: number;
  /** Games that may be lost by a crash, a stall or an illegal move. One more ends the match. */
  maxForfeits?: number;
  /** Receives each game as text, in order. In chess that is PGN. */
  onPgn?: (text: string) => Promise<void>;
}

export interface PlayedMatch<Settings = GameSettings> extends Standing {
  settings: Settings;
}

export function requireEven(games: number): void {
  if (games > 0 && games % 2 === 0) return;
  throw new IgnError('BAD_SETTING', `games are played in pairs, so their number must be even, not ${games}`);
}

/** The pairs from number `first` on, in order. A game that the folder has is not played again. */
function playedPairs(
  game: Game,
  settings: GameSettings,
  first: number,
  options: PlayMatchOptions,
  folder?: MatchFolder,
): AsyncGenerator<EndedGame[]> {
  const { contestants, games, threads, book, timeMargin = DEFAULT_TIME_MARGIN_MS, signal, onWarning } = options;
  const variant = variantOf(settings);
  const openingsOfPair = game.matchOpenings(settings, book);

  function openingOf(pair: number, entrants: Entrant[]): Promise<Opening> {
    // Where they take turns to judge, neither gets only the openings that it understands.
    const usual = game.judgingLimit ? 1 : pair % 2;
    const judge = [entrants[usual], entrants[1 - usual]].find(({ contestant }) => !contestant.givesNoScores);
    function onFault({ code, message }: Fault): void {
      if (options.maxForfeits === 0) throw new IgnError(code, message, { kind: 'failure' });
      onWarning?.(`restarting: ${message}`);
    }
    return chooseOpening(game, () => openingsOfPair(pair), judge, settings, onFault);
  }

  async function play(pair: number, leg: number, opening: Opening, entrants: Entrant[]): Promise<EndedGame> {
    const seated = leg === 0 ? entrants : entrants.toReversed();
    const { playout, fault } = await playGame(game, opening, seated, settings, timeMargin);
    const names = seated.map(({ contestant }) => contestant.name);
    const limits = seated.map(({ contestant }) => contestant.limit);
    const tags = { round: `${pair + 1}.${leg + 1}`, names, limits, variant };
    const text = folder || options.onPgn ? game.formatGame?.(playout, tags) : undefined;
    const digest = sha256(JSON.stringify([opening, playout.turns.map((turn) => turn.move)])).slice(0, 16);
    const ended = { ...playout.outcome!, digest, fault, opening, text };
    // A forfeit is kept only once it is counted, so those that ended a match get another try when it is resumed.
    if (!fault) folder?.keep(pair, leg, ended);
    return ended;
  }

  async function playPair(pair: number, ...entrants: Entrant[]): Promise<EndedGame[]> {
    const kept = [0, 1].map((leg) => folder?.kept(pair, leg));
    const opening = kept.find(Boolean)?.opening ?? (await openingOf(pair, entrants));
    return [kept[0] ?? (await play(pair, 0, opening, entrants)), kept[1] ?? (await play(pair, 1, opening, entrants))];
  }

  const factories = contestants.map((contestant, number) => async () => new Entrant(contestant, number, variant));
  return runInOrder(countFrom(first, games / 2), playPair, { factories, threads, restarts: 0, signal });
}

/** Plays each opening from both sides, going on from what `folder` holds. */
export async function runMatch(game: Game, options: PlayMatchOptions, folder?: MatchFolder): Promise<PlayedMatch> {
  const { contestants, games, onProgress, onWarning } = options;
  requireEven(games);
  const settings = game.matchSettings(options, !!options.book);
  const names = contestants.map(({ name }) => name);
  const sheet = new ScoreSheet(names, options.sprt, options.maxForfeits);
  folder?.counted.forEach((pair) => sheet.add(pair));
  const isDecided = sheet.pairs > 0 && !!sheet.summary().sprt?.accepted;

  onProgress?.({ task: 'playing', done: 2 * sheet.pairs, total: games, unit: 'games' });
  try {
    for await (const pair of isDecided ? [] : playedPairs(game, settings, sheet.pairs, options, folder)) {
      sheet.requireFewForfeits(pair, sheet.pairs + 1 === games / 2);
      folder?.count(sheet.pairs, pair);
      sheet.add(pair);
      for (const { fault, text } of pair) {
        if (fault) onWarning?.(`${names[fault.by]} forfeits a game, and is restarted: ${fault.message}`);
        if (text !== undefined) await options.onPgn?.(text);
      }
      const { games: done, wins, draws, losses, elo, sprt } = sheet.summary();
      const figures = { 'W-D-L': `${wins}-${draws}-${losses}`, Elo: Math.round(elo), ...(sprt && { LLR: sprt.llr }) };
      onProgress?.({ task: 'playing', done, total: games, unit: 'games', figures });
      if (sprt?.accepted) break;
    }
  } catch (error) {
    if (sheet.pairs > 0) {
      const { wins, draws, losses } = sheet.summary();
      const kept = folder ? `; ${folder.path} keeps them, and the same command resumes` : '';
      onWarning?.(`the match stopped early, with ${wins} won, ${draws} drawn and ${losses} lost${kept}`);
    }
    throw error;
  }

  const standing = sheet.standing();
  if (sheet.repeats > 0) {
    onWarning?.(
      `${sheet.repeats} pairs repeated earlier ones move for move, so the interval is too narrow; use more openings`,
    );
  }
  if (standing.ends['time forfeit']) onWarning?.(`${standing.ends['time forfeit']} games were lost on time`);
  return { ...standing, settings };
}

/** For a caller that brings its own players. Unless `maxForfeits` is given, one that breaks ends the match. */
export const playMatch = (game: Game, options: PlayMatchOptions): Promise<PlayedMatch> =>
  runMatch(game, { ...options, maxForfeits: options.maxForfeits ?? 0 });
