// Whether a data set's index is the one that its statement describes, and where its parent is.
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { IgnError } from '@ign-train/base';
import type { DataSet } from '@ign-train/core';
import type { DataSetPredicate, Link } from '@ign-train/provenance/internal';
import type { Game } from '../game.js';

/** How the index differs from the one that the statement's step would have written. */
export function faultsInIndex({ records }: Game, dataSet: DataSet, stated: DataSetPredicate): string[] {
  const [source] = stated.sources;
  const faults: string[] = [];
  const { game, columns, scoreUnit, printedUnit, phaseUnits, positions, games, details } = dataSet.index;
  const kind = records.kind(source.supplies === 'scores' ? undefined : source.evaluation);
  const isOfKind = isDeepStrictEqual(
    { game, columns, scoreUnit, phaseUnits },
    { ...kind, scoreUnit: source.scoreUnit ?? kind.scoreUnit, phaseUnits: source.phaseUnits },
  );
  if (!isOfKind || (printedUnit ?? kind.scoreUnit) !== kind.scoreUnit)
    faults.push('the index gives other columns or another score unit');
  if (positions === 0 || positions !== source.positions)
    faults.push(`the index has ${positions} positions, and the source ${source.positions}`);
  if (games !== (stated.games ?? games)) faults.push(`the index has ${games} games, and the statement ${stated.games}`);
  // The SQL of a sample reads these, so they could hold any table.
  if (details?.sourceLabels) faults.push('the index names sources of its own');
  return faults;
}

/** The parent of rescored data: the one that was named, or else one that lies beside the data set. */
export async function findParent(
  { records }: Game,
  data: string,
  parent: Link,
  named?: string,
): Promise<DataSet | undefined> {
  if (named !== undefined) {
    const dataSet = await records.open(named);
    if (dataSet.sha256 === parent.sha256) return dataSet;
    throw new IgnError(
      'DATA_CHANGED',
      `${named}: ${data} was made from the data set ${parent.name} of SHA-256 ${parent.sha256}`,
    );
  }
  const above = dirname(resolve(data));
  for (const name of await readdir(above).catch(() => [])) {
    const dataSet = await records.open(join(above, name)).catch(() => undefined);
    // A stranger's index could name any file, so one that reaches outside its folder is read only when it is asked for.
    if (dataSet?.sha256 === parent.sha256 && !dataSet.index.shards.some(({ file }) => /[\\/]/.test(file)))
      return dataSet;
  }
  return undefined;
}
