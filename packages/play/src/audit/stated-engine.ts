// Sets the auditor's engine up as a statement says, and tells whether it is the stated one.
import { IgnError, type TaskOptions } from '@ign-train/base';
import { gradesOf, type Source } from '@ign-train/provenance';
import { NET_OPTION, type EngineChoice, type OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import { openingsOf, type OpeningsChoice } from '../generate/openings.js';
import type { Openings } from '../rules.js';
import { teacherAfter, UNIT_TOLERANCE } from '../trial/trial.js';
import { settingsIn } from './replay.js';

type Choice = EngineChoice & TaskOptions & { data: string };

/** `Igel 2.6.0 64 BMI2` and `Igel 2.6.0 64 POPCNT` are builds of one release. */
const releaseOf = (name = ''): string => (/^.*?\d\S*/.exec(name)?.[0] ?? name).toLowerCase();

export async function openAsStated(game: Game, { engine, teacher }: Source, options: Choice): Promise<OpenedEngine> {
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

export interface Mismatch {
  message: string;
  /** The auditor may simply have given another engine than the author ran. */
  wrongEngine: boolean;
}

/** How the auditor's engine differs from the stated one. Even a replay that matched would not bear the statement out. */
export async function mismatchOf(
  source: Source,
  { identity, tryNet }: OpenedEngine,
  task: TaskOptions,
): Promise<Mismatch | undefined> {
  const { engine, teacher, scoreUnit } = source;
  const isSameBinary = !!engine!.sha256 && identity.engine.sha256 === engine!.sha256;
  if (releaseOf(identity.engine.name) !== releaseOf(engine!.name))
    return {
      message: `the statement names ${engine!.name}, but this engine is ${identity.engine.name}`,
      wrongEngine: !isSameBinary,
    };
  const own = identity.teacher;
  // A net only helps a solver to order its moves.
  if (!own || (!teacher && source.evaluation === 'solver')) return undefined;
  if (!teacher && own.evidence !== 'file') return undefined;
  if (own.sha256 !== teacher?.sha256) {
    const stated = teacher ? `the net ${teacher.sha256}` : 'no net';
    return { message: `the statement names ${stated}, but this one is ${own.sha256}`, wrongEngine: false };
  }
  if (gradesOf(source).net === 'declared') return undefined;
  const { verdict, doubt, scoreUnit: found } = await tryNet!(task);
  if (teacherAfter(own, verdict).evidence === 'declared') {
    const message = `the statement says that the net was measured, but this engine neither loads nor holds it: ${doubt}`;
    return { message, wrongEngine: !isSameBinary && teacher!.evidence !== 'file' };
  }
  const ratio = found && source.grades?.scoreUnit === 'measured' ? Number(scoreUnit) / found : 1;
  if (Math.max(ratio, 1 / ratio) <= UNIT_TOLERANCE) return undefined;
  return {
    message: `the statement says that the score unit ${scoreUnit} was measured, but it is ${found}`,
    wrongEngine: false,
  };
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
  const book = await openingsOf(game, engine, seed, { ...options, genfens: genfens?.count });
  if (book!.digest?.sha256 === stated?.sha256) return book;
  throw new IgnError(
    'BAD_BOOK',
    `${options.book}: the data set was made with ${stated ? `the book of SHA-256 ${stated.sha256}` : 'no book'}`,
  );
}
