// The files at hand are found, and each data set's are hashed. No other check reads a set that has not passed this one.
import { basename } from 'node:path';
import {
  manifestPath,
  verifyShards,
  type Statement,
  dataSetsOf,
  FalseClaim,
  readManifestFile,
  Unproved,
} from '@ign-train/provenance/internal';
import type { Case } from './case.js';
import type { Check } from './findings.js';
import { search } from './search.js';

export const filesAreFound: Check = {
  name: 'data',
  comesFirst: true,
  subjects: ({ head }) => [head],
  async test(_, { manifest, brief, known, task }) {
    Object.assign(known, await search(manifest, { ...brief, wantsCheckpoints: brief.isTimed }, task));
    return {};
  },
};

/** A folder that passes for a data set which is not there: it has that set's manifest, or its name. */
async function standInFor({ name, sha256 }: Statement, { manifest, known }: Case): Promise<string | undefined> {
  const lineage = dataSetsOf(manifest).map(({ statement }) => statement);
  const isOnlyOfItsName = lineage.every((other) => other.name !== name || other.sha256 === sha256);
  for (const [folder, digest] of known.indexes) {
    if (basename(folder) === name && isOnlyOfItsName) return folder;
    if (known.sets.has(digest)) continue;
    const beside = await readManifestFile(manifestPath(folder)).catch(() => undefined);
    if (beside?.sha256 === sha256) return folder;
  }
  return undefined;
}

export const shardsAreAsSigned: Check<Statement<'data-set'>> = {
  name: 'data',
  comesFirst: true,
  subjects: (manifest) => dataSetsOf(manifest).map(({ statement }) => statement),
  async test(statement, found) {
    const { id, sha256, predicate } = statement;
    const { known, task } = found;
    const folder = known.sets.get(sha256);
    if (!folder) {
      const standIn = await standInFor(statement, found);
      if (standIn)
        throw new FalseClaim(`it was replaced: the index.json in ${basename(standIn)} is not the one that was signed`);
      // Whichever check needs it will say so.
      return {};
    }
    const { faults, outside } = await verifyShards(folder, { ...predicate, sha256 }, { ...task, leavesOutside: true });
    if (faults.length > 0) throw new FalseClaim(faults.slice(0, 3).join('; '));
    const absent = outside.find((entry) => !known.files.has(entry.sha256));
    if (absent)
      throw new Unproved(
        'input',
        `its file ${basename(absent.file)} was imported in place, and is not among the data given`,
      );
    known.intact.set(id, folder);
    await found.dataSet(statement);
    return {};
  },
};
