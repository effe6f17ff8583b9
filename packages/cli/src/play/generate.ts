import { availableParallelism } from 'node:os';
import { fixedLimit, generateSettings, readBook, rescoreData, selfPlay, writeGames } from '@ign-train/chess';
import type { FixedLimit, GenerateSettings, Rescored, WrittenGames } from '@ign-train/chess';
import type { TaskOptions } from '@ign-train/core';
import { manifestPath, type Signing } from '@ign-train/provenance';
import { openEngine, type EngineChoice } from './engine.js';
import { labellerOf } from './trial.js';

interface LabellingOptions extends EngineChoice, FixedLimit, TaskOptions {
  /** The folder of the new data set. The same call resumes an unfinished one. */
  out: string;
  /** Engines that work at once. Default: one for each core. */
  threads?: number;
  signing?: Signing;
  /** Go on although the engine's scores stop at a ceiling. */
  allowClamped?: boolean;
}

interface Labelled {
  out: string;
  manifest: string;
  /** The name that the engine gave. */
  engine: string;
}

export interface GenerateOptions extends LabellingOptions, Partial<GenerateSettings> {
  /** How many to keep, after the filters. */
  positions: number;
  /** An EPD or PGN file of openings. */
  book?: string;
}

export interface RescoreOptions extends LabellingOptions {
  /** The folder of the data set whose positions are to be labelled. */
  data: string;
}

export type GenerateResult = Labelled & WrittenGames;
export type RescoreResult = Labelled & Rescored;

/** Makes a data set from an engine's games against itself. */
export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  const { out, threads = availableParallelism(), signal, onWarning } = options;
  const settings = generateSettings(options, options.book !== undefined);
  const book = options.book === undefined ? undefined : await readBook(options.book, options);
  const engine = await openEngine(options, options);
  const written = await writeGames({
    ...options,
    settings,
    book: book?.digest,
    labeller: labellerOf(engine, fixedLimit(settings), options),
    games: (first) => selfPlay({ player: engine.player, settings, book, threads, first, signal, onWarning }),
  });
  return { out, manifest: manifestPath(out), engine: engine.identity.engine.name, ...written };
}

/** Makes a data set from another one's positions and an engine's scores. */
export async function rescore(options: RescoreOptions): Promise<RescoreResult> {
  const { out, threads = availableParallelism() } = options;
  const limit = fixedLimit(options);
  const engine = await openEngine(options, options);
  const labeller = labellerOf(engine, limit, options);
  const rescored = await rescoreData({ ...options, limit, player: engine.player, labeller, threads });
  return { out, manifest: manifestPath(out), engine: engine.identity.engine.name, ...rescored };
}
