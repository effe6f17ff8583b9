// A sample, a mix or a copy follows from its parents and its settings, so it is made again and compared whole.
import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type DataSet } from '@ign-train/core';
import { sampleDataSets, type SampleSettings, sourceLabels } from '@ign-train/core/internal';
import type { Manifest } from '@ign-train/provenance';
import { type Statement, dataSetsOf, FalseClaim, predicateType, Unproved } from '@ign-train/provenance/internal';
import { gameOf, openDataSet } from '../data/games.js';
import type { Case } from './case.js';
import type { Check } from './findings.js';

/** Only these are taken from a statement: another could name a folder to write to. */
const SETTINGS = ['where', 'strata', 'mix', 'positions', 'dedupe', 'shuffle', 'seed', 'validationShare'] as const;
/** DuckDB's own limit does not count the values that an expression builds. */
const SQL_MEMORY = 1e9;

type DataStatement = Statement<'data-set'>;

export const isDerived = ({ predicate }: DataStatement): boolean =>
  predicate.parents.length > 0 && predicate.derivation?.operation !== 'rescore';

/** An earlier release may have laid the same rows out in other files. */
export const isMadeAgainExactly = (set: DataStatement): boolean =>
  isDerived(set) && set.body.predicateType === predicateType('data-set');

/** The data sets of a lineage, each after its parents. */
export function parentsFirst(manifest: Manifest): DataStatement[] {
  const ordered = new Map<string, DataStatement>();
  const stack = dataSetsOf(manifest)
    .map(({ statement }) => statement)
    .reverse();
  while (stack.length > 0) {
    const { id, predicate } = stack.at(-1)!;
    const waiting = predicate.parents.filter(({ statement }) => !ordered.has(statement!));
    if (waiting.length === 0) ordered.set(id, stack.pop()!);
    for (const { statement } of waiting) stack.push(manifest.statements.get(statement!) as DataStatement);
  }
  return [...ordered.values()];
}

/** All that a later step can read of a data set, however its rows are cut into shards. */
async function contentOf(dataSet: DataSet): Promise<Record<string, unknown>> {
  const { columns, positions, games, scoreUnit, printedUnit, phaseUnits } = dataSet.index;
  const hashes = Object.keys(columns).map((name) => [name, createHash('sha256')] as const);
  for await (const block of dataSet) for (const [name, hash] of hashes) hash.update(block.columns[name]);
  return {
    'number of positions': positions,
    'score unit': [scoreUnit, printedUnit, phaseUnits],
    ...Object.fromEntries(hashes.map(([name, hash]) => [`column ${name}`, [columns[name], hash.digest('hex')]])),
    'number of games': games,
    'names of sources': await sourceLabels(dataSet),
  };
}

async function makeAgain({ predicate }: DataStatement, folder: string, found: Case): Promise<DataSet> {
  const derivation = predicate.derivation!;
  const { memoryLimit } = found.brief;
  const inputs = [];
  for (const parent of predicate.parents) inputs.push(await found.dataSet(found.statementOf(parent)));
  const settings: SampleSettings = Object.fromEntries(SETTINGS.map((name) => [name, derivation[name]]));
  const out = join(folder, 'training');
  const validationOut = settings.validationShare === undefined ? undefined : join(folder, 'validation');
  await sampleDataSets(inputs, gameOf(inputs[0]).table, out, {
    ...settings,
    ...found.task,
    validationOut,
    sampler: Number(derivation.sampler ?? 1),
    memoryLimit: memoryLimit ? `${Math.ceil(memoryLimit / 3e6)}MB` : undefined,
  });
  return openDataSet(validationOut && derivation.part === 'validation' ? validationOut : out);
}

export const derivationsAreRepeated: Check<DataStatement> = {
  name: 'derivation',
  comesFirst: true,
  subjects: (manifest) => parentsFirst(manifest).filter(isDerived),
  memoryFor: ({ predicate: { derivation } }) => ((derivation?.where ?? derivation?.strata) ? SQL_MEMORY : undefined),
  screen({ predicate: { derivation, sources } }) {
    if (!['sample', 'import'].includes(derivation?.operation ?? '') || sources.length > 0)
      throw new FalseClaim('it names parents, but no step of ign-train that could have made it from them');
  },
  async test(statement, found) {
    const folder = await found.newFolder();
    const again = await makeAgain(statement, folder, found);
    const { positions, game } = again.index;
    const detail = `made again from its parents; all ${positions} positions match`;
    if (positions !== statement.predicate.positions || game !== statement.predicate.game)
      throw new FalseClaim(`made again from its parents, it has ${positions} positions of ${game}`);
    if (!found.has(statement)) {
      if (again.sha256 !== statement.sha256) {
        const cause = 'made again from its parents, it has another digest';
        throw isMadeAgainExactly(statement)
          ? new FalseClaim(cause)
          : new Unproved('input', `${cause}, as it may when an earlier release wrote it; ask for the data set itself`);
      }
      found.known.intact.set(statement.id, again.folder);
      return { detail };
    }
    if (again.sha256 !== statement.sha256) {
      const was = await contentOf(await found.dataSet(statement));
      const now = await contentOf(again);
      const part = Object.keys({ ...was, ...now }).find((name) => !isDeepStrictEqual(was[name], now[name]));
      if (part) throw new FalseClaim(`made again from its parents, it differs in its ${part}`);
    }
    await rm(folder, { recursive: true });
    return { detail };
  },
};
