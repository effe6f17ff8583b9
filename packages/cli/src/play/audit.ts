import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { IgnError, toIgnError, type TaskOptions } from '@ign-train/base';
import { chessKind, openChessData, readBook, type Book, type ChessLayout } from '@ign-train/chess';
import { replayBatches, replayGames, visitsKind } from '@ign-train/chess/internal';
import type { DataSet } from '@ign-train/core';
import { readManifest, verifyShards, type DataSetPredicate, type Source } from '@ign-train/provenance';
import { openEngine, type EngineChoice, type OpenedEngine } from './engine.js';
import { describeOptions } from './uci-engine.js';

export interface AuditOptions extends EngineChoice, TaskOptions {
  /** The folder of a generated or rescored data set. */
  data: string;
  /** How many to replay. Default 60. */
  games?: number;
  /** Picks the games. The default is a new one each time, which the data's maker could not have prepared for. */
  seed?: number;
  /** The data set's opening book. Without it the stored openings are taken as they are. */
  book?: string;
  threads?: number;
}

export interface AuditResult {
  passed: boolean;
  seed: number;
  /** What was replayed. In rescored data, a batch of 64 positions stands for a game. */
  games: number;
  positions: number;
  differences: { game?: number; message: string }[];
  /** After a pass: with confidence `level`, under `maxFalseShare` of all the positions would fail. */
  confidence: { level: number; maxFalseShare: number } | null;
  notes: string[];
}

const CONFIDENCE = 0.95;
const MAX_GAMES = 100_000;
const CHANGED_EVIDENCE = ['WRONG_SUBJECT', 'BAD_MANIFEST', 'NO_MANIFEST'];

function replayableSource(data: string, { sources, derivation }: DataSetPredicate): Source {
  const [source] = sources;
  const isOurs = source?.evidence === 'measured' && (!derivation || derivation.operation === 'rescore');
  if (sources.length === 1 && isOurs && source.engine?.name && source.settings) return source;
  const cause = derivation
    ? 'is derived from other data sets; audit those'
    : 'was imported, and has no games to replay';
  throw new IgnError('NOT_REPLAYABLE', `${data}: this data set ${cause}`);
}

/** `Igel 2.6.0 64 BMI2` and `Igel 2.6.0 64 POPCNT` are builds of one release. */
const releaseOf = (name = ''): string => (/^.*?\d\S*/.exec(name)?.[0] ?? name).toLowerCase();

/** Sets the auditor's engine up as the statement says. */
async function openAsStated({ engine, teacher }: Source, options: AuditOptions): Promise<OpenedEngine> {
  const bare = await openEngine(options, options);
  const given = Object.keys(bare.identity.engine.options ?? {}).map((name) => name.toLowerCase());
  if (releaseOf(bare.identity.engine.name) !== releaseOf(engine!.name)) return bare;
  if (teacher?.evidence === 'file' && !bare.identity.teacher) {
    throw new IgnError(
      'NET_NEEDED',
      `${options.data}: the engine used the net ${teacher.name ?? ''} (SHA-256 ${teacher.sha256}); give it with --net`,
    );
  }
  const stated = Object.entries(engine!.options ?? {}).filter(([name, value]) => {
    const type = bare.optionTypes?.[name.toLowerCase()];
    if (type !== 'string') return !bare.optionTypes || type !== undefined;
    // Text from a stranger could name any file for the engine to read or write, so the auditor must type it.
    if (given.includes(name.toLowerCase())) return false;
    throw new IgnError(
      'OPTION_NEEDED',
      `${options.data}: the engine had ${name} set to ${JSON.stringify(value)}; give your own value with --option`,
    );
  });
  return openEngine({ ...options, options: { ...Object.fromEntries(stated), ...options.options } }, options);
}

/** How the auditor's engine differs from the stated one. Even a replay that matched would not bear the statement out. */
function identityDifference({ engine, teacher }: Source, { identity }: OpenedEngine): string | undefined {
  if (releaseOf(identity.engine.name) !== releaseOf(engine!.name)) {
    return `the statement names ${engine!.name}, but this engine is ${identity.engine.name}`;
  }
  const own = identity.teacher;
  if (!own || (!teacher && own.evidence !== 'file')) return undefined;
  if (own.sha256 !== teacher?.sha256) {
    return `the statement names ${teacher ? `the net ${teacher.sha256}` : 'no net'}, but this one is ${own.sha256}`;
  }
  const isAbsent = own.evidence === 'declared' && teacher?.evidence !== 'declared';
  return isAbsent
    ? 'the statement says that the net was measured, but this engine neither loads nor holds it'
    : undefined;
}

