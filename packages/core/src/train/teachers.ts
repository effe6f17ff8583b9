// A manifest has no paths, so the net that labelled some data is looked for by its name, and known by its digest.
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { findManifest } from '@ign-train/provenance';
import type { DataSet } from '../data/data-set.js';
import type { ModelFamily, NetFile } from './family.js';
import { loadNet } from './net-file.js';

const MAX_SUBFOLDERS = 100;

/** The files of a folder and, if those are few, of its subfolders. */
async function filesNear(folder: string, depth = 1): Promise<{ name: string; path: string }[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const below = entries.filter((entry) => depth > 0 && entry.isDirectory());
  const deeper = below.length > MAX_SUBFOLDERS ? [] : below.map(({ name }) => filesNear(join(folder, name), depth - 1));
  const own = entries.filter((entry) => entry.isFile()).map(({ name }) => ({ name, path: join(folder, name) }));
  return [...own, ...(await Promise.all(deeper)).flat()];
}

/** The teachers of these data sets that lie near them or near the run's folder. */
export async function findTeachers(sets: DataSet[], family: ModelFamily, out: string): Promise<NetFile[]> {
  const heads = await Promise.all(sets.map(async ({ folder }) => (await findManifest(folder))?.head));
  const sources = heads.flatMap((head) => (head?.kind === 'data-set' ? head.predicate.sources : []));
  // A net owes its scale to its teachers only where they gave it most of its labels.
  const taught = sources.reduce((sum, { teacher, positions }) => sum + (teacher ? positions : 0), 0);
  if (taught < 0.75 * sources.reduce((sum, { positions }) => sum + positions, 0)) return [];
  const wanted = new Map(sources.flatMap(({ teacher }) => (teacher?.name ? [[teacher.sha256, teacher.name]] : [])));
  const places = wanted.size
    ? new Set([out, ...sets.map(({ folder }) => folder)].map((path) => resolve(path, '..')))
    : [];
  const found: NetFile[] = [];
  for (const { name, path } of (await Promise.all([...places].map((place) => filesNear(place)))).flat()) {
    if (![...wanted.values()].some((label) => name === label || name.replace(/\.\w+$/, '') === label)) continue;
    const loaded = await loadNet([family], path).catch(() => undefined);
    if (loaded && wanted.delete(loaded.sha256)) found.push(loaded.net);
  }
  return found;
}
