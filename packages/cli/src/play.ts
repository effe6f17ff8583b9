// The calls that run engines. Each finds its game, and leaves the rest to `@ign-train/play`.
import { basename } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { leavesOf, settle, valueAt, type Options, type OptionsOf } from '@ign-train/base/internal';
import type { GameSettings } from '@ign-train/chess';
import { ladder as climb, type LadderResult } from '@ign-train/chess/internal';
import { DataSet } from '@ign-train/core';
import { chess, reversi, serveUci } from '@ign-train/engine';
import { serveReversi } from '@ign-train/engine/internal';
import { isEvalFile } from '@ign-train/fm';
import * as play from '@ign-train/play';
import {
  attestData as runGenerator,
  playAtTable,
  type AttestedData,
  type PlayedGame,
  type Terminal,
} from '@ign-train/play/internal';
import { gameOfFiles } from './data/games.js';
import { attestDataOptions, auditOptions, generateOptions, rescoreOptions, workOptions } from './options/generate.js';
import { ladderOptions, matchOptions } from './options/match.js';
import { engineCommandOptions, playOptions } from './options/terminal.js';
import { reporter } from './report/readers.js';

export interface GenerateOptions extends OptionsOf<typeof generateOptions>, TaskOptions {}
export interface RescoreOptions extends OptionsOf<typeof rescoreOptions>, TaskOptions {}
export interface AttestDataOptions extends OptionsOf<typeof attestDataOptions>, TaskOptions {}
export interface WorkOptions extends OptionsOf<typeof workOptions>, TaskOptions {}
export interface AuditOptions extends OptionsOf<typeof auditOptions>, TaskOptions {}
export interface MatchOptions extends OptionsOf<typeof matchOptions>, TaskOptions {}
export interface LadderOptions extends OptionsOf<typeof ladderOptions>, TaskOptions {}
export interface PlayOptions extends OptionsOf<typeof playOptions>, Terminal, TaskOptions {}
export type MatchResult = play.MatchResult<GameSettings>;

const GAMES: play.Game[] = [chess, reversi];

export function gameNamed(name: string): play.Game {
  const game = GAMES.find((other) => other.name === name);
  if (game) return game;
  throw new IgnError('WRONG_GAME', `the game "${name}" needs a newer ign-train`);
}

/** The game that is named, or else that the nets or the engines are for. */
async function gameOf(name: string | undefined, ...sides: Partial<play.EngineChoice>[]): Promise<play.Game> {
  if (name !== undefined) return gameNamed(name);
  for (const { net } of sides) if (net !== undefined && (await isEvalFile(net))) return reversi;
  return sides.some(({ engine = '' }) => /edax|rhino/i.test(basename(engine))) ? reversi : chess;
}

const gameOfData = async (folder: string): Promise<play.Game> => gameNamed((await DataSet.open(folder)).index.game);

/** Refuses an option that only another game takes. `label` gives its name as the user wrote it. */
export function refuseStray(
  game: play.Game,
  work: 'generate' | 'match',
  given: object,
  label = (name: string) => `"${name}"`,
): void {
  const isStray = (name: string): boolean =>
    !game.options[work].includes(name) && GAMES.some(({ options }) => options[work].includes(name));
  const [stray] = Object.entries(given).find(([name, value]) => value !== undefined && isStray(name)) ?? [];
  if (stray) throw new IgnError('BAD_ARGUMENT', `${label(stray)} does not apply to ${game.name}`);
}

function checked(game: play.Game, work: 'generate' | 'match', schema: Options, options: object): play.Game {
  for (const { flag, key, place } of leavesOf(schema)) {
    refuseStray(game, work, { [place.at(-1)!]: valueAt(options, place) }, () => `--${flag || key}`);
  }
  return game;
}

/** Makes a data set from an engine's games against itself. */
export async function generate(given: GenerateOptions): Promise<play.GenerateResult> {
  const options = await settle(generateOptions, given);
  return play.generate(checked(await gameOf(options.game, options), 'generate', generateOptions, options), options);
}

/** Makes a data set from another one's positions and an engine's scores. */
export async function rescore(given: RescoreOptions): Promise<play.RescoreResult> {
  const options = await settle(rescoreOptions, given);
  return play.rescore(checked(await gameOfData(options.data), 'generate', rescoreOptions, options), options);
}

/** Runs an engine's own generator, and makes a signed data set of what it writes. */
export async function attestData(given: AttestDataOptions): Promise<AttestedData> {
  const options = await settle(attestDataOptions, given);
  return runGenerator(await gameOf(undefined, options), gameOfFiles, options);
}

/** Plays games for the coordinators of a queue until `signal` aborts, which is its normal end. */
export async function work(given: WorkOptions): Promise<play.WorkResult> {
  const options = await settle(workOptions, given);
  return play.work(checked(await gameOf(options.game, options), 'generate', workOptions, options), options);
}

/** Replays a sample of a data set with the auditor's own engine, and compares what training would read with it. */
export async function audit(given: AuditOptions): Promise<play.AuditResult> {
  const options = await settle(auditOptions, given);
  return play.audit(checked(await gameOfData(options.data), 'generate', auditOptions, options), options);
}

/** Plays two engines, or two nets in one engine, against each other. */
export async function match(given: MatchOptions): Promise<MatchResult> {
  const options = await settle(matchOptions, given);
  const game = await gameOf(options.game, options.first, options.second);
  checked(game, 'match', matchOptions, options);
  const run = (onProgress = options.onProgress): Promise<MatchResult> =>
    play.match(game, { ...options, onProgress }) as Promise<MatchResult>;
  return options.out === undefined ? run() : reporter.live(options.out, options, run);
}

/** Climbs Stockfish's skill levels from 0 until one is not passed. */
export async function ladder(given: LadderOptions): Promise<LadderResult> {
  return climb(chess, await settle(ladderOptions, given));
}

/** The game of the built-in engine. */
async function builtinGameOf(options: { game?: string; net?: string }): Promise<play.Game> {
  const game = await gameOf(options.game, options);
  if (game === reversi || (await gameOf(undefined, options)) === chess) return game;
  throw new IgnError('BAD_ARGUMENT', `${options.net} is a net for reversi`);
}

/** The built-in engine, speaking its game's protocol. */
export async function serveEngine(
  options: OptionsOf<typeof engineCommandOptions> & { input: AsyncIterable<string>; write(line: string): void },
): Promise<void> {
  if ((await builtinGameOf(options)) === reversi) return serveReversi(options);
  if (options.depth ?? options.moveTime ?? options.solve)
    throw new IgnError(
      'BAD_ARGUMENT',
      '--depth, --move-time and --solve are for Reversi; in chess, "go" gives the limit',
    );
  return serveUci(options);
}

/** One game against a net. */
export async function playAtTerminal({ input, write, ...given }: PlayOptions): Promise<PlayedGame> {
  const options = await settle(playOptions, given);
  const game = await builtinGameOf(options);
  return playAtTable(await game.openTable(options), { side: options.side, input, write });
}
