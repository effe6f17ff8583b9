// Sets the auditor's engine up as a statement says, and tells whether it is the stated one.
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions } from '@ign-train/base/internal';
import { gradesOf, type Source } from '@ign-train/provenance';
import { FalseClaim, Unproved } from '@ign-train/provenance/internal';
import { BUILTIN, NET_OPTION, type EngineChoice, type OpenedEngine, type OptionValue } from '../engine.js';
import type { Game } from '../game.js';
import { openingsOf, type OpeningsChoice } from '../generate/openings.js';
import type { Openings } from '../rules.js';
import { teacherAfter, UNIT_TOLERANCE } from '../trial/trial.js';
import { settingsIn } from './replay.js';

export interface StatedChoice extends EngineChoice, TaskOptions {
  data: string;
  /** The bytes that the engines may take. */
  memoryLimit: number;
}

/** The auditor's engine is not the stated one, or does not start. That says nothing about the data. */
export class WrongEngine extends Unproved {
  constructor(message: string) {
    super('input', message, 'ENGINE_NOT_STARTED');
  }
}

const MEGABYTES_OPTION = /hash|cache|memory/i;
const PLAIN_TYPES = ['spin', 'check', 'combo'];

/** `Igel 2.6.0 64 BMI2` and `Igel 2.6.0 64 POPCNT` are builds of one release. */
const releaseOf = (name = ''): string => (/^.*?[ _-]v?\d\S*/i.exec(name)?.[0] ?? name).toLowerCase();

/** Of any release. */
export const isBuiltinName = (name: string): boolean => name.startsWith('ign-');

/** The bytes that the options ask of one engine. */
export function memoryAsked(options: Record<string, OptionValue> = {}): number {
  const sizes = Object.entries(options).filter(([name]) => MEGABYTES_OPTION.test(name));
  return 2 ** 20 * sizes.reduce((sum, [, value]) => sum + Math.max(0, Number(value) || 0), 0);
}

/** Why an option of a stranger's must not reach the engine, unless the auditor types its value. */
function dangerOf(name: string, value: OptionValue, type: string, memoryLimit: number): string | undefined {
  // What a choice offers is not known here, so it must be plain words.
  if (!PLAIN_TYPES.includes(type) || !/^[\w +-]*$/.test(String(value)))
    return 'which could make it read or write any file';
  if (memoryAsked({ [name]: value }) > memoryLimit) return 'which is more memory than it may take';
  return /^threads$/i.test(name) && Number(value) > 1 ? 'and no replay on several threads can match' : undefined;
}

function statedOptions({ engine }: Source, bare: OpenedEngine, choice: StatedChoice): Record<string, OptionValue> {
  const own = Object.keys(choice.options ?? {}).map((name) => name.toLowerCase());
  const stated = Object.entries(engine!.options ?? {}).filter(
    ([name]) => !NET_OPTION.test(name) && !own.includes(name.toLowerCase()),
  );
  for (const [name, value] of stated) {
    // A built-in engine has only numbers, and refuses a name that it does not know.
    const type = bare.optionTypes ? bare.optionTypes[name.toLowerCase()] : 'spin';
    if (type === undefined) throw new FalseClaim(`${choice.data}: ${bare.identity.engine.name} has no option ${name}`);
    const danger = dangerOf(name, value, type, choice.memoryLimit);
    if (!danger) continue;
    const cause = `the engine had ${name} set to ${JSON.stringify(value)}, ${danger}`;
    throw new Unproved('input', `${choice.data}: ${cause}; give your own value with --option`, 'OPTION_NEEDED');
  }
  return Object.fromEntries(stated);
}

export async function openAsStated(game: Game, source: Source, given: StatedChoice): Promise<OpenedEngine> {
  const { engine, teacher } = source;
  const choice = { ...given, arch: given.arch ?? (teacher?.description as StatedChoice['arch']) };
  const bare = await game.openEngine(choice, choice).catch((thrown) => {
    // A program has been sent nothing of the author's yet. A built-in engine has read the author's net.
    if (choice.engine === BUILTIN || choice.signal?.aborted) throw thrown;
    const { message, code } = toIgnError(thrown);
    throw Object.assign(new WrongEngine(message), { code });
  });
  if (releaseOf(bare.identity.engine.name) !== releaseOf(engine!.name)) return bare;
  const wasGiven =
    teacher?.evidence === 'file' || Object.keys(engine!.options ?? {}).some((name) => NET_OPTION.test(name));
  if (teacher && wasGiven && !bare.identity.teacher) {
    const cause = `the engine used the net ${teacher.name ?? ''} (SHA-256 ${teacher.sha256})`;
    throw new Unproved('input', `${choice.data}: ${cause}; give it with --net`, 'NET_NEEDED');
  }
  return game.openEngine({ ...choice, options: { ...statedOptions(source, bare, choice), ...choice.options } }, choice);
}

