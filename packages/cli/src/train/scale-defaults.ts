// The target of a run that names none, from the net's architecture and from the engines that labelled its data.
import type { OptionsOf } from '@ign-train/base/internal';
import { printsOwnUnits } from '@ign-train/chess/internal';
import type { DataSet } from '@ign-train/core';
import type { TrainingJob } from '@ign-train/core/internal';
import { ENGINE_NAME } from '@ign-train/engine/internal';
import { loadArchitecture } from '@ign-train/nnue';
import { nnueFamily, NnueNet, type NnueParameters, defaultTarget, weightLimitFor } from '@ign-train/nnue/internal';
import { findManifest, type Source } from '@ign-train/provenance';
import { type Statement, trainingStatement } from '@ign-train/provenance/internal';
import type { trainOptions } from '../options/train.js';
import { familyOf } from './families.js';

/** A sample or a mix has the scores of its parents. */
function scoreSources(
  statement: Statement | undefined,
  all: ReadonlyMap<string, Statement>,
  seen = new Set<Statement>(),
): Source[] {
  if (statement?.kind !== 'data-set' || seen.has(statement)) return [];
  seen.add(statement);
  const { sources, parents } = statement.predicate;
  if (sources.length > 0) return sources.filter(({ supplies }) => supplies !== 'positions');
  return parents.flatMap((parent) => scoreSources(all.get(parent.statement ?? ''), all, seen));
}

async function labellersOf(sets: DataSet[]): Promise<Parameters<typeof defaultTarget>[1]> {
  const manifests = await Promise.all(sets.map(({ folder }) => findManifest(folder)));
  const sources = manifests.flatMap((manifest) => (manifest ? scoreSources(manifest.head, manifest.statements) : []));
  return sources.map(({ engine: { name = '', options } = {}, teacher }) => {
    const isBuiltin = name.split(' ')[0] === ENGINE_NAME.split(' ')[0];
    return { name, isBuiltin, printsValues: isBuiltin ? teacher !== undefined : printsOwnUnits(options) };
  });
}

async function targetOfNet(path: string): Promise<string | undefined> {
  const manifest = await findManifest(path).catch(() => undefined);
  const target = manifest && trainingStatement(manifest)?.predicate.parameters.target;
  return nnueFamily.parameterSchemas.target.enum?.includes(target as string) ? (target as string) : undefined;
}

export async function scaleDefaults(
  { arch, parameters = {} }: Pick<OptionsOf<typeof trainOptions>, 'arch' | 'parameters'>,
  training: DataSet[],
  from: TrainingJob['from'],
): Promise<Partial<NnueParameters>> {
  if (familyOf(arch) !== nnueFamily) return {};
  const given = parameters as Partial<NnueParameters>;
  const target =
    given.target ??
    defaultTarget(await loadArchitecture(arch), await labellersOf(training), from && (await targetOfNet(from.path)));
  const weightLimit =
    given.weightLimit ?? (from?.net instanceof NnueNet ? weightLimitFor(target, from.net) : undefined);
  return { target, weightLimit };
}
