import { statSync, type Stats } from 'node:fs';
import { resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { Artifact, Source } from '@ign-train/provenance';
import type { Engine } from '@ign-train/provenance/internal';
import type { Player, PlayerFactory, SearchLimit } from './player.js';
import type { Openings } from './rules.js';

/** What `--engine` is given for a game's built-in engine. A program of this name is reached as `./builtin`. */
export const BUILTIN = 'builtin';

export type OptionValue = string | number | boolean;

export interface EngineChoice {
  /** The path of an engine, the name of one on the PATH, or `builtin`. */
  engine: string;
  /** The net to load, or the one that the engine embeds. */
  net?: string;
  /** The net's architecture, where neither its file nor a manifest says. */
  arch?: string;
  /** UCI options by name. */
  options?: Record<string, OptionValue>;
  /** The most seconds to wait for any answer. The default grows with the depth or the nodes. */
  timeout?: number;
}

/** What a statement says of an engine. */
export type Identity = Pick<Source, 'evaluation' | 'teacher'> & { engine: Engine & { name: string } };

export interface FoundUnit {
  /** What the engine prints for 100 of its net's units. */
  scoreUnit: number;
  /** The same in each phase of the game, where those differ. `scoreUnit` is then their mean. */
  phaseUnits?: number[];
}

/** What came of comparing an engine's values with those of the net that it is said to use. */
export interface NetTrial extends Partial<FoundUnit> {
  /** `refuted` where there is reason to think that it does not use the net, and `open` where we cannot tell. */
  verdict: 'confirmed' | 'open' | 'refuted';
  /** A sentence for the user. */
  doubt?: string;
  /** It printed the values of some other net, as a build does that was not made again. */
  holdsAnother?: boolean;
}

export interface GenfensRequest {
  count: number;
  seed: number;
  /** The path of a book to give to the engine. */
  book?: string;
  /** More words for the command. */
  args?: string;
  /** The openings that one run of the engine makes, where a statement says so. */
  chunk?: number;
  /** For a statement without a `chunk`. */
  isAllAtOnce?: boolean;
  /** How many engines play neighbouring games at once. */
  threads?: number;
}

export interface OpenedEngine {
  player: PlayerFactory;
  identity: Identity;
  /** The teacher net with its lineage, for the manifest. */
  teachers: Artifact[];
  /** Set for a built-in engine, whose equal scores mean an untrained net and not a ceiling. */
  neverClamps?: boolean;
  /** Set where its protocol has only moves. */
  givesNoScores?: boolean;
  /** Set where options need care: the type of each that the engine offers, by its name in lower case. */
  optionTypes?: Record<string, string>;
  /** The limit as this engine will take it. Throws where it cannot. */
  settle?(limit: SearchLimit): SearchLimit;
  /** Set where there is a teacher. With `isEmbedded` the engine is not given the net, and must hold it. */
  tryNet?(task: TaskOptions & { isEmbedded?: boolean }): Promise<NetTrial>;
  /** Finds its unit without its net, from the values that it prints itself. */
  findUnit?(task: TaskOptions): Promise<FoundUnit | undefined>;
  /** Those that put its scores in proportion to its net's values and, with no way to tell a unit, in that net's own. */
  optionsForLabels?(canTellUnit: boolean): Record<string, OptionValue>;
  seemsToNormalise?: boolean;
  /** Its normalisation is turned off. */
  printsOwnUnits?: boolean;
  /** One of its players, with the scores that it would print if its unit were `scoreUnit` in every phase. */
  evenPlayer?(player: Player, scoreUnit: number, phaseUnits: readonly number[]): Player;
  /** The defaults that its own openings need. */
  genfensSettings?: object;
  /** Has the engine make openings. */
  genfens?(request: GenfensRequest, task: TaskOptions): Promise<Openings>;
}

export const NET_OPTION = /^(eval ?file|nnue ?(file|path|net ?path)|net(work)? ?file|weights ?file)$/i;

/** The options that were set, in a form to compare. The net is left out: it goes by its digest, not its file's name. */
export function describeOptions({ options }: Engine): string {
  return Object.entries(options ?? {})
    .filter(([name]) => !NET_OPTION.test(name))
    .map((entry) => entry.join('='))
    .sort()
    .join(', ');
}

export function fileStatus(path: string): Stats | undefined {
  try {
    const status = statSync(path);
    return status.isFile() ? status : undefined;
  } catch {
    return undefined;
  }
}

/** Returns a check that the files are as they are now. An engine rebuilt in mid-run is not the one that was hashed. */
export function watchFiles(paths: string[]): () => void {
  const stamp = (path: string): string => `${fileStatus(path)?.size} ${fileStatus(path)?.mtimeMs}`;
  const stamps = paths.map(stamp);
  return () => {
    const changed = paths.find((path, i) => stamp(path) !== stamps[i]);
    if (changed) throw new IgnError('FILE_CHANGED', `${changed}: the file changed while it was in use`);
  };
}

/** Takes the net out of the options, where it may have been given instead of, or as well as, `net`. */
export function splitNet({ net, options = {} }: EngineChoice): { net?: string; others: Record<string, OptionValue> } {
  const entries = Object.entries(options);
  const named = entries.filter(([name]) => NET_OPTION.test(name)).map(([, value]) => String(value).trim());
  const nets = [...new Set([...(net === undefined ? [] : [net]), ...named].map((path) => resolve(path)))];
  if (nets.length > 1) throw new IgnError('BAD_ENGINE_OPTION', `the engine is given two nets: ${nets.join(' and ')}`);
  if (nets[0] && !fileStatus(nets[0]))
    throw new IgnError('FILE_NOT_FOUND', `${net ?? named[0]}: no such file or folder`);
  return { net: nets[0], others: Object.fromEntries(entries.filter(([name]) => !NET_OPTION.test(name))) };
}

export const settledLimit = (engine: OpenedEngine, limit: SearchLimit): SearchLimit => engine.settle?.(limit) ?? limit;
