// Generated and rescored data follows from the engine and its settings, so a sample of it is played again.
import { basename } from 'node:path';
import { toIgnError } from '@ign-train/base';
import { sha256File } from '@ign-train/base/internal';
import { auditStatement, BUILTIN, chanceOfCatching, type AuditedStatement } from '@ign-train/play/internal';
import type { Source, Statement } from '@ign-train/provenance';
import { dataSetsOf, statementLabel } from '@ign-train/provenance/internal';
import { isFile, NOT_AT_HAND, type Case } from './case.js';
import { cannotTest, differs, passed, type Allowance, type Outcome, type Task } from './findings.js';

const inOurFlags = (advice: string): string => advice.replace('with --net', 'with --data');

/** The stated binary first, if it is there. */
async function enginesFor({ engine: stated }: Source, { options }: Case): Promise<string[]> {
  const engines = [...new Set([...(options.engine ?? []), BUILTIN])];
  const digests = await Promise.all(engines.map((path) => isFile(path) && sha256File(path)));
  return [
    ...engines.filter((_, at) => digests[at] === stated?.sha256),
    ...engines.filter((_, at) => digests[at] !== stated?.sha256),
  ];
}

function outcomeOf(result: AuditedStatement, { options }: Case, allowance: Allowance): Outcome {
  const { games, positions, differences, gamesLeft = 0, unchecked = [], notes } = result;
  if (result.playsByChance) return cannotTest('its engine does not play the same games twice, as the statement admits');
  const remarks = notes.filter((note) => !unchecked.includes(note));
  if (differences.length > 0) {
    const more = differences.length > 1 ? [`${differences.length - 1} more differ`] : [];
    return differs([differences[0].message, ...more, ...remarks].join('; '));
  }
  const chance = chanceOfCatching(result, options.forgery);
  const late = {
    reason: `the time ran out with ${gamesLeft} games to replay`,
    seconds: allowance.secondsFor(games, gamesLeft),
  };
  return {
    ...(games > 0 && passed([`${games} replayed games (${positions} positions) match`, ...remarks].join('; '))),
    untested: [...unchecked.map((note) => ({ reason: inOurFlags(note) })), ...(gamesLeft > 0 ? [late] : [])],
    chance,
    isCut: gamesLeft > 0,
  };
}

async function replay(statement: Statement<'data-set'>, found: Case, allowance: Allowance): Promise<Outcome> {
  const { sources, parents } = statement.predicate;
  const [source] = sources;
  const { games, seed, threads, timeout, options: given = {} } = found.options;
  const dataSet = found.dataSet(statement)!;
  const stated = Object.keys(source.engine?.options ?? {}).map((name) => name.toLowerCase());
  const settings = {
    ...{
      data: dataSet.folder,
      games,
      seed,
      threads,
      timeout,
      signal: allowance.signal,
      onProgress: allowance.onProgress,
    },
    isTimeUp: allowance.isTimeUp,
    options: Object.fromEntries(Object.entries(given).filter(([name]) => stated.includes(name.toLowerCase()))),
    net: source.teacher && (await found.file(source.teacher)),
    book: source.book && (await found.file(source.book)),
    parent: parents[0] && found.dataSet(parents[0])?.folder,
  };

  const refusals: string[] = [];
  for (const engine of await enginesFor(source, found)) {
    let refusal: string;
    try {
      // The statement is the lineage's. The manifest in the folder may say something else.
      const result = await auditStatement(found.tools.gameOf(dataSet), statement.predicate, { ...settings, engine });
      if (!result.wrongEngine) return outcomeOf(result, found, allowance);
      refusal = result.differences[0].message;
    } catch (error) {
      const { code, message } = toIgnError(error);
      if (code === 'NET_NEEDED') return cannotTest(inOurFlags(message));
      // This program may be for another game, or unable to load the net, and the next may do.
      if (allowance.signal.aborted || !/ENGINE|NET|ARCHITECTURE/.test(code)) throw error;
      refusal = message;
    }
    if (engine !== BUILTIN || source.engine!.name!.startsWith('ign-')) refusals.push(`${basename(engine)}: ${refusal}`);
  }
  return cannotTest([`it needs ${source.engine?.name}; give your own build with --engine`, ...refusals].join('; '));
}

function plan(statement: Statement<'data-set'>, found: Case): Pick<Task, 'run' | 'guardsPositions'> {
  const { sources } = statement.predicate;
  if (sources.every(({ evidence }) => evidence === 'declared'))
    return { run: cannotTest("its source is declared, so there is nothing to replay: it rests on its signer's word") };
  if (sources.length === 1 && sources[0].generator)
    return {
      run: cannotTest("the engine's own generator made it, and ign-train cannot replay that"),
      guardsPositions: true,
    };
  if (!found.dataSet(statement)) return { run: cannotTest(`it ${NOT_AT_HAND}`), guardsPositions: true };
  return { run: (allowance) => replay(statement, found, allowance), guardsPositions: true };
}

export function gamesAreReplayed(found: Case): Task[] {
  return dataSetsOf(found.manifest)
    .map(({ statement }) => statement)
    .filter(({ predicate }) => predicate.parents.length === 0 || predicate.derivation?.operation === 'rescore')
    .map((statement) => ({ check: 'games', subject: statementLabel(statement), ...plan(statement, found) }));
}
