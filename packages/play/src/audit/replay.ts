import { join } from 'node:path';
import { toIgnError, type TaskOptions } from '@ign-train/base';
import { readLimited } from '@ign-train/base/internal';
import type { Block, DataSet } from '@ign-train/core';
import type { Source } from '@ign-train/provenance';
import type { Game } from '../game.js';
import type { FixedLimit, Player, PlayerFactory, Variant } from '../player.js';
import { withPlayers } from '../pool.js';
import { parseRecord, splitMoves, type GameRecord } from '../record.js';
import { BATCH_ROWS, batchesOf, rescoreBatch } from '../rescore.js';
import { variantOf, type Openings, type SelfPlaySettings } from '../rules.js';
import { playGame, playOut } from '../self-play.js';
import { recordDifference, rowDifference, rowsDifference } from './compare.js';
import { rowsOfGames, sampleGames, sampleNumbers } from './sample.js';

const MAX_RECORDS_BYTES = 500 << 20;
/** How far back the game may lie that a thread had played before another. */
const MAX_GAMES_BACK = 64;

export interface ReplayOptions extends TaskOptions {
  dataSet: DataSet;
  /** What the statement says. The replay follows that, as it is what a check believes. */
  source: Source;
  player: PlayerFactory;
  /** Players that carry something over from game to game, if the data may have come from such. */
  unforgetting?: PlayerFactory;
  threads: number;
  games: number;
  seed: number;
  book?: Openings;
}

export interface Replayed {
  /** The number of the game, or of the batch in rescored data. */
  game: number;
  positions: number;
  difference?: string;
}

export interface Replay {
  count: number;
  results: AsyncIterable<Replayed>;
}

/** Games, or batches of rescored rows. */
interface Units {
  numbers: number[];
  variant: Variant;
  compare(number: number, player: Player): Promise<Replayed>;
  /** Has a player do what it did for any unit, sampled or not. */
  play(number: number, player: Player): Promise<unknown>;
}

/** Whether a unit comes out as stored after what its thread may have played before: one earlier unit, or all of them. */
async function matchesAfterOthers(
  units: Units,
  number: number,
  { unforgetting, signal }: ReplayOptions,
): Promise<boolean> {
  const earlier = Array.from({ length: Math.min(number, MAX_GAMES_BACK) }, (_, back) => number - 1 - back);
  async function matchesAfter(others: number[], player: Player): Promise<boolean> {
    for (const other of others) await units.play(other, player);
    return !(await units.compare(number, player)).difference;
  }
  for (const others of [[], ...earlier.map((other) => [other]), earlier.toReversed()]) {
    const pool = { factories: [unforgetting!], variant: units.variant, threads: 1, signal };
    for await (const matches of withPlayers([others], matchesAfter, pool)) if (matches) return true;
  }
  return false;
}

async function* replayed(units: Units, options: ReplayOptions): AsyncGenerator<Replayed> {
  const pool = { ...options, factories: [options.player], variant: units.variant };
  // One difference that nothing explains fails the audit, so the slow search for a cause ends there.
  let mayExplain = !!options.unforgetting;
  for await (const result of withPlayers(units.numbers, units.compare, pool)) {
    if (result.difference) mayExplain &&= await matchesAfterOthers(units, result.game, options);
    yield mayExplain ? { ...result, difference: undefined } : result;
  }
}

/** A game that no file of records covers is left out, and one whose line is bad is there as undefined. */
async function readRecords({ folder, index }: DataSet, games: number[]): Promise<Map<number, GameRecord | undefined>> {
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

const limitIn = ({ depth, nodes, softNodes, settings }: Source): FixedLimit => ({
  ...{ depth, nodes, softNodes },
  solve: settings?.solve as number | undefined,
});

export function settingsIn(game: Game, source: Source): SelfPlaySettings {
  const given = { ...source.settings, ...source.filters, ...limitIn(source), seed: source.seed };
  return game.generateSettings(given, {
    evaluation: source.evaluation,
    hasBook: !!source.book,
    hasGenfens: !!source.genfens,
  });
}

/** Plays a sample of a generated data set's games again, and compares both the records and the rows with them. */
export async function replayGames(game: Game, options: ReplayOptions): Promise<Replay> {
  const { dataSet, source, book } = options;
  const settings = settingsIn(game, source);
  const numbers = await sampleGames(dataSet, options.games, options.seed, options);
  const rows = await rowsOfGames(dataSet, numbers, options.signal);
  const records = await readRecords(dataSet, numbers);
  const rowMaker = game.records.rowMaker(settings, game.records.noSkips());
  const knowsOpenings = !!book || !(source.book || source.genfens);

  async function replayRecord(stored: GameRecord, player: Player): Promise<GameRecord | string> {
    try {
      rowMaker.rowsOf(stored); // Nothing illegal may reach the engine.
    } catch (error) {
      return toIgnError(error).message;
    }
    const { game: number, attempt } = stored;
    const opening = knowsOpenings
      ? game.selfPlayOpening(settings, number, attempt, book)
      : { fen: stored.fen, moves: splitMoves(stored.opening) };
    if (opening.fen !== stored.fen || opening.moves.join(' ') !== stored.opening) {
      return 'its opening does not follow from the seed';
    }
    const played = await playOut(game, player, { number, attempt, opening, settings });
    return played ? (recordDifference(stored, played) ?? played) : 'the replay drops its opening as lopsided';
  }

  async function play(number: number, player: Player): Promise<unknown> {
    if (knowsOpenings) return playGame(game, number, player, { settings, book });
    const stored = (await readRecords(dataSet, [number])).get(number);
    return stored && replayRecord(stored, player);
  }

  async function differenceIn(number: number, player: Player): Promise<string | undefined> {
    const stored = records.get(number);
    // The first release kept no records of Reversi games. They follow from the seed all the same.
    if (!stored && (records.has(number) || !knowsOpenings)) return 'it has positions but no readable record';
    const played = await (stored ? replayRecord(stored, player) : playGame(game, number, player, { settings, book }));
    return typeof played === 'string' ? played : rowsDifference(rows.get(number)!, rowMaker.rowsOf(played));
  }

  const compare = async (number: number, player: Player): Promise<Replayed> => ({
    game: number,
    positions: rows.get(number)!.reduce((sum, block) => sum + block.rows, 0),
    difference: await differenceIn(number, player),
  });
  return {
    count: numbers.length,
    results: replayed({ numbers, variant: variantOf(settings), compare, play }, options),
  };
}

/** Searches a sample of a rescored data set's batches again. */
export function replayBatches(game: Game, options: ReplayOptions): Replay {
  const { dataSet, source } = options;
  const limit = game.fixedLimit(limitIn(source));
  const variant = { chess960: source.settings?.chess960 === true };
  const numbers = sampleNumbers(Math.ceil(dataSet.index.positions / BATCH_ROWS), options.games, options.seed);

  async function compare(number: number, player: Player): Promise<Replayed> {
    const first = number * BATCH_ROWS;
    const stored: Block = (await batchesOf(dataSet, game.records.kind().columns, first).next()).value;
    const again = structuredClone(stored);
    await rescoreBatch(game, again, player, limit, variant);
    const differences = Array.from({ length: stored.rows }, (_, row) => rowDifference(stored, row, again, row));
    const row = differences.findIndex(Boolean);
    const difference = row < 0 ? undefined : `row ${first + row} ${differences[row]}`;
    return { game: number, positions: stored.rows, difference };
  }
  return { count: numbers.length, results: replayed({ numbers, variant, compare, play: compare }, options) };
}