export interface Comparison {
  /** How the auditor's engine differs from the stated one. Even a replay that matched would not bear the statement out. */
  mismatch?: string;
  /** The auditor may simply have given another engine than the author ran. */
  wrongEngine?: boolean;
  /** The engine was seen to evaluate with the stated net. */
  usesNet?: boolean;
}

export async function compareWithStated(
  source: Source,
  { identity, tryNet }: OpenedEngine,
  choice: StatedChoice,
): Promise<Comparison> {
  const { engine, teacher, scoreUnit, evaluation } = source;
  const isSameBinary = !!engine!.sha256 && identity.engine.sha256 === engine!.sha256;
  if (releaseOf(identity.engine.name) !== releaseOf(engine!.name))
    return {
      mismatch: `the statement names ${engine!.name}, but this engine is ${identity.engine.name}`,
      wrongEngine: !isSameBinary,
    };
  const own = identity.teacher;
  // A net only helps a solver to order its moves.
  if (!teacher && evaluation === 'solver') return {};
  if (own && (teacher || own.evidence === 'file') && own.sha256 !== teacher?.sha256) {
    const stated = teacher ? `the net ${teacher.sha256}` : 'no net';
    return { mismatch: `the statement names ${stated}, but this one is ${own.sha256}` };
  }
  if (evaluation && identity.evaluation && evaluation !== identity.evaluation)
    return { mismatch: `the statement gives the evaluation as ${evaluation}, but it is ${identity.evaluation}` };
  if (!own || !teacher) return {};

  const { verdict, doubt, scoreUnit: found, phaseUnits = [] } = await tryNet!(choice);
  const usesNet = verdict === 'confirmed';
  if (gradesOf(source).net === 'declared') return { usesNet };
  if (teacherAfter(own, verdict).evidence === 'declared') {
    const mismatch = `the statement says that the net was measured, but this engine neither loads nor holds it: ${doubt}`;
    return { mismatch, wrongEngine: !isSameBinary && teacher.evidence !== 'file' };
  }
  const ratio = found && source.grades?.scoreUnit === 'measured' ? Number(scoreUnit) / found : 1;
  const isNear = (one: number): boolean => Math.max(one, 1 / one) <= UNIT_TOLERANCE;
  if (found && source.phaseUnits?.some((unit, phase) => !isNear(unit / (phaseUnits[phase] ?? found))))
    return {
      mismatch: `the statement gives the units by phase as ${source.phaseUnits}, but they are ${phaseUnits.join() || found}`,
    };
  if (isNear(ratio)) return { usesNet };
  return { mismatch: `the statement says that the score unit ${scoreUnit} was measured, but it is ${found}` };
}

/** The run's openings, if the auditor has what it takes to make them again. */
export async function openingsAsStated(
  game: Game,
  source: Source,
  engine: OpenedEngine,
  options: OpeningsChoice & TaskOptions,
): Promise<Openings | undefined> {
  const { book: stated, genfens } = source;
  if (options.book === undefined && (stated || !genfens)) return undefined;
  // More words for `genfens` are text from a stranger, so the auditor must type them.
  if (genfens && options.genfensArgs === undefined && !/ book \S+$/.test(genfens.command)) return undefined;
  const seed = genfens ? settingsIn(game, source).seed : 0;
  const book = await openingsOf(game, engine, seed, { ...options, statedGenfens: genfens });
  if (book!.digest?.sha256 === stated?.sha256) return book;
  throw new IgnError(
    'BAD_BOOK',
    `${options.book}: the data set was made with ${stated ? `the book of SHA-256 ${stated.sha256}` : 'no book'}`,
  );
}
