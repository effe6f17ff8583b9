import { availableParallelism } from 'node:os';
import type { TaskOptions } from '@ign-train/base';
import { readBook, selfPlay, type FixedLimit, type GameRecord, type GenerateSettings } from '@ign-train/chess';
import {
  fixedLimit,
  generateSettings,
  rescoreData,
  treeSearchDefaults,
  writeGames,
  type Rescored,
  type WrittenGames,
} from '@ign-train/chess/internal';
import { manifestPath, type Signing } from '@ign-train/provenance';
import { coordinate, queueOf } from '../queue/coordinator.js';
import { Ledger } from '../queue/ledger.js';
import { isTreeSearch } from './builtin-engine.js';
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
  /** A Redis URL. Workers play the games, and this machine's engine is only identified and probed. */
  queue?: string;
  /** The workers whose games are accepted, as public key files or key ids. */
  trust?: string[];
}

export interface RescoreOptions extends LabellingOptions {
  /** The folder of the data set whose positions are to be labelled. */
  data: string;
}

export type GenerateResult = Labelled & WrittenGames;
export type RescoreResult = Labelled & Rescored;

async function settingsOf(options: GenerateOptions): Promise<GenerateSettings> {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  return generateSettings(
    { ...((await isTreeSearch(options)) && treeSearchDefaults), ...given },
    options.book !== undefined,
  );
}

/** Makes a data set from an engine's games against itself. */
export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  const { out, threads = availableParallelism(), signal, onWarning } = options;
  const settings = await settingsOf(options);
  const queue = await queueOf(options);
  const book = options.book === undefined ? undefined : await readBook(options.book, options);
  const engine = await openEngine(options, options);
  // Also for a local run, which may be taking up one that workers began.
  const ledger = new Ledger(out);
  async function* playHere(first: number): AsyncGenerator<GameRecord> {
    await ledger.playedHere(first);
    yield* selfPlay({ player: engine.player, settings, book, threads, first, signal, onWarning });
  }
  const written = await writeGames({
    ...options,
    settings,
    book: book?.digest,
    labeller: labellerOf(engine, fixedLimit(settings), options),
    games: (first) =>
      queue
        ? coordinate({ ...queue, out, identity: engine.identity, settings, book, first, ledger, signal, onWarning })
        : playHere(first),
    workers: (games) => ledger.shares(games),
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
