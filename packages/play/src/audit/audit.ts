import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { IgnError, toIgnError, type TaskOptions } from '@ign-train/base';
import { defaultThreads } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import { readManifest, verifyShards, type DataSetPredicate, type Source } from '@ign-train/provenance';
import { describeOptions, NET_OPTION, type EngineChoice, type OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import { openingsOf } from '../generate/openings.js';
import type { Openings } from '../rules.js';
import { teacherAfter } from '../trial/trial.js';
import { replayBatches, replayGames, settingsIn } from './replay.js';

export interface AuditOptions extends EngineChoice, TaskOptions {
  /** The folder of a generated or rescored data set. */
  data: string;
  /** How many to replay. Default 60. */
  games?: number;
  /** Picks the games. The default is a new one each time, which the data's maker could not have prepared for. */
  seed?: number;
  /** The data set's opening book. Without it the stored openings are taken as they are. */
  book?: string;
  /** The words that the engine's `genfens` was given, if any. Without them the stored openings are taken as they are. */
  genfensArgs?: string;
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
async function openAsStated(game: Game, { engine, teacher }: Source, options: AuditOptions): Promise<OpenedEngine> {
  const bare = await game.openEngine(options, options);
  const given = Object.keys(bare.identity.engine.options ?? {}).map((name) => name.toLowerCase());
  if (releaseOf(bare.identity.engine.name) !== releaseOf(engine!.name)) return bare;
  const wasGiven =
    teacher?.evidence === 'file' || Object.keys(engine!.options ?? {}).some((name) => NET_OPTION.test(name));
  if (teacher && wasGiven && !bare.identity.teacher) {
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
  return game.openEngine({ ...options, options: { ...Object.fromEntries(stated), ...options.options } }, options);
}

/** How the auditor's engine differs from the stated one. Even a replay that matched would not bear the statement out. */
async function identityDifference(
  { engine, teacher, grades }: Source,
  { identity, tryNet }: OpenedEngine,
  task: TaskOptions,
): Promise<string | undefined> {
  if (releaseOf(identity.engine.name) !== releaseOf(engine!.name)) {
    return `the statement names ${engine!.name}, but this engine is ${identity.engine.name}`;
  }
  const own = identity.teacher;
  if (!own || (!teacher && own.evidence !== 'file')) return undefined;
  if (own.sha256 !== teacher?.sha256) {
    return `the statement names ${teacher ? `the net ${teacher.sha256}` : 'no net'}, but this one is ${own.sha256}`;
  }
  if (teacher?.evidence === 'declared' || grades?.net === 'declared') return undefined;
  const { verdict, doubt } = await tryNet!(task);
  if (teacherAfter(own, verdict).evidence !== 'declared') return undefined;
  return `the statement says that the net was measured, but this engine neither loads nor holds it: ${doubt}`;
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
    source.genfens && !hasBook && 'the openings were taken as stored; give what genfens was given to check them too',
    source.book && !source.genfens && !hasBook && 'the openings were taken as stored; give the book to check them too',
    source.supplies === 'scores' && 'only scores and moves were replayed; positions and results come from the parent',
  ].filter((note) => typeof note === 'string');
}

/** The run's openings, if the auditor has what it takes to make them again. */
async function openingsAsStated(
  game: Game,
  source: Source,
  engine: OpenedEngine,
  options: AuditOptions,
): Promise<Openings | undefined> {
  const { book: stated, genfens } = source;
  if (options.book === undefined && (stated || !genfens)) return undefined;
  // More words for `genfens` are text from a stranger, so the auditor must type them.
  if (genfens && options.genfensArgs === undefined && !/ book \S+$/.test(genfens.command)) return undefined;
  const seed = genfens ? settingsIn(game, source).seed : 0;
  const book = await openingsOf(game, engine, seed, { ...options, genfens: genfens?.count });
  if (book!.digest?.sha256 === stated?.sha256) return book;
  throw new IgnError(
    'BAD_BOOK',
    `${options.book}: the data set was made with ${stated ? `the book of SHA-256 ${stated.sha256}` : 'no book'}`,
  );
}

/** The data set and its statement, or else what shows that the files are not those that the statement describes. */
async function openVerified(
  { records }: Game,
  { data, signal }: AuditOptions,
): Promise<{ dataSet: DataSet; source: Source } | string[]> {
  const dataSet = await records.open(data);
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
  const kind = records.kind(source.supplies === 'scores' ? undefined : source.evaluation);
  if (!isDeepStrictEqual({ game, columns, scoreUnit }, { ...kind, scoreUnit: source.scoreUnit ?? kind.scoreUnit }))
    faults.push('the index gives other columns or another score unit');
  if (positions === 0 || positions !== source.positions)
    faults.push(`the index has ${positions} positions, and the source ${source.positions}`);
  return faults.length > 0 ? faults : { dataSet, source };
}

/** Replays a sample of a data set with the auditor's own engine, and compares what training would read with it. */
export async function audit(game: Game, options: AuditOptions): Promise<AuditResult> {
  const { games = 60, seed = randomInt(2 ** 32), threads = defaultThreads(), onProgress } = options;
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

  const opened = await openVerified(game, options);
  if (Array.isArray(opened)) return failed(opened);
  const { dataSet, source } = opened;
  const engine = await openAsStated(game, source, options);
  const mismatch = await identityDifference(source, engine, options);
  if (mismatch) return failed([mismatch]);
  const book = await openingsAsStated(game, source, engine, options);
  if (book && book.genfens?.sha256 !== source.genfens?.sha256)
    return failed(["this engine's genfens gives other openings"]);

  const isRescored = source.supplies === 'scores';
  const replay = isRescored ? replayBatches : replayGames;
  const { count, results } = await replay(game, {
    ...options,
    dataSet,
    source,
    player: engine.player,
    // Only the first release wrote no grades.
    unforgetting: source.grades ? undefined : engine.unforgetting,
    threads,
    games,
    seed,
    book,
  });
  for await (const { game: number, positions, difference } of results) {
    result.positions += positions;
    if (difference)
      result.differences.push({ game: number, message: `${isRescored ? 'batch' : 'game'} ${number}: ${difference}` });
    onProgress?.({ task: 'replaying', done: ++result.games, total: count, unit: 'games' });
  }

  result.passed = result.differences.length === 0;
  const maxFalseShare = result.positions === source.positions ? 0 : 1 - (1 - CONFIDENCE) ** (1 / count);
  if (result.passed) result.confidence = { level: CONFIDENCE, maxFalseShare };
  return { ...result, notes: notesOn(source, engine, result.passed, !!book) };
}
