// Released names that have moved, or that are plumbing. They keep working from here.
import type { Pool } from '@ign-train/core/internal';
import type { GameRecord, PlayerFactory, SearchLimit } from '@ign-train/play';
import * as play from '@ign-train/play/internal';
import type { Book } from './play/book.js';
import { plainChess, type SelfPlayOptions } from './play/plain-calls.js';
import type { SelfPlaySettings } from './play/settings.js';

export {
  /** @deprecated */ requireUnclamped,
  /** @deprecated */ type Probe,
  /** @deprecated */ type Rescored,
  /** @deprecated */ type WrittenGames,
} from '@ign-train/play/internal';
export {
  /** @deprecated */ ATTACKS,
  /** @deprecated */ between,
  /** @deprecated */ lineThrough,
  /** @deprecated */ dropLowest,
  /** @deprecated */ hasSquare,
  /** @deprecated */ lowestBit,
  /** @deprecated */ lowestSquare,
  /** @deprecated */ popCount,
  /** @deprecated */ squareHi,
  /** @deprecated */ squareLo,
  /** @deprecated */ pseudoLegalMoves,
  /** @deprecated */ tacticalMoves,
  /** @deprecated */ hasChess960Castling,
  /** @deprecated */ isPseudoLegal,
  /** @deprecated */ PositionAppender,
  /** @deprecated */ chessDecoders,
  /** @deprecated */ fixedLimit,
  /** @deprecated */ gameSchemas,
  /** @deprecated */ generateDefaults,
  /** @deprecated */ generateSchemas,
  /** @deprecated */ generateSettings,
  /** @deprecated */ limitSchemas,
  /** @deprecated */ matchDefaults,
  /** @deprecated */ treeSearchDefaults,
  /** @deprecated */ chessTable,
  /** @deprecated */ VISITED_MOVES,
  /** @deprecated */ visitsKind,
  /** @deprecated */ type VisitBlock,
  /** @deprecated */ unpackBoard,
} from './internal.js';

/** @deprecated */
export interface Labeller extends Omit<play.Labeller, 'trial'> {
  /** Tries it before a new run, and returns whether it is deterministic. */
  probe(): Promise<boolean>;
}

/** @deprecated */
export interface WriteGamesOptions extends Omit<play.WriteGamesOptions, 'labeller' | 'games'> {
  labeller: Labeller;
  games(first: number): AsyncIterable<GameRecord>;
}

/** Such a probe confirms neither the limit nor the net. */
function withTrial(labeller: Labeller): play.Labeller {
  return { ...labeller, trial: async () => ({ deterministic: await labeller.probe(), limit: 'declared' }) };
}

/** @deprecated Use `generate` of @ign-train/play. */
export function writeGames(options: WriteGamesOptions): Promise<play.WrittenGames> {
  async function* games(first: number): AsyncGenerator<{ record: GameRecord }> {
    for await (const record of options.games(first)) yield { record };
  }
  return play.writeGames(plainChess, { ...options, labeller: withTrial(options.labeller), games });
}

/** @deprecated Use `rescore` of @ign-train/play. */
export function rescoreData(
  options: Omit<play.RescoreDataOptions, 'labeller'> & { labeller: Labeller },
): Promise<play.Rescored> {
  return play.rescoreData(plainChess, { ...options, labeller: withTrial(options.labeller) });
}

/** @deprecated */
export interface Replayed {
  game: number;
  positions: number;
  difference?: string;
}

type Replay = { count: number; results: AsyncIterable<Replayed> };

async function* resultsOf(prepare: () => Promise<play.Units>, options: play.ReplayOptions): AsyncGenerator<Replayed> {
  const units = await prepare();
  for (const { game = 0, message } of units.differences) yield { game, positions: 0, difference: message };
  if (units.differences.length === 0)
    yield* play.replay(
      units,
      units.drawn.toSorted((a, b) => a - b),
      options,
    );
}

/** @deprecated Use `audit` of @ign-train/play. */
export async function replayGames(options: play.ReplayOptions): Promise<Replay> {
  const units = await play.gamesOf(plainChess, options);
  return { count: units.differences.length || units.drawn.length, results: resultsOf(async () => units, options) };
}

/** @deprecated Use `audit` of @ign-train/play. */
export function replayBatches(options: play.ReplayOptions): Replay {
  const count = Math.min(options.games, Math.ceil(options.dataSet.index.positions / play.BATCH_ROWS));
  return { count, results: resultsOf(() => play.rescoredBatchesOf(plainChess, options), options) };
}

/** @deprecated */
export const probePlayer = (
  factory: PlayerFactory,
  limit: SearchLimit,
  options: play.ProbeOptions,
): Promise<play.Probe> => play.probePlayer(plainChess, factory, limit, options);

/** @deprecated */
export const receiveRecord = (line: string, game: number, settings: SelfPlaySettings, book?: Book): GameRecord =>
  play.receiveRecord(plainChess, line, game, settings, book);

/** @deprecated */
export const selfPlayPool = (options: Omit<SelfPlayOptions, 'first' | 'end'>): Pool<number, GameRecord> =>
  play.selfPlayPool(plainChess, options);
