// Self-play on the queue: what the coordinator asks for, and what a worker does.
import { IgnError } from '@ign-train/base';
import type { Game } from '../game.js';
import { openingsOf } from '../generate/openings.js';
import type { GameRecord } from '../record.js';
import type { Openings } from '../rules.js';
import { selfPlayPool } from '../self-play.js';
import { evenPlayers } from '../trial/units.js';
import { rangeSize, type Order, type SelfPlayRun, type Workbench, type Workshop } from './protocol.js';
import { receiveRecord } from './receive.js';

export function orderGames(
  game: Game,
  { identity, settings, unit }: Pick<SelfPlayRun, 'identity' | 'settings' | 'unit'>,
  book?: Openings,
): Order<GameRecord> {
  return {
    run: { game: game.name, identity, settings, unit, book: book?.digest, genfens: book?.genfens },
    size: rangeSize(settings),
    end: Infinity,
    receive: (line, number) => receiveRecord(game, line, number, settings, book),
  };
}

export async function gamesWorkbench(run: SelfPlayRun, workshop: Workshop): Promise<Workbench> {
  const { plays: game, opened, threads, onWarning } = workshop;
  const settings = game.generateSettings(run.settings, { hasBook: !!run.book, hasGenfens: !!run.genfens });
  const choice = { ...workshop, statedGenfens: run.genfens, lookAhead: threads };
  const book = run.genfens ? await openingsOf(game, opened, settings.seed, choice) : workshop.openings;
  if (book?.genfens?.sha256 !== run.genfens?.sha256)
    throw new IgnError('JOB_REFUSED', "this engine's genfens gives other openings; see --genfens-args");
  const size = rangeSize(settings);
  const pool = selfPlayPool(game, { player: evenPlayers(opened, run.unit), settings, book, threads, onWarning });
  return {
    size,
    work: ({ first }) => Promise.all(Array.from({ length: size }, (_, at) => pool.run(first + at))),
    close: async () => void (await Promise.all([book?.close?.(), pool.close()])),
  };
}
