// Tests a data set's statement: the engine, then the files, then the rows, and last a replay of a sample.
import { IgnError, toIgnError, type TaskOptions } from '@ign-train/base';
import { defaultThreads, type OptionsOf } from '@ign-train/base/internal';
import { gradesOf, readManifest, type DataSetPredicate, type Source } from '@ign-train/provenance';
import { settleFor } from '../options/door.js';
import { auditOptions } from '../options/generate.js';
import { describeOptions, type OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import type { Difference } from './compare.js';
import { faultsInFiles, findParent } from './files.js';
import { gamesOf, replay, type Replayed, type ReplayOptions, type Units } from './replay.js';
import { rescoredBatchesOf } from './rescored.js';
import { mismatchOf, openAsStated, openingsAsStated } from './stated-engine.js';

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

/** What `verify` needs besides. */
export interface AuditedStatement extends AuditResult {
  wrongEngine?: boolean;
  /** The engine gave other answers when it was asked again, so a difference shows nothing. */
  playsByChance?: boolean;
  /** The time ran out before these were replayed. */
  gamesLeft?: number;
}

const CONFIDENCE = 0.95;
const MAX_GAMES = 100_000;
const MAX_DIFFERENCES = 1000;
/** Enough to tell an engine that plays by chance from one that does not. */
const GAMES_PLAYED_TWICE = 5;
const CHANGED_EVIDENCE = ['WRONG_SUBJECT', 'BAD_MANIFEST', 'NO_MANIFEST'];

function replayableSource(data: string, { sources, derivation, parents }: DataSetPredicate): Source {
  const [source] = sources;
  const refuse = (cause: string): never => {
    throw new IgnError('NOT_REPLAYABLE', `${data}: this data set ${cause}`);
  };
  const isRescored = derivation?.operation === 'rescore';
  if (derivation && !isRescored)
    refuse('is derived from other data sets; audit those, or test all with "ign-train verify"');
  if (source?.evidence !== 'measured') refuse('was imported, and has no games to replay');
  if (source.generator) refuse("comes from an engine's own generator, whose games cannot be replayed");
  const fitsItsStep =
    sources.length === 1 && parents.length === Number(isRescored) && isRescored === (source.supplies === 'scores');
  return fitsItsStep && source.engine?.name && source.settings
    ? source
    : refuse('is said to be measured, but lacks what a replay needs');
}

const texts = (notes: unknown[]): string[] => notes.filter((note) => typeof note === 'string');

function uncheckedIn(
  { teacher, genfens, book, supplies }: Source,
  { identity }: OpenedEngine,
  found: ReplayOptions,
): string[] {
  const asStored = !found.book && 'the openings were taken as stored';
  return texts([
    teacher && !identity.teacher && 'the net inside the engine was not checked; give it with --net',
    genfens && asStored && `${asStored}; give what genfens was given to check them too`,
    book && !genfens && asStored && `${asStored}; give the book to check them too`,
    supplies === 'scores' &&
      !found.parent &&
      'only scores and moves were replayed; give the parent to check positions and results too',
  ]);
}

/** What a reader should know besides the verdict. */
function notesOn(source: Source, { identity }: OpenedEngine, passed: boolean): string[] {
  const [stated, used] = [source.engine!, identity.engine].map(describeOptions);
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

/** The chance that an audit which passed would have found a difference, had this share of the positions been false. */
export function chanceOfCatching({ games, confidence }: AuditResult, share: number): number {
  return confidence?.maxFalseShare === 0 ? 1 : 1 - (1 - share) ** games;
}

const failure = (seed: number, differences: Difference[]): AuditResult => ({
  ...{ passed: false, seed, games: 0, positions: 0, confidence: null, notes: [] },
  differences: differences.slice(0, MAX_DIFFERENCES),
});

/** Audits the folder against a statement that the caller has. Once `isTimeUp`, an abort ends the replay with what it has. */
export async function auditStatement(
  game: Game,
  stated: DataSetPredicate,
  options: AuditOptions & { seed: number; isTimeUp?(): boolean },
): Promise<AuditedStatement> {
  const { data, games = 60, seed, threads = defaultThreads(), onProgress } = options;
  if (!(games >= 1 && games <= MAX_GAMES)) throw new IgnError('BAD_SETTING', `games must be from 1 to ${MAX_GAMES}`);
  const dataSet = await game.records.open(data);
  const source = replayableSource(data, stated);
  const isRescored = source.supplies === 'scores';
  const named = ({ game, message }: Difference): Difference =>
    game === undefined ? { message } : { game, message: `${isRescored ? 'batch' : 'game'} ${game}: ${message}` };

  const engine = await openAsStated(game, source, options);
  const mismatch = await mismatchOf(source, engine, options);
  if (mismatch) return { ...failure(seed, [{ message: mismatch.message }]), wrongEngine: mismatch.wrongEngine };
  const faults = await faultsInFiles(game, dataSet, stated, options);
  if (faults.length > 0)
    return failure(
      seed,
      faults.map((message) => ({ message })),
    );
  const book = await openingsAsStated(game, source, engine, options);
  if (book && book.genfens?.sha256 !== source.genfens?.sha256)
    return failure(seed, [{ message: "this engine's genfens gives other openings" }]);

  const parent = isRescored ? await findParent(game, data, stated.parents[0], options.parent) : undefined;
  // Only the first release wrote no grades.
  const unforgetting = source.grades ? undefined : engine.unforgetting;
  const found = {
    ...options,
    dataSet,
    source,
    parent,
    player: engine.player,
    unforgetting,
    threads,
    games,
    seed,
    book,
  };
  const units = await (isRescored ? rescoredBatchesOf : gamesOf)(game, found);
  if (units.differences.length > 0) return failure(seed, units.differences.map(named));

  const [replayed, numbers]: [Replayed[], number[]] = [[], [...units.drawn, ...units.extra]];
  try {
    for await (const each of replay(units, numbers, found)) {
      replayed.push(each);
      onProgress?.({ task: 'replaying', done: replayed.length, total: numbers.length, unit: 'games' });
    }
  } catch (error) {
    if (!options.isTimeUp?.()) throw error;
  }

  const differing = replayed.flatMap(({ game, difference: message }) => (message ? named({ game, message }) : []));
  const differences = [...differing.sort((a, b) => a.game! - b.game!), ...limitDifference(source, replayed)];
  const counted = replayed.slice(0, units.drawn.length);
  const [passed, positions] = [differences.length === 0, counted.reduce((sum, each) => sum + each.positions, 0)];
  const maxFalseShare = positions === source.positions ? 0 : 1 - (1 - CONFIDENCE) ** (1 / counted.length);
  const unchecked = uncheckedIn(source, engine, found);
  return {
    ...{ passed, seed, games: counted.length, positions, differences },
    confidence: passed ? { level: CONFIDENCE, maxFalseShare } : null,
    notes: [...notesOn(source, engine, passed), ...unchecked],
    unchecked,
    ...(replayed.length < numbers.length && { gamesLeft: numbers.length - replayed.length }),
    // Saying that the engine plays by chance must not be a way out, so that is tested too.
    ...(source.deterministic === false && (await playsByChance(units, replayed, found)) && { playsByChance: true }),
  };
}

/** Replays a sample of a data set with the auditor's own engine, and compares what training would read with it. */
export async function audit(game: Game, given: AuditOptions): Promise<AuditResult> {
  const options = await settleFor(game, auditOptions, given);
  const { data, seed } = options;
  await game.records.open(data);
  const manifest = await readManifest(data).catch((thrown) => {
    const error = toIgnError(thrown);
    return CHANGED_EVIDENCE.includes(error.code) ? error.message : Promise.reject(error);
  });
  if (typeof manifest === 'string') return failure(seed, [{ message: manifest }]);
  if (manifest.head.kind !== 'data-set') return failure(seed, [{ message: 'the manifest is not that of a data set' }]);
  const result = await auditStatement(game, manifest.head.predicate, { ...options, seed });
  for (const name of ['wrongEngine', 'playsByChance'] as const) delete result[name];
  return result;
}
