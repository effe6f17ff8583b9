// Tests a data set's statement: the engine, then the files, then the rows, and last a replay of a sample.
import { totalmem } from 'node:os';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, defaultThreads, type OptionsOf } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import { gradesOf, readManifest, type Source } from '@ign-train/provenance';
import { verifyShards, type DataSetPredicate, FalseClaim, Unproved, type Cause } from '@ign-train/provenance/internal';
import { describeOptions, type OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import { settleFor } from '../options/door.js';
import { auditOptions } from '../options/generate.js';
import type { Difference } from './compare.js';
import { faultsInIndex, findParent } from './files.js';
import { gamesOf, replay, type Replayed, type ReplayOptions, type Units } from './replay.js';
import { rescoredBatchesOf } from './rescored.js';
import { evenPlayers } from '../trial/units.js';
import { compareWithStated, isBuiltinName, memoryAsked, openAsStated, openingsAsStated } from './stated-engine.js';

export interface AuditOptions extends OptionsOf<typeof auditOptions>, TaskOptions {}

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
  /** Those of the notes that say what could not be compared. */
  unchecked?: string[];
}

/** A data set whose files are known to be as signed, and the statement to hold it to. */
export interface AuditJob
  extends Omit<AuditOptions, 'parent' | 'seed'>, Pick<ReplayOptions, 'dataSet' | 'parent' | 'rows'> {
  stated: DataSetPredicate;
  seed: number;
  /** The bytes that the engines may take. */
  memoryLimit: number;
  /** One difference is enough. */
  stopsEarly?: boolean;
}

/** What `verify` needs besides. */
export interface AuditedStatement {
  result: AuditResult;
  /** What could not be compared, and why. */
  gaps: { why: Cause; message: string }[];
  wrongEngine?: boolean;
  /** The engine gave other answers when it was asked again, so a difference shows nothing. */
  playsByChance?: boolean;
  /** The engine that replayed them, as it named itself. */
  engine?: Source['engine'];
}

const CONFIDENCE = 0.95;
const MAX_GAMES = 100_000;
const MAX_DIFFERENCES = 1000;
/** Enough to tell an engine that plays by chance from one that does not. */
const GAMES_PLAYED_TWICE = 5;
const CHANGED_EVIDENCE = ['WRONG_SUBJECT', 'BAD_MANIFEST', 'NO_MANIFEST'];

/** Half of the machine's memory, or of what a container may have. */
export const usualMemoryLimit = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2;

export function replayableSource(data: string, { sources, derivation, parents }: DataSetPredicate): Source {
  const [source] = sources;
  const isRescored = derivation?.operation === 'rescore';
  if (derivation && !isRescored && parents.length > 0)
    throw new IgnError(
      'NOT_REPLAYABLE',
      `${data}: this data set is derived from other data sets; audit those, or test all with "ign-train verify"`,
    );
  if (sources.length > 0 && sources.every(({ evidence }) => evidence === 'declared'))
    throw new Unproved('declared', `${data}: this data set was imported, and has no games to replay`);
  if (sources.length === 1 && source.generator)
    throw new Unproved(
      'declared',
      `${data}: this data set comes from an engine's own generator, whose games cannot be replayed`,
    );
  const fitsItsStep =
    sources.length === 1 &&
    parents.length === Number(isRescored) &&
    isRescored === (derivation !== undefined) &&
    (isRescored || source.evaluation !== 'solver') &&
    (source.supplies ?? 'both') === (isRescored ? 'scores' : 'both');
  if (fitsItsStep && source.engine?.name && source.settings) return source;
  throw new FalseClaim(`${data}: this data set is said to be measured, but lacks what a replay needs`);
}

const texts = (notes: unknown[]): string[] => notes.filter((note) => typeof note === 'string');

