// Self-play and matches of Reversi, with only the options that apply to it.
import type { TaskOptions } from '@ign-train/base';
import {
  generate,
  match,
  type GenerateResult,
  type Identity,
  type MatchSummary,
  type SprtOptions,
} from '@ign-train/play';
import type { Artifact, Signing } from '@ign-train/provenance';
import type { SearchLimits } from '../search/searcher.js';
import type { GenerateSettings, MatchSettings } from '../settings.js';
import { reversi } from './game.js';

/** Give either `depth` or `moveTime`. */
export interface ReversiEngine extends Partial<SearchLimits> {
  /** `builtin`, or the path of an Edax binary. */
  engine: string;
  /** The path of an eval.dat. */
  net?: string;
  /** The most seconds to wait for an answer of Edax. */
  timeout?: number;
}

export interface ReversiGenerateOptions
  extends
    Omit<ReversiEngine, 'moveTime'>,
    Partial<Pick<GenerateSettings, 'seed' | 'randomPlies' | 'lookahead'>>,
    TaskOptions {
  /** The folder of the new data set. The same call resumes an unfinished one. */
  out: string;
  positions: number;
  /** Default: one for each core. Never changes the data. */
  threads?: number;
  signing?: Signing;
}

export type GeneratedGames = Pick<
  GenerateResult,
  'out' | 'manifest' | 'engine' | 'positions' | 'games' | 'resumedFrom'
>;

export interface ReversiMatchOptions extends Partial<MatchSettings>, TaskOptions {
  /** The result is from this side's view. */
  first: ReversiEngine;
  second: ReversiEngine;
  /** An even number. Default 100, or at most 100,000 with `sprt`. */
  games?: number;
  /** Games at once. Default: one for each core. */
  threads?: number;
  sprt?: SprtOptions;
}

export interface ReversiMatchResult
  extends MatchSummary, Record<'first' | 'second', Identity & { name: string; limit: SearchLimits }> {
  /** The first side's mean final disc difference. */
  discs: number;
  settings: MatchSettings;
}

export interface IdentifiedEngine {
  /** What a statement says of this engine. */
  identity: Identity;
  /** The net with its lineage, for the manifest. */
  teachers: Artifact[];
}

/** Makes a signed data set of exactly `positions` from an engine's games against itself. */
export const generateReversi = (options: ReversiGenerateOptions): Promise<GeneratedGames> => generate(reversi, options);

/** Plays each of a series of random, roughly level openings from both sides. */
export const matchReversi = (options: ReversiMatchOptions): Promise<ReversiMatchResult> =>
  match(reversi, options) as Promise<ReversiMatchResult>;

/** Measures what a statement says about an engine and its net. */
export async function identifyEngine(choice: Pick<ReversiEngine, 'engine' | 'net'>): Promise<IdentifiedEngine> {
  const { identity, teachers } = await reversi.openEngine(choice);
  return { identity, teachers };
}
