// The calls that run engines. Each finds its game, and leaves the rest to `@ign-train/play`.
import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, type OptionsOf } from '@ign-train/base/internal';
import {
  type GameSettings,
  ladder as climb,
  ladderOptions,
  type LadderOptions,
  type LadderResult,
} from '@ign-train/chess/internal';
import { DataSet } from '@ign-train/core';
import { chess } from '@ign-train/engine';
import * as play from '@ign-train/play';
import {
  attestData as runGenerator,
  attestDataOptions,
  auditOptions,
  playAtTable,
  refuseOptions,
  rescoreOptions,
  type AttestDataOptions,
  type AttestedData,
  type PlayedGame,
  type ServeOptions,
  type Terminal,
} from '@ign-train/play/internal';
import { gameOfFiles } from './data/games.js';
import { foreignOptions, gameNamed, gameOfNets, games } from './games.js';
import { generateOptions, matchOptions, workOptions } from './options/play.js';
import { playOptions } from './options/terminal.js';
import { reporter } from './report/readers.js';

export interface GenerateOptions extends OptionsOf<typeof generateOptions>, TaskOptions {}
export interface WorkOptions extends OptionsOf<typeof workOptions>, TaskOptions {}
export interface MatchOptions extends OptionsOf<typeof matchOptions>, TaskOptions {}
export interface PlayOptions extends OptionsOf<typeof playOptions>, Terminal, TaskOptions {}
export type MatchResult = play.MatchResult<GameSettings>;

/** The game that is named, or else that the nets are for. */
async function gameOf(name: string | undefined, ...nets: (string | undefined)[]): Promise<play.Game> {
  return name === undefined ? ((await gameOfNets(...nets)) ?? games[0]) : gameNamed(name);
}

const gameOfData = async (folder: string): Promise<play.Game> => gameNamed((await DataSet.open(folder)).index.game);

/** Makes a data set from an engine's games against itself. */
export async function generate(given: GenerateOptions): Promise<play.GenerateResult> {
  const options = await settle(generateOptions, given);
  const game = await gameOf(options.game, options.net);
  refuseOptions(game, foreignOptions(game, 'generate'), generateOptions, options);
  return play.generate(game, options as never);
}

/** Makes a data set from another one's positions and an engine's scores. */
export async function rescore(given: play.RescoreOptions): Promise<play.RescoreResult> {
  const options = await settle(rescoreOptions, given);
  return play.rescore(await gameOfData(options.data), options);
}

/** Runs an engine's own generator, and makes a signed data set of what it writes. */
export async function attestData(given: AttestDataOptions): Promise<AttestedData> {
  const options = await settle(attestDataOptions, given);
  return runGenerator(await gameOf(undefined, options.net), gameOfFiles, options);
}

/** Plays games for the coordinators of a queue until `signal` aborts, which is its normal end. */
export async function work(given: WorkOptions): Promise<play.WorkResult> {
  const options = await settle(workOptions, given);
  return play.work(await gameOf(options.game, options.net), options);
}

/** Replays a sample of a data set with the auditor's own engine, and compares what training would read with it. */
export async function audit(given: play.AuditOptions): Promise<play.AuditResult> {
  const options = await settle(auditOptions, given);
  return play.audit(await gameOfData(options.data), options);
}

/** Plays two engines, or two nets in one engine, against each other. */
export async function match(given: MatchOptions): Promise<MatchResult> {
  const options = await settle(matchOptions, given);
  const game = await gameOf(options.game, options.first.net, options.second.net);
  refuseOptions(game, foreignOptions(game, 'match'), matchOptions, options);
  const run = (onProgress = options.onProgress): Promise<MatchResult> =>
    play.match(game, { ...options, onProgress } as never) as Promise<MatchResult>;
  return options.out === undefined ? run() : reporter.live(options.out, options, run);
}

/** Climbs Stockfish's skill levels from 0 until one is not passed. */
export async function ladder(given: LadderOptions): Promise<LadderResult> {
  return climb(chess, await settle(ladderOptions, given));
}

/** The game of the built-in engine. */
async function builtinGameOf({ game: name, net }: { game?: string; net?: string }): Promise<play.Game> {
  const owner = await gameOfNets(net);
  if (!owner || (name ?? owner.name) === owner.name) return gameOf(name, net);
  throw new IgnError('BAD_ARGUMENT', `${net} is a net for ${owner.name}`);
}

/** The built-in engine, speaking its game's protocol. */
export async function serveEngine(options: ServeOptions & { game?: string }): Promise<void> {
  return (await builtinGameOf(options)).serve!(options);
}

/** One game against a net. */
export async function playAtTerminal({ input, write, ...given }: PlayOptions): Promise<PlayedGame> {
  const options = await settle(playOptions, given);
  const game = await builtinGameOf(options);
  return playAtTable(await game.openTable(options), { side: options.side, input, write });
}
