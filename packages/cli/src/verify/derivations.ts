// A sample, a mix or a copy follows from its parents and its settings, so it is made again and compared whole.
import { createHash } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { DataSet, SampleSettings } from '@ign-train/core';
import type { Statement } from '@ign-train/provenance';
import { dataSetsOf, statementLabel } from '@ign-train/provenance/internal';
import { NOT_AT_HAND, type Case } from './case.js';
import { cannotTest, differs, passed, type Allowance, type Outcome, type Task } from './findings.js';

/** Only these are taken from a statement: another could name a folder to write to. */
const SETTINGS = ['where', 'strata', 'mix', 'positions', 'dedupe', 'shuffle', 'seed', 'validationShare'] as const;

/** The digest of each column, which no change in how rows are cut into shards can affect. */
async function contentOf(dataSet: DataSet, { signal }: Allowance): Promise<Record<string, unknown>> {
  const { columns, positions, scoreUnit, printedUnit } = dataSet.index;
  const hashes = Object.keys(columns).map((name) => [name, createHash('sha256')] as const);
  for await (const block of dataSet) {
    signal.throwIfAborted();
    for (const [name, hash] of hashes) hash.update(block.columns[name]);
  }
  const digests = hashes.map(([name, hash]) => [`column ${name}`, [columns[name], hash.digest('hex')]]);
  return { 'number of positions': positions, 'score unit': [scoreUnit, printedUnit], ...Object.fromEntries(digests) };
}

async function compare(stored: DataSet, again: DataSet, allowance: Allowance): Promise<Outcome> {
  const same = { ...passed(`made again from its parents; all ${again.index.positions} positions match`), chance: 1 };
  if (stored.sha256 === again.sha256) return same;
  const [was, now] = [await contentOf(stored, allowance), await contentOf(again, allowance)];
  const part = Object.keys({ ...was, ...now }).find((name) => !isDeepStrictEqual(was[name], now[name]));
  return part ? differs(`made again from its parents, it differs in its ${part}`) : same;
}

function derive(statement: Statement<'data-set'>, { dataSet, tools }: Case): Task['run'] {
  const { parents, derivation } = statement.predicate;
  if (derivation?.operation !== 'sample' && derivation?.operation !== 'import')
    return differs('it names parents, but no step of ign-train that could have made it from them');
  const [stored, missing] = [dataSet(statement), parents.find((parent) => !dataSet(parent))];
  if (!stored) return cannotTest(`it ${NOT_AT_HAND}`);
  if (missing) return cannotTest(`its parent ${missing.name ?? missing.sha256} ${NOT_AT_HAND}`);
  const settings: SampleSettings = Object.fromEntries(SETTINGS.map((name) => [name, derivation[name]]));

  return async (allowance) => {
    const scratch = await mkdtemp(join(tmpdir(), 'ign-verify-'));
    try {
      const [out, held] = [join(scratch, 'training'), join(scratch, 'validation')];
      const validationOut = settings.validationShare === undefined ? undefined : held;
      const folders = parents.map((parent) => dataSet(parent)!.folder);
      await tools.sample(folders, out, {
        ...settings,
        validationOut,
        signal: allowance.signal,
        onProgress: allowance.onProgress,
      });
      const isHeld = validationOut && derivation.part === 'validation';
      return await compare(stored, await tools.openDataSet(isHeld ? held : out), allowance);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  };
}

export function derivationsAreRepeated(found: Case): Task[] {
  return dataSetsOf(found.manifest)
    .map(({ statement }) => statement)
    .filter(({ predicate }) => predicate.parents.length > 0 && predicate.derivation?.operation !== 'rescore')
    .map((statement) => ({
      check: 'derivation',
      subject: statementLabel(statement),
      guardsPositions: true,
      run: derive(statement, found),
    }));
}