function gapsIn(
  { identity }: OpenedEngine,
  usesNet: boolean | undefined,
  found: ReplayOptions,
): AuditedStatement['gaps'] {
  const { teacher, genfens, book, supplies, evaluation } = found.source;
  const asStored = !found.book && 'the openings were taken as stored';
  const lacking = texts([
    teacher && !identity.teacher && 'the net inside the engine was not checked; give it with --net',
    genfens && asStored && `${asStored}; give what genfens was given to check them too`,
    book && !genfens && asStored && `${asStored}; give the book to check them too`,
    supplies === 'scores' &&
      !found.parent &&
      'only scores and moves were replayed; give the parent to check positions and results too',
  ]);
  // Only of a built-in engine is it known how it evaluates without a net.
  const isUnseen =
    evaluation && evaluation !== 'solver' && !teacher && !identity.evaluation && !isBuiltinName(identity.engine.name);
  const declared = texts([
    usesNet === false && 'nothing shows that the engine evaluates with the stated net',
    isUnseen && `nothing shows that the engine's evaluation is ${evaluation}`,
  ]);
  return [
    ...lacking.map((message) => ({ why: 'input' as const, message })),
    ...declared.map((message) => ({ why: 'declared' as const, message })),
  ];
}

/** What a reader should know besides the verdict. */
function notesOn(source: Source, { identity }: OpenedEngine, passed: boolean): string[] {
  const stated = describeOptions(source.engine!);
  const used = describeOptions(identity.engine);
  return texts([
    identity.engine.sha256 !== source.engine!.sha256 &&
      'this binary is not the stated one, though it gives the same name',
    used !== stated && `the engine ran with the options ${used}, not the stated ${stated}`,
    !passed && source.deterministic === false && 'the engine was not deterministic, so honest data may differ too',
    !passed &&
      source.evaluation === 'zero' &&
      'a zero net rounds differently on another kind of CPU, so honest data may differ too',
  ]);
}

/** An engine that ignores its limit replays perfectly. The margin is wide, as a few games are not the whole run. */
function limitDifference(source: Source, replayed: Replayed[]): Difference[] {
  const total = (count: 'searches' | 'strayed'): number => replayed.reduce((sum, each) => sum + each[count], 0);
  if (gradesOf(source).limit !== 'measured' || total('strayed') <= total('searches') / 2) return [];
  return [
    {
      message: `the statement says that the limit was measured, but ${total('strayed')} of ${total('searches')} searches did not keep to it`,
    },
  ];
}

async function playsByChance(units: Units, replayed: Replayed[], options: ReplayOptions): Promise<boolean> {
  const first = new Map(
    replayed
      .filter(({ difference }) => difference)
      .slice(0, GAMES_PLAYED_TWICE)
      .map(({ game, answers }) => [game, answers]),
  );
  for await (const { game, answers } of replay(units, [...first.keys()], options))
    if (answers !== first.get(game)) return true;
  return false;
}

function failure(seed: number, differences: Difference[]): AuditResult {
  const listed = differences.slice(0, MAX_DIFFERENCES);
  return { passed: false, seed, games: 0, positions: 0, differences: listed, confidence: null, notes: [] };
}

async function replayAll(units: Units, found: ReplayOptions, stopsEarly?: boolean): Promise<Replayed[]> {
  const numbers = [...units.drawn, ...units.extra];
  const replayed: Replayed[] = [];
  for await (const each of replay(units, numbers, found)) {
    replayed.push(each);
    found.onProgress?.({ task: 'replaying', done: replayed.length, total: numbers.length, unit: 'games' });
    if (each.difference && stopsEarly) break;
  }
  return replayed;
}

