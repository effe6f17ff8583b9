import { defaultThreads } from '@ign-train/base/internal';
import { manifestPath, type Signing } from '@ign-train/provenance';
import { settledLimit, type EngineChoice } from '../engine.js';
import type { Game } from '../game.js';
import { fixedPart, type FixedLimit } from '../player.js';
import { coordinate, queueOf } from '../queue/coordinator.js';
import { Ledger } from '../queue/ledger.js';
import type { SelfPlaySettings } from '../rules.js';
import { selfPlay } from '../self-play.js';
import { labellerOf, type TrialOptions } from '../trial/trial.js';
import type { PlayedGame } from './journal.js';
import { openingsOf, type OpeningsChoice } from './openings.js';
import { writeGames, type WrittenGames } from './write-games.js';

export interface LabellingOptions extends EngineChoice, FixedLimit, TrialOptions {
  /** The folder of the new data set. The same call resumes an unfinished one. */
  out: string;
  /** Engines that work at once. Default: one for each core. */
  threads?: number;
  signing?: Signing;
}

export interface Labelled {
  out: string;
  manifest: string;
  /** The name that the engine gave. */
  engine: string;
}

export interface GenerateOptions extends LabellingOptions, OpeningsChoice, Partial<SelfPlaySettings> {
  /** How many to keep, after the filters. */
  positions: number;
  /** A Redis URL. Workers play the games, and this machine's engine is only identified and tried. */
  queue?: string;
  /** The workers whose games are accepted, as public key files or key ids. */
  trust?: string[];
}

export type GenerateResult = Labelled & WrittenGames;

/** Makes a data set from an engine's games against itself. `options` may also hold the game's own settings. */
export async function generate(game: Game, options: GenerateOptions): Promise<GenerateResult> {
  const { out, threads = defaultThreads(), signal, onWarning } = options;
  const limit = game.fixedLimit(options);
  const queue = await queueOf(options);
  const engine = await game.openEngine(options, options);
  const { identity, player } = engine;
  const facts = { evaluation: identity.evaluation, hasBook: options.book !== undefined, hasGenfens: !!options.genfens };
  const settings = game.generateSettings({ ...options, ...fixedPart(settledLimit(engine, limit)) }, facts);
  const book = await openingsOf(game, engine, settings.seed, options);

  async function* playHere(first: number): AsyncGenerator<PlayedGame> {
    // A local run may be taking up one that workers began.
    new Ledger(out).playedHere(first);
    for await (const record of selfPlay(game, { player, settings, book, threads, first, signal, onWarning })) {
      yield { record };
    }
  }
  const written = await writeGames(game, {
    ...options,
    settings,
    book: book?.digest,
    genfens: book?.genfens,
    labeller: labellerOf(game, engine, fixedPart(settings), options),
    games: (first) =>
      queue ? coordinate(game, { ...queue, out, identity, settings, book, first, signal, onWarning }) : playHere(first),
  });
  return { out, manifest: manifestPath(out), engine: identity.engine.name, ...written };
}
