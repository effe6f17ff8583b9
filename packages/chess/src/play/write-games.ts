// The one place where played games become a data set. Who plays them, and where, is the caller's affair.
import { formatCount, IgnError, type TaskOptions } from '@ign-train/base';
import { withFolderLock } from '@ign-train/base/internal';
import { ResumableDataSet } from '@ign-train/core/internal';
import type { Artifact, DataSetClaims, FileDigest, Signing, Source } from '@ign-train/provenance';
import { chessKind, type ChessLayout } from '../data/columns.js';
import { visitsKind } from '../data/visits.js';
import { noSkips, PositionFilter, type SkipCounts } from './filter.js';
import { recordsFile, type GameRecord } from './game-record.js';
import { Journal } from './journal.js';
import { repeatTableCapacity } from './repeat-table.js';
import type { GenerateSettings } from './settings.js';

/** An engine whose scores become labels. */
export interface Labeller {
  identity: Pick<Source, 'engine' | 'evaluation' | 'teacher'>;
  /** Its net, with that net's lineage. */
  teachers: Artifact[];
  /** Tries it before a new run, and returns whether it is deterministic. */
  probe(): Promise<boolean>;
}

export interface WriteGamesOptions extends TaskOptions {
  out: string;
  positions: number;
  settings: GenerateSettings;
  book?: FileDigest;
  labeller: Labeller;
  signing?: Signing;
  /** Plays the games from this number on, and gives them in order. */
  games(first: number): AsyncIterable<GameRecord>;
  /** Who played the first so many games, where other machines did. */
  workers?(games: number): Promise<DataSetClaims['workers']>;
}

export interface GameCounts {
  games: number;
  skipped: SkipCounts;
  lopsidedOpenings: number;
  /** Games that broke the engine twice. */
  failedGames: number;
  deterministic: boolean;
}

export interface WrittenGames extends GameCounts {
  positions: number;
  /** The positions that the folder's shards held already. */
  resumedFrom: number;
}

const MAX_BARREN_GAMES = 50;
/** Bounds the file of game records where the filters keep very little. */
const MAX_SHARD_GAMES = 50_000;

const total = (counts: SkipCounts): number => Object.values(counts).reduce((sum, count) => sum + count);

/** What the statement says of a run before it has any counts. */
function describeRun({ settings, book, labeller }: WriteGamesOptions): Omit<Source, 'positions'> {
  const { depth, nodes, seed, minPly, quietOnly, repeatTable, ...play } = settings;
  const filters = { minPly, quietOnly, repeatTable };
  return {
    evidence: 'measured',
    ...labeller.identity,
    depth,
    nodes,
    scoreUnit: 100,
    seed,
    book,
    filters,
    settings: play,
  };
}

function barrenError(skipped: SkipCounts): IgnError {
  const reasons = Object.entries(skipped).map(([reason, count]) => `${count} ${reason}`);
  const advice =
    skipped.repeated > skipped.missing + skipped.bound
      ? 'use more random plies or a larger book'
      : 'check the filters, and that the engine prints exact scores';
  return new IgnError(
    'NO_POSITIONS',
    `${MAX_BARREN_GAMES} games in a row gave no position (skipped: ${reasons.join(', ')}); ${advice}`,
  );
}

async function write(options: WriteGamesOptions): Promise<WrittenGames> {
  const { out, positions: target, settings, labeller, signal, onProgress, onWarning } = options;
  const run = describeRun(options);
  const kind = run.evaluation === 'zero' ? visitsKind() : chessKind();
  const data = await ResumableDataSet.open<GameCounts, ChessLayout>(out, kind, run, options);
  const { earlier, writer, committed: resumedFrom } = data;
  data.requireRoomFor(target);
  const fresh = { games: 0, skipped: noSkips(), lopsidedOpenings: 0, failedGames: 0 };
  const counts = earlier?.state ?? { ...fresh, deterministic: await labeller.probe() };
  const journal = new Journal(out, run);
  const lines: string[] = [];

  async function commit(): Promise<void> {
    const { games, deterministic, ...dropped } = counts;
    const { positions } = writer;
    if (lines.length > 0) await writer.attach(recordsFile(games - lines.length), Buffer.from(lines.splice(0).join('')));
    const sources = [{ ...run, filters: { ...run.filters, ...dropped }, positions, games, deterministic }];
    await data.commit(counts, positions === target, {
      game: 'chess',
      positions,
      games,
      sources,
      teachers: labeller.teachers,
      workers: await options.workers?.(games),
    });
    await journal.clear();
  }

  if (resumedFrom === target) {
    if (!earlier!.complete || earlier!.needsSigning) await commit();
    return { positions: target, ...counts, resumedFrom };
  }
  if (settings.repeatTable > 0 && target > repeatTableCapacity(settings.repeatTable)) {
    const capacity = formatCount(repeatTableCapacity(settings.repeatTable));
    onWarning?.(
      `the repeat table holds about ${capacity} positions, so some repeats will pass; a larger one stops them`,
    );
  }
  const filter = new PositionFilter(settings, counts.skipped);
  for await (const block of earlier && settings.repeatTable > 0 ? earlier.dataSet : []) {
    signal?.throwIfAborted();
    filter.remember(block);
  }

  let barrenGames = 0;
  async function add(record: GameRecord, isNew: boolean): Promise<void> {
    if (record.game !== counts.games) throw new IgnError('BAD_RECORD', `game ${record.game} came out of order`);
    const rows = filter.rowsOf(record, target - writer.positions);
    if (rows.rows > 0 && 'visits' in kind.columns && !record.visits)
      throw new IgnError('BAD_RECORD', `game ${record.game} has no visit counts`);
    barrenGames = rows.rows > 0 ? 0 : barrenGames + 1;
    if (barrenGames === MAX_BARREN_GAMES) throw barrenError(counts.skipped);
    await writer.append(rows);
    lines.push(`${JSON.stringify(record)}\n`);
    counts.games++;
    counts.lopsidedOpenings += record.attempt;
    counts.failedGames += Number(record.end === 'failed');
    if (isNew) journal.add(lines.at(-1)!);
    if (writer.positions === target || data.isShardFull || lines.length === MAX_SHARD_GAMES) await commit();
  }

  for (const record of await journal.recover(counts.games)) if (writer.positions < target) await add(record, false);
  const start = { time: performance.now(), kept: writer.positions, skipped: total(counts.skipped) };
  onProgress?.({ task: 'generating', done: writer.positions, total: target });
  for await (const record of writer.positions < target ? options.games(counts.games) : []) {
    await add(record, true);
    const perSecond = (count: number): number => Math.round((1000 * count) / (performance.now() - start.time));
    const skipped = total(counts.skipped) - start.skipped;
    const figures = {
      'processed/s': perSecond(writer.positions - start.kept + skipped),
      'skipped/s': perSecond(skipped),
    };
    onProgress?.({ task: 'generating', done: writer.positions, total: target, figures });
    if (writer.positions === target) break;
  }
  return { positions: writer.positions, ...counts, resumedFrom };
}

/** Filters games in order into a signed data set of exactly `positions`. The same call resumes an unfinished one. */
export async function writeGames(options: WriteGamesOptions): Promise<WrittenGames> {
  if (!(Number.isSafeInteger(options.positions) && options.positions > 0)) {
    throw new IgnError('BAD_SETTING', `positions must be a whole number from 1, not ${options.positions}`);
  }
  return withFolderLock(options.out, () => write(options));
}
