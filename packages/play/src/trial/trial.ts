// Giving an engine a net or a limit does not show that it uses them. A trial finds out, and grades each fact.
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { DataSetKind } from '@ign-train/core/internal';
import type { Artifact, Source } from '@ign-train/provenance';
import type { Evidence, Teacher } from '@ign-train/provenance/internal';
import type { FoundUnit, Identity, NetTrial, OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import type { FixedLimit } from '../player.js';
import { requireSoundScores, type EngineGateOptions } from './engine-gate.js';
import { strayedTooOften } from './limits.js';
import { probePlayer, requireUnclamped, type Probe } from './probe.js';
import { unitWithoutNet } from './units.js';

export interface Findings extends Partial<FoundUnit> {
  deterministic: boolean;
  limit: Evidence;
  /** Only where there is a teacher. */
  net?: NetTrial['verdict'];
  /** Only where there is none: its scores are known to be in the units of a net that was not named. */
  isInNetUnits?: boolean;
}

/** An engine whose scores become labels. */
export interface Labeller {
  identity: Pick<Source, 'engine' | 'evaluation' | 'teacher'>;
  /** Its net, with that net's lineage. */
  teachers: Artifact[];
  /** Tries it before a new run. */
  trial(): Promise<Findings>;
}

export interface TrialOptions extends EngineGateOptions {
  /** Go on although the engine's scores stop at a ceiling. */
  allowClamped?: boolean;
  /** What the engine prints for a pawn of the labels. Found from its net's values unless given. */
  scoreUnit?: number;
}

/** The unit varies with the material, so a person's figure may be this far from ours and still be right. */
export const UNIT_TOLERANCE = 1.25;

/** Probes an engine, and adds the likely cause when it crashes for want of a net. */
async function probe(game: Game, engine: OpenedEngine, limit: FixedLimit, task: TaskOptions): Promise<Probe> {
  try {
    return await probePlayer(game, engine.player, limit, { ...task, confirmsLimit: true });
  } catch (error) {
    const lacksNet = engine.optionTypes?.evalfile && !engine.identity.teacher;
    if (!(error instanceof IgnError && error.code === 'ENGINE_CRASHED' && lacksNet)) throw error;
    const message = `${error.message}\nIt has an EvalFile option and was given no net; it may need one`;
    throw new IgnError(error.code, message, { kind: 'failure', cause: error });
  }
}

const netNotLoaded = (doubt: string): IgnError =>
  new IgnError('NET_NOT_LOADED', `${doubt}; rebuild it, or see what "net check" says`);

/** An engine as the source of labels. Its trial refuses clamped scores, and warns of whatever else is amiss. */
export function labellerOf(game: Game, engine: OpenedEngine, limit: FixedLimit, options: TrialOptions): Labeller {
  const { identity, teachers } = engine;
  const { allowClamped, scoreUnit: given, signal, onWarning } = options;
  const { name, options: engineOptions = {} } = identity.engine;

  async function trial(): Promise<Findings> {
    const found = await probe(game, engine, limit, { signal, onWarning });
    if (!allowClamped && !engine.neverClamps) requireUnclamped(found, name);
    if (found.doubt) onWarning?.(`${found.doubt}; the limit is recorded as declared`);

    const {
      verdict: net,
      doubt,
      holdsAnother,
      ...ofNet
    }: Partial<NetTrial> = (await engine.tryNet?.({ signal })) ?? {};
    if (holdsAnother) throw netNotLoaded(doubt!);
    const isUnitOpen = given === undefined && ofNet.scoreUnit === undefined && net !== 'confirmed';
    const { scoreUnit, phaseUnits } = isUnitOpen ? await unitWithoutNet(engine, { signal }) : ofNet;
    const isInNetUnits = scoreUnit !== undefined || engine.printsOwnUnits;
    requireSoundScores(game, identity, found.scores, { ...options, isInNetUnits });
    if (doubt) onWarning?.(`${doubt}; the net is recorded as declared`);
    if (given && scoreUnit && Math.max(given / scoreUnit, scoreUnit / given) > UNIT_TOLERANCE) {
      onWarning?.(`the score unit is given as ${given}, but ${name} prints ${scoreUnit} for 100 of its net's units`);
    }

    const hasThreads = Object.entries(engineOptions).some(
      ([key, value]) => /^threads$/i.test(key) && Number(value) > 1,
    );
    const deterministic = found.deterministic && !hasThreads;
    if (!deterministic) onWarning?.(`${name} is not deterministic as it is set up, so nobody can audit this data`);
    return {
      deterministic,
      limit: found.doubt ? 'declared' : 'measured',
      net,
      scoreUnit,
      ...(isInNetUnits && !identity.teacher && { isInNetUnits }),
      ...(!given && phaseUnits && { phaseUnits }),
    };
  }
  return { identity, teachers, trial };
}

export function teacherAfter(teacher: Teacher, verdict?: NetTrial['verdict']): Teacher {
  if (verdict === 'refuted') return { ...teacher, evidence: 'declared' };
  return verdict === 'confirmed' && teacher.evidence === 'declared' ? { ...teacher, evidence: 'values' } : teacher;
}

/** The kind of a data set with these labels. A unit that was found brings them to the scale of the teacher's net. */
export function labelledKind(
  usual: DataSetKind,
  { scoreUnit: found, phaseUnits }: Findings,
  given?: number,
): DataSetKind {
  if (given !== undefined || found === undefined || (found === usual.scoreUnit && !phaseUnits)) {
    return { ...usual, scoreUnit: given ?? usual.scoreUnit };
  }
  return { ...usual, scoreUnit: found, printedUnit: usual.scoreUnit, phaseUnits };
}

export interface SearchCounts {
  searches: number;
  /** Those that did not keep to the limit. */
  strayed: number;
}

export type Confirmed = Pick<Source, 'teacher' | 'deterministic' | 'phaseUnits'> &
  Required<Pick<Source, 'grades'>> & { scoreUnit: number };

/** What a statement may say of an engine after its trial and its searches. */
export function confirmedFacts(
  { teacher }: Labeller['identity'],
  findings: Findings,
  { searches, strayed }: SearchCounts,
  scoreUnit: number,
): Confirmed {
  const grade = (isConfirmed: boolean): Evidence => (isConfirmed ? 'measured' : 'declared');
  return {
    teacher: teacher && teacherAfter(teacher, findings.net),
    scoreUnit,
    phaseUnits: findings.phaseUnits,
    deterministic: findings.deterministic,
    grades: {
      engine: 'measured',
      ...(teacher && { net: grade(findings.net === 'confirmed') }),
      limit: grade(findings.limit === 'measured' && !strayedTooOften(strayed, searches)),
      scoreUnit: grade(scoreUnit === findings.scoreUnit),
    },
  };
}

/** Tells of an engine that passed its trial and then strayed. */
export function warnOfStraying({ limit }: Findings, { searches, strayed }: SearchCounts, task: TaskOptions): void {
  if (limit === 'declared' || !strayedTooOften(strayed, searches)) return;
  task.onWarning?.(`${strayed} of ${searches} searches did not keep to the limit, so it is recorded as declared`);
}

/** Fails if an engine that is to be rated seems not to use its net. Gives its identity as far as that is confirmed. */
export async function requireNetInUse({ identity, tryNet }: OpenedEngine, { signal }: TaskOptions): Promise<Identity> {
  const trial = await tryNet?.({ signal });
  if (trial?.verdict === 'refuted') throw netNotLoaded(trial.doubt!);
  return identity.teacher ? { ...identity, teacher: teacherAfter(identity.teacher, trial?.verdict) } : identity;
}
