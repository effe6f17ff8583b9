// A manifest knows its inputs by their digests. This finds them among what someone has at hand.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { toIgnError, sha256File } from '@ign-train/base/internal';
import { readManifestFile } from '@ign-train/provenance/internal';
import type { DataSet } from '../data/data-set.js';
import { isDataSet } from '../data/index-file.js';

const MAX_DEPTH = 3;
const MANIFEST = /\.sigstore\.json$/;

export interface AtHand {
  sets: DataSet[];
  /** Paths by digest: files that were named, and those in the folders that have a manifest, which is taken at its word. */
  files: Map<string, string>;
}

/** Looks in `paths`, and in folders up to three levels below them. A named file stands in for a shard that has moved. */
export async function lookIn(paths: string[], open: (folder: string) => Promise<DataSet>): Promise<AtHand> {
  const found: AtHand = { sets: [], files: new Map() };
  async function search(folder: string, depth: number): Promise<void> {
    if (isDataSet(folder)) return void found.sets.push(await open(folder));
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      // Whatever is damaged down there may have nothing to do with this net.
      if (entry.isDirectory() && depth < MAX_DEPTH) await search(path, depth + 1).catch(() => {});
      const manifest = MANIFEST.test(path) ? await readManifestFile(path).catch(() => undefined) : undefined;
      if (manifest) found.files.set(manifest.sha256, path.replace(MANIFEST, ''));
    }
  }
  const named = new Map<string, string>();
  for (const path of paths) {
    const status = await stat(path).catch((error) => Promise.reject(toIgnError(error, path)));
    if (status.isDirectory()) await search(path, 0);
    else named.set(await sha256File(path), path);
  }
  return { sets: found.sets.map((set) => set.withFilesAt(named)), files: new Map([...found.files, ...named]) };
}