/** What a reader should know besides the verdict. */
function notesOn(source: Source, { identity }: OpenedEngine, passed: boolean, hasBook: boolean): string[] {
  const [stated, used] = [source.engine!, identity.engine].map(describeOptions);
  return [
    identity.engine.sha256 !== source.engine!.sha256 &&
      'this binary is not the stated one, though it gives the same name',
    used !== stated && `the engine ran with the options ${used}, not the stated ${stated}`,
    !passed && source.deterministic === false && 'the engine was not deterministic, so honest data may differ too',
    !passed &&
      source.evaluation === 'zero' &&
      'a zero net rounds differently on another kind of CPU, so honest data may differ too',
    source.teacher && !identity.teacher && 'the net inside the engine was not checked; give it with --net',
    source.book && !hasBook && 'the openings were taken as stored; give the book to check them too',
    source.supplies === 'scores' && 'only scores and moves were replayed; positions and results come from the parent',
  ].filter((note) => typeof note === 'string');
}

async function bookOf({ book: stated }: Source, options: AuditOptions): Promise<Book | undefined> {
  if (options.book === undefined) return undefined;
  const book = await readBook(options.book, options);
  if (book.digest.sha256 === stated?.sha256) return book;
  throw new IgnError(
    'BAD_BOOK',
    `${options.book}: the data set was made with ${stated ? `the book of SHA-256 ${stated.sha256}` : 'no book'}`,
  );
}

/** The data set and its statement, or else what shows that the files are not those that the statement describes. */
async function openVerified({
  data,
  signal,
}: AuditOptions): Promise<{ dataSet: DataSet<ChessLayout>; source: Source } | string[]> {
  const dataSet = await openChessData(data);
  const manifest = await readManifest(data).catch((thrown) => {
    const error = toIgnError(thrown);
    return CHANGED_EVIDENCE.includes(error.code) ? error.message : Promise.reject(error);
  });
  if (typeof manifest === 'string') return [manifest];
  if (manifest.head.kind !== 'data-set') return ['the manifest is not that of a data set'];
  const { predicate } = manifest.head;
  const source = replayableSource(data, predicate);
  const { faults } = await verifyShards(data, { sha256: dataSet.sha256, positions: predicate.positions }, { signal });
  const { game, columns, scoreUnit, positions } = dataSet.index;
  const hasVisits = source.evaluation === 'zero' && source.supplies !== 'scores';
  if (!isDeepStrictEqual({ game, columns, scoreUnit }, hasVisits ? visitsKind() : chessKind()))
    faults.push('the index gives other columns or another score unit');
  if (positions === 0 || positions !== source.positions)
    faults.push(`the index has ${positions} positions, and the source ${source.positions}`);
  return faults.length > 0 ? faults : { dataSet, source };
}

/** Replays a sample of a data set with the auditor's own engine, and compares what training would read with it. */
export async function audit(options: AuditOptions): Promise<AuditResult> {
  const { games = 60, seed = randomInt(2 ** 32), threads = availableParallelism(), onProgress } = options;
  if (!(games >= 1 && games <= MAX_GAMES)) throw new IgnError('BAD_SETTING', `games must be from 1 to ${MAX_GAMES}`);
  const result: AuditResult = {
    passed: false,
    seed,
    games: 0,
    positions: 0,
    differences: [],
    confidence: null,
    notes: [],
  };
  const failed = (messages: string[]): AuditResult => ({
    ...result,
    differences: messages.map((message) => ({ message })),
  });

  const opened = await openVerified(options);
  if (Array.isArray(opened)) return failed(opened);
  const { dataSet, source } = opened;
  const book = await bookOf(source, options);
  const engine = await openAsStated(source, options);
  const mismatch = identityDifference(source, engine);
  if (mismatch) return failed([mismatch]);

  const isRescored = source.supplies === 'scores';
  const replay = isRescored ? replayBatches : replayGames;
  const { count, results } = await replay({
    ...options,
    dataSet,
    source,
    player: engine.player,
    threads,
    games,
    seed,
    book,
  });
  for await (const { game, positions, difference } of results) {
    result.positions += positions;
    if (difference)
      result.differences.push({ game, message: `${isRescored ? 'batch' : 'game'} ${game}: ${difference}` });
    onProgress?.({ task: 'replaying', done: ++result.games, total: count, unit: 'games' });
  }

  result.passed = result.differences.length === 0;
  const maxFalseShare = result.positions === source.positions ? 0 : 1 - (1 - CONFIDENCE) ** (1 / count);
  if (result.passed) result.confidence = { level: CONFIDENCE, maxFalseShare };
  return { ...result, notes: notesOn(source, engine, result.passed, !!book) };
}