/** Audits a data set against a statement that the caller has, whatever manifest lies in its folder. */
export async function auditStatement(game: Game, job: AuditJob): Promise<AuditedStatement> {
  const { data, dataSet, stated, games = 60, seed } = job;
  if (!(games >= 1 && games <= MAX_GAMES)) throw new IgnError('BAD_SETTING', `games must be from 1 to ${MAX_GAMES}`);
  const source = replayableSource(data, stated);
  const isRescored = source.supplies === 'scores';
  const named = ({ game, message }: Difference): Difference =>
    game === undefined ? { message } : { game, message: `${isRescored ? 'batch' : 'game'} ${game}: ${message}` };
  const failed = (differences: Difference[]): AuditedStatement => ({ result: failure(seed, differences), gaps: [] });

  const engine = await openAsStated(game, source, job);
  const { mismatch, wrongEngine, usesNet } = await compareWithStated(source, engine, job);
  if (mismatch) return { ...failed([{ message: mismatch }]), wrongEngine };
  const faults = faultsInIndex(game, dataSet, stated);
  if (faults.length > 0) return failed(faults.map((message) => ({ message })));
  const book = await openingsAsStated(game, source, engine, job);
  if (book && book.genfens?.sha256 !== source.genfens?.sha256)
    return failed([{ message: "this engine's genfens gives other openings" }]);

  const enginesThatFit = Math.floor(job.memoryLimit / (2 * memoryAsked(engine.identity.engine.options)));
  const threads = Math.max(1, Math.min(job.threads ?? defaultThreads(), enginesThatFit));
  const player = evenPlayers(engine, { scoreUnit: Number(source.scoreUnit), phaseUnits: source.phaseUnits });
  const found = { ...job, source, player, threads, games, book };
  const units = await (isRescored ? rescoredBatchesOf : gamesOf)(game, found);
  if (units.differences.length > 0) return failed(units.differences.map(named));

  // An engine that is said to play by chance is asked again, and that takes more than one difference.
  const admitsChance = source.deterministic === false;
  const replayed = await replayAll(units, found, job.stopsEarly && !admitsChance);
  const differing = replayed.flatMap(({ game, difference: message }) => (message ? named({ game, message }) : []));
  const differences = [...differing.sort((a, b) => a.game! - b.game!), ...limitDifference(source, replayed)];
  const counted = replayed.slice(0, units.drawn.length);
  const passed = differences.length === 0;
  const positions = counted.reduce((sum, each) => sum + each.positions, 0);
  const maxFalseShare = positions === source.positions ? 0 : 1 - (1 - CONFIDENCE) ** (1 / counted.length);
  const gaps = gapsIn(engine, usesNet, found);
  const unchecked = gaps.map(({ message }) => message);
  const confidence = passed ? { level: CONFIDENCE, maxFalseShare } : null;
  const notes = [...notesOn(source, engine, passed), ...unchecked];
  return {
    result: { passed, seed, games: counted.length, positions, differences, confidence, notes, unchecked },
    gaps,
    engine: engine.identity.engine,
    playsByChance: admitsChance && (await playsByChance(units, replayed, found)),
  };
}

/** The statement of a data set, or else what is wrong with its manifest or its files. */
async function statementOf(dataSet: DataSet, task: TaskOptions): Promise<DataSetPredicate | string[]> {
  const manifest = await readManifest(dataSet.folder).catch((thrown) => {
    const error = toIgnError(thrown);
    return CHANGED_EVIDENCE.includes(error.code) ? error.message : Promise.reject(error);
  });
  if (typeof manifest === 'string') return [manifest];
  if (manifest.head.kind !== 'data-set') return ['the manifest is not that of a data set'];
  const { predicate } = manifest.head;
  replayableSource(dataSet.folder, predicate);
  const { faults } = await verifyShards(dataSet.folder, { ...predicate, sha256: dataSet.sha256 }, task);
  return faults.length > 0 ? faults : predicate;
}

/** Replays a sample of a data set with the auditor's own engine, and compares what training would read with it. */
export async function audit(game: Game, given: AuditOptions): Promise<AuditResult> {
  const options = await settleFor(game, auditOptions, given);
  const { data, seed, signal } = options;
  const dataSet = await game.records.open(data);
  const stated = await statementOf(dataSet, { signal });
  if (Array.isArray(stated))
    return failure(
      seed,
      stated.map((message) => ({ message })),
    );
  const [link] = stated.parents;
  const parent = link && (await findParent(game, data, link, options.parent));
  const job = { ...options, dataSet, stated, parent, seed, memoryLimit: usualMemoryLimit() };
  return (await auditStatement(game, job)).result;
}
