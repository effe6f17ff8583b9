import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { toIgnError, type TaskOptions } from '@ign-train/base';
import { readLimited } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import type { Source } from '@ign-train/provenance';
import type { ChessBlock, ChessLayout } from '../../data/columns.js';
import type { Player, PlayerFactory } from '../../player.js';
import type { Book } from '../book.js';
import { PositionFilter } from '../filter.js';
import { parseRecord, splitMoves, toRecord, type GameRecord } from '../game-record.js';
import { runInOrder } from '../pool.js';
import { BATCH_ROWS, batchesOf, rescoreBatch } from '../rescore.js';
import { openingOf, playOut } from '../self-play.js';
import { fixedLimit, generateSettings } from '../settings.js';
import { recordDifference, rowDifference, rowsDifference } from './compare.js';
import { rowsOfGames, sampleGames, sampleNumbers } from './sample.js';

const MAX_RECORDS_BYTES = 500 << 20;

export interface ReplayOptions extends TaskOptions {
  dataSet: DataSet<ChessLayout>;
  /** What the statement says. The replay follows that, as it is what a check believes. */
  source: Source;
  player: PlayerFactory;
  threads: number;
  games: number;
  seed: number;
  book?: Book;
}

export interface Replayed {
  /** The number of the game, or of the batch in rescored data. */
  game: number;
  positions: number;
  difference?: string;
}

async function readRecords(
  { folder, index }: DataSet<ChessLayout>,
  games: number[],
): Promise<Map<number, GameRecord | undefined>> {
  const files = (index.attachments ?? []).map(({ file }) => ({
    file,
    first: Number(/^games-(\d+)\.jsonl$/.exec(file)?.[1]),
  }));
  const records = new Map<number, GameRecord | undefined>();
  let open = { file: '', lines: [''] };
  for (const game of games) {
    const holder = files.findLast(({ first }) => first <= game);
    if (!holder) continue;
    if (holder.file !== open.file) {
      const bytes = await readLimited(join(folder, holder.file), MAX_RECORDS_BYTES);
      open = { file: holder.file, lines: bytes.toString().split('\n') };
    }
    records.set(game, parseRecord(open.lines[game - holder.first], game));
  }
  return records;
}

/** Plays a sample of a generated data set's games again, and compares both the records and the rows with them. */
export async function replayGames(
  options: ReplayOptions,
): Promise<{ count: number; results: AsyncIterable<Replayed> }> {
  const { dataSet, source, book } = options;
  const { depth, nodes, seed } = source;
  const settings = generateSettings({ ...source.settings, ...source.filters, depth, nodes, seed }, !!source.book);
  const games = await sampleGames(dataSet, options.games, options.seed, options);
  const rows = await rowsOfGames(dataSet, games, options.signal);
  const records = await readRecords(dataSet, games);
  const filter = new PositionFilter({ ...settings, repeatTable: 0 });

  async function differenceIn(game: number, player: Player): Promise<string | undefined> {
    const stored = records.get(game);
    if (!stored) return 'it has positions but no readable record';
    try {
      filter.rowsOf(stored); // Nothing illegal may reach the engine.
    } catch (error) {
      return toIgnError(error).message;
    }
    const opening = { fen: stored.fen, moves: splitMoves(stored.opening) };
    if ((book || !source.book) && !isDeepStrictEqual(opening, openingOf(settings, game, stored.attempt, book))) {
      return 'its opening does not follow from the seed';
    }
    const played = await playOut(player, game, opening, settings);
    if (!played) return 'the replay drops its opening as lopsided';
    const replayed = toRecord(game, stored.attempt, played);
    return recordDifference(stored, replayed) ?? rowsDifference(rows.get(game)!, filter.rowsOf(replayed));
  }

  const work = async (game: number, player: Player): Promise<Replayed> => ({
    game,
    positions: rows.get(game)!.reduce((sum, block) => sum + block.rows, 0),
    difference: await differenceIn(game, player),
  });
  const pool = { ...options, factories: [options.player], chess960: settings.variant !== 'standard' };
  return { count: games.length, results: runInOrder(games, work, pool) };
}

/** Searches a sample of a rescored data set's batches again. */
export function replayBatches(options: ReplayOptions): { count: number; results: AsyncIterable<Replayed> } {
  const { dataSet, source } = options;
  const limit = fixedLimit(source);
  const chess960 = source.settings?.chess960 === true;
  const batches = sampleNumbers(Math.ceil(dataSet.index.positions / BATCH_ROWS), options.games, options.seed);

  async function work(number: number, player: Player): Promise<Replayed> {
    const stored: ChessBlock = (await batchesOf(dataSet, number * BATCH_ROWS).next()).value;
    const replayed = structuredClone(stored);
    await rescoreBatch(replayed, player, limit, chess960);
    const differences = Array.from({ length: stored.rows }, (_, row) => rowDifference(stored, row, replayed, row));
    const row = differences.findIndex(Boolean);
    const difference = row < 0 ? undefined : `row ${number * BATCH_ROWS + row} ${differences[row]}`;
    return { game: number, positions: stored.rows, difference };
  }
  return {
    count: batches.length,
    results: runInOrder(batches, work, { ...options, factories: [options.player], chess960 }),
  };
}
