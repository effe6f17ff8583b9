import { manifestPath } from '@ign-train/provenance/internal';
import type { OptionsOf, TaskOptions } from '@ign-train/base/internal';
import { settleFor } from '../options/door.js';
import { generateOptions } from '../options/generate.js';
import { settledLimit } from '../engine.js';
import type { Game } from '../game.js';
import { fixedPart } from '../player.js';
import { handOut, queueOf } from '../queue/coordinator.js';
import { orderGames } from '../queue/games.js';
import { Ledger } from '../queue/ledger.js';
import { selfPlay } from '../self-play.js';
import { labellerOf, type Findings } from '../trial/trial.js';
import { evenPlayers, openForLabels, unevenUnit } from '../trial/units.js';
import type { PlayedGame } from './journal.js';
import { openingsOf } from './openings.js';
import { runIn, seedFor } from './seed.js';
import { writeGames, type WrittenGames } from './write-games.js';

export interface Labelled {
  out: string;
  manifest: string;
  /** The name that the engine gave. */
  engine: string;
}

export interface GenerateOptions extends OptionsOf<typeof generateOptions>, TaskOptions {}

export type GenerateResult = Labelled & WrittenGames & { seed: number };

/** Makes a data set from an engine's games against itself. */
export async function generate<Played extends Game>(
  game: Played,
  given: GenerateOptions & OptionsOf<Played['options']['generate']>,
): Promise<GenerateResult> {
  const options = await settleFor(game, generateOptions, given as GenerateOptions, game.options.generate);
  const { out, threads, signal, onWarning } = options;
  const limit = game.fixedLimit(options);
  const queue = await queueOf(options);
  const engine = await openForLabels(game, options);
  const { identity } = engine;
  const facts = { evaluation: identity.evaluation, hasBook: options.book !== undefined, hasGenfens: !!options.genfens };
  const { seed = await seedFor(out) } = options as { seed?: number };
  const begun = await runIn(out);
  const stated = options.genfens ? begun?.genfens : undefined;
  const filters = Object.entries(game.records.laterFilters ?? {}).filter(
    ([name]) => !begun || name in { ...begun.filters },
  );
  // A run that made its openings all at once goes on as it began.
  const defaults = options.genfens && (!stated || stated.chunk) ? engine.genfensSettings : {};
  const settings = game.generateSettings(
    { ...Object.fromEntries(filters), ...defaults, ...options, seed, ...fixedPart(settledLimit(engine, limit)) },
    facts,
  );
  const book = await openingsOf(game, engine, settings.seed, { ...options, statedGenfens: stated, lookAhead: threads });

  async function* playHere(first: number, findings: Findings): AsyncGenerator<PlayedGame> {
    // A local run may be taking up one that workers began.
    new Ledger(out).playedHere(first);
    const player = evenPlayers(engine, findings);
    for await (const record of selfPlay(game, { player, settings, book, threads, first, signal, onWarning })) {
      yield { record };
    }
  }
  function playThere(first: number, findings: Findings): AsyncGenerator<PlayedGame> {
    const order = orderGames(game, { identity, settings, unit: unevenUnit(findings) }, book);
    return handOut(order, { ...queue!, out, first, signal, onWarning });
  }
  const written = await writeGames(game, {
    ...options,
    settings,
    book: book?.digest,
    genfens: book?.genfens,
    labeller: labellerOf(game, engine, fixedPart(settings), options),
    games: queue ? playThere : playHere,
  }).finally(() => book?.close?.());
  return { out, manifest: manifestPath(out), engine: identity.engine.name, seed, ...written };
}
