// Generated and rescored data follows from the engine and its settings, so a sample of it is played again.
import { basename, relative } from 'node:path';
import {
  auditStatement,
  BUILTIN,
  isBuiltinName,
  replayableSource,
  usualMemoryLimit,
  WrongEngine,
} from '@ign-train/play/internal';
import type { AuditedStatement, AuditJob } from '@ign-train/play/internal';
import type { Source } from '@ign-train/provenance';
import {
  type Statement,
  dataSetsOf,
  FalseClaim,
  fileLabel,
  objectionsTo,
  Unproved,
} from '@ign-train/provenance/internal';
import { gameNamed } from '../games.js';
import type { Brief, Case } from './case.js';
import { isDerived } from './derivations.js';
import type { Check, Gap, Held } from './findings.js';
import { gapsOfNet } from './known-nets.js';

type Engine = Pick<Brief['engines'][number], 'path'> & { sha256?: string };

/** The stated binary first, if it is there. */
function enginesFor({ engine: stated }: Source, { engines }: Brief): Engine[] {
  const isStated = ({ sha256 }: Engine): number => Number(sha256 === stated!.sha256);
  const builtin = isBuiltinName(stated!.name!) ? [{ path: BUILTIN }] : [];
  return [...engines.toSorted((a, b) => isStated(b) - isStated(a)), ...builtin];
}

/** The engine runs in an empty folder, so words that hold no path can name no file. */
function genfensArgsOf({ genfens }: Source, brief: Brief): string | undefined {
  const [, words] = /^genfens \d+ seed \d+ book \S+ ?([\w=,.+ -]*)$/.exec(genfens?.command ?? '') ?? [];
  return words === undefined || words.includes('..') ? brief.genfensArgs : words;
}

/** A file that an option names is the author's own, even when the verifier types its path. */
function gapsOfOptions({ engine }: Source, { policy }: Brief): Gap[] {
  const listed = [...policy.knownNets, ...(policy.allowedBooks ?? [])];
  return Object.entries(engine!.options ?? {}).flatMap(([name, value]) => {
    const [, digest] = / sha256:([\da-f]{64})$/.exec(String(value)) ?? [];
    const reason = `the engine's option ${name} names a file that is in neither knownNets nor allowedBooks`;
    return digest && !listed.includes(digest) ? [{ why: 'declared' as const, reason }] : [];
  });
}

/** The policy judged the engine that the statement names. The games are now known to be those of this one. */
function gapsOfEngine({ predicate }: Statement<'data-set'>, { engine }: AuditedStatement, { policy }: Brief): Gap[] {
  const [source] = predicate.sources;
  const replayed = { ...source, engine: { ...source.engine, name: engine!.name, sha256: engine!.sha256 } };
  const { broken, doubted } = objectionsTo(replayed, predicate.game, { ...policy, requireKnownBinary: false });
  const about = (objection: string): string =>
    `by the engine that replayed it, it ${objection}; if that is a build of the stated one, list it in knownBinaries`;
  if (broken.length > 0) throw new FalseClaim(about(broken[0]));
  return policy.requireMeasured ? doubted.map((objection) => ({ why: 'input', reason: about(objection) })) : [];
}

async function jobFor(statement: Statement<'data-set'>, found: Case): Promise<Omit<AuditJob, 'engine'>> {
  const { sources, parents } = statement.predicate;
  const [source] = sources;
  const { teacher, book, engine } = source;
  const { games, seed, threads, timeout, options = {}, memoryLimit = usualMemoryLimit() } = found.brief;
  const dataSet = await found.dataSet(statement);
  const net = teacher && (await found.file(teacher));
  if (teacher?.evidence === 'file' && !net)
    throw new Unproved('input', `its teacher net ${fileLabel(teacher)} is not among the data given`);
  // A book's name tells its format.
  const openings = book && (await found.file(book, book.name));
  const parent = parents.map((link) => found.statementOf(link)).find((one) => found.has(one));
  const stated = Object.keys(engine!.options ?? {}).map((name) => name.toLowerCase());
  return {
    ...found.task,
    data: dataSet.folder,
    dataSet,
    stated: statement.predicate,
    parent: parent && (await found.dataSet(parent)),
    rows: found.known.rows.get(statement.id),
    net,
    // An engine's genfens reads a path only as far as a space, and the temporary folder's may have one.
    book: openings && relative('.', openings),
    genfensArgs: genfensArgsOf(source, found.brief),
    options: Object.fromEntries(Object.entries(options).filter(([name]) => stated.includes(name.toLowerCase()))),
    games,
    seed,
    threads,
    timeout,
    memoryLimit,
    stopsEarly: true,
  };
}

function conclude(statement: Statement<'data-set'>, audited: AuditedStatement, engine: Engine, found: Case): Held {
  const { games, positions, differences, unchecked = [], notes } = audited.result;
  const [source] = statement.predicate.sources;
  const { brief, known } = found;
  if (audited.playsByChance)
    throw new Unproved('declared', 'its engine does not play the same games twice, as the statement admits');
  const remarks = notes.filter((note) => !unchecked.includes(note));
  if (differences.length > 0) throw new FalseClaim([differences[0].message, ...remarks].join('; '));
  if (positions < source.positions) known.sampled.add(statement.id);
  const gaps = [
    ...audited.gaps.map(({ why, message }) => ({ why, reason: message.replace('with --net', 'with --data') })),
    ...gapsOfNet(source.teacher, brief.policy),
    ...gapsOfOptions(source, brief),
    ...gapsOfEngine(statement, audited, brief),
  ];
  const by = engine.sha256 ? `${basename(engine.path)} (SHA-256 ${engine.sha256})` : 'the built-in engine';
  return { detail: [`${games} games (${positions} positions) match, replayed by ${by}`, ...remarks].join('; '), gaps };
}

export const gamesAreReplayed: Check<Statement<'data-set'>> = {
  name: 'games',
  subjects: (manifest) =>
    dataSetsOf(manifest)
      .map(({ statement }) => statement)
      .filter((statement) => !isDerived(statement)),
  screen: ({ name, predicate }) => void replayableSource(name, predicate),
  async test(statement, found) {
    const [source] = statement.predicate.sources;
    const job = await jobFor(statement, found);
    const refusals: string[] = [];
    for (const engine of enginesFor(source, found.brief)) {
      try {
        const audited = await auditStatement(gameNamed(statement.predicate.game), { ...job, engine: engine.path });
        if (audited.wrongEngine) throw new WrongEngine(audited.result.differences[0].message);
        return conclude(statement, audited, engine, found);
      } catch (error) {
        if (!(error instanceof WrongEngine)) throw error;
        refusals.push(`${basename(engine.path)}: ${error.message}`);
      }
    }
    throw new Unproved(
      'input',
      [`it needs ${source.engine!.name}; give your own build with --engine`, ...refusals].join('; '),
    );
  },
};
