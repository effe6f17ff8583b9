// Has the auditor's engine do again what the statement says that the author's did.
import type { TaskOptions } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import type { Source } from '@ign-train/provenance';
import type { Game } from '../game.js';
import { recordReader, storesRecords } from '../generate/stored-games.js';
import type { FixedLimit, Player, PlayerFactory, Variant } from '../player.js';
import { withPlayers } from '../pool.js';
import { splitMoves, type GameRecord } from '../record.js';
import { variantOf, type Openings, type SelfPlaySettings } from '../rules.js';
import { playGame, playOut } from '../self-play.js';
import type { SearchCounts } from '../trial/trial.js';
import { recordDifference, type Difference } from './compare.js';
import { RowCheck } from './rows.js';
import { sampleGames } from './sample.js';
import { storedGames, type StoredGame } from './stored.js';

/** Comparing a game's rows with its record costs far less than playing it, so it is done for this many. */
const COMPARED_GAMES = 20_000;
/** A game that broke the engine twice is left out. More than these would be a way to choose among the games. */
const FAILED_GAMES = 2;
const FAILED_SHARE = 0.01;

export interface ReplayOptions extends TaskOptions {
  dataSet: DataSet;
  /** What the statement says. The replay follows that, as it is what a check believes. */
  source: Source;
  /** What rescored data was made from, if it is at hand. */
  parent?: DataSet;
  player: PlayerFactory;
  threads: number;
  games: number;
  /** Rows whose games are replayed in any case. They count towards `games`. */
  rows?: number[];
  seed: number;
  book?: Openings;
}

export interface Replayed extends SearchCounts {
  /** The number of the game, or of the batch in rescored data. */
  game: number;
  positions: number;
  difference?: string;
  /** All that the engine gave, to tell whether it gives the same twice. */
  answers: string;
}

/** Games, or batches of rescored rows. */
export interface Units {
  /** What is wrong before any replay. */
  differences: Difference[];
  /** The units of the rows that were asked for, and a fair sample. */
  drawn: number[];
  /** More to replay, which do not count towards the confidence. */
  extra: number[];
  variant: Variant;
  compare(number: number, player: Player): Promise<Replayed>;
}

export function replay(units: Units, numbers: number[], options: ReplayOptions): AsyncGenerator<Replayed> {
  return withPlayers(numbers, units.compare, { ...options, factories: [options.player], variant: units.variant });
}

export const limitIn = ({ depth, nodes, softNodes, settings }: Source): FixedLimit => ({
  depth,
  nodes,
  softNodes,
  solve: settings?.solve as number | undefined,
});

export function settingsIn(game: Game, source: Source): SelfPlaySettings {
  const given = { ...source.settings, ...source.filters, ...limitIn(source), seed: source.seed };
  return game.generateSettings(given, { hasBook: !!source.book, hasGenfens: !!source.genfens });
}

/** Samples a generated data set's games, and compares the rows of many with their records. */
export async function gamesOf(game: Game, options: ReplayOptions): Promise<Units> {
  const { dataSet, source, book, signal } = options;
  const settings = settingsIn(game, source);
  const knowsOpenings = !!book || !(source.book || source.genfens);
  // The first release kept no records of Reversi games. They follow from the seed all the same.
  const hasRecords = !!(storesRecords(dataSet) || source.grades || settings.repeatTable) || !knowsOpenings;
  const recordOf = recordReader(game, dataSet);
  const rowCheck = new RowCheck(game, settings, dataSet);
  const sampled = new Map<number, { stored: StoredGame; positions: number; record?: GameRecord }>();
  const differences: Difference[] = [];

  async function playAgain(
    number: number,
    record: GameRecord | undefined,
    player: Player,
  ): Promise<GameRecord | string> {
    if (!knowsOpenings) {
      // A stranger's text goes to the engine here, so it must be a legal game and no more.
      if (!record || /\p{Cc}/u.test(record.fen) || typeof rowCheck.rowsOf(record) === 'string')
        return 'it has no readable record';
      const opening = { fen: record.fen, moves: splitMoves(record.opening) };
      const played = await playOut(game, player, { number, attempt: record.attempt, opening, settings });
      return played ?? 'the replay drops its opening as lopsided';
    }
    // From the first attempt, so that no opening can be passed over as lopsided when it is not.
    const played = await playGame(game, number, player, { settings, book });
    const isOtherOpening =
      record?.attempt === played.attempt && (record.fen !== played.fen || record.opening !== played.opening);
    return isOtherOpening ? 'its opening does not follow from the seed' : played;
  }

  async function compare(number: number, player: Player): Promise<Replayed> {
    const {
      stored,
      positions = 0,
      record = hasRecords ? await recordOf(number) : undefined,
    } = sampled.get(number) ?? {};
    const played = await playAgain(number, record, player);
    const outcome = { game: number, positions, answers: JSON.stringify(played) };
    if (typeof played === 'string') return { ...outcome, searches: 0, strayed: 0, difference: played };
    const difference = record ? recordDifference(record, played) : stored && rowCheck.differenceIn(stored, played);
    return { ...outcome, searches: played.scores.length, strayed: played.strayed ?? 0, difference };
  }

  const units = { differences, drawn: [], extra: [], variant: variantOf(settings), compare };
  const counts = { replayed: options.games, compared: hasRecords ? COMPARED_GAMES : 0, rows: options.rows };
  const sample = await sampleGames(dataSet, counts, options.seed, options);
  if (typeof sample === 'string') return { ...units, differences: [{ message: sample }] };

  const wanted = new Set([...sample.drawn, ...sample.extra]);
  const failed = new Set<number>();
  for await (const stored of storedGames(dataSet, sample, signal)) {
    const record = await recordOf(stored.game);
    const message = record ? rowCheck.differenceIn(stored, record) : hasRecords && 'it has no readable record';
    if (message) differences.push({ game: stored.game, message });
    if (record?.end === 'failed' && stored.parts.length === 0) failed.add(stored.game);
    if (!wanted.has(stored.game)) continue;
    const positions = stored.parts.reduce((sum, { rows }) => sum + rows, 0);
    sampled.set(stored.game, { stored: record ? { ...stored, parts: [] } : stored, positions, record });
  }
  if (differences.length === 0) differences.push(...(await rowCheck.unexplainedAbsences(options)));
  // The statement must own up to them, since `verify` counts them as free choices.
  const admitted = Number(source.filters?.failedGames) || 0;
  if (failed.size > Math.min(admitted, Math.max(FAILED_GAMES, FAILED_SHARE * dataSet.index.games)))
    differences.push({
      message: `${failed.size} of its ${dataSet.index.games} games are left out as having broken the engine`,
    });
  const extra = sample.extra.filter((number) => !failed.has(number));
  return { ...units, drawn: sample.drawn, extra };
}
