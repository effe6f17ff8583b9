// Finds what a lineage names among the files at hand. It goes by digests alone, and parses nothing that was not signed.
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { toIgnError, type TaskOptions, sha256, sha256File } from '@ign-train/base/internal';
import type { Manifest } from '@ign-train/provenance';
import {
  type FileDigest,
  dataSetsOf,
  edgesOf,
  parseIndex,
  readIndexBytes,
  readPlaces,
  walk,
} from '@ign-train/provenance/internal';

/** No net or book is larger. A file that was imported in place is known by its size. */
const MAX_GUESSED_BYTES = 2 ** 31;
const FILE_ROLES = ['teacher', 'starting-weights'];

export interface Places {
  /** The net or the data set that the lineage is of. */
  net: string;
  /** Files, and folders to search at any depth. */
  roots: string[];
  /** The files are the caller's own, so links are followed, and an index is believed as to where its files lie. */
  areOwn?: boolean;
  wantsCheckpoints?: boolean;
}

export interface AtHand {
  /** Folders by the digest of their index. */
  sets: Map<string, string>;
  /** Nets, books, checkpoints and files that were imported in place, by digest. */
  files: Map<string, string>;
  /** The digest of each index that was seen, by its folder. */
  indexes: Map<string, string>;
}

type Wanted = FileDigest & { bytes?: number };

/** The teachers, starting nets and books of a lineage. */
export function filesOf(manifest: Manifest): FileDigest[] {
  const files = walk(manifest).flatMap(({ statement }): FileDigest[] => [
    ...edgesOf(statement).flatMap(({ role, link }) => (FILE_ROLES.includes(role) ? link : [])),
    ...(statement.kind === 'data-set' ? statement.predicate.sources.flatMap(({ book }) => book ?? []) : []),
  ]);
  return [...new Map(files.map((file) => [file.sha256, file])).values()];
}

/** The checkpoints before the end of each run. */
export function checkpointsOf(manifest: Manifest): FileDigest[] {
  return walk(manifest).flatMap(({ statement: { kind, predicate } }) =>
    kind === 'net' ? (predicate.checkpoints ?? []).filter(({ positions }) => positions < predicate.positionsSeen!) : [],
  );
}

async function plainFilesIn(
  roots: string[],
  depth: number,
  { areOwn }: Places,
  signal?: AbortSignal,
): Promise<string[]> {
  const files = new Set<string>();
  const visited = new Set<string>();
  async function visit(path: string, levels: number): Promise<void> {
    signal?.throwIfAborted();
    const status = await stat(path, { bigint: true }).catch(() => undefined);
    if (status?.isFile()) files.add(path);
    const folder = `${status?.dev} ${status?.ino}`;
    if (!status?.isDirectory() || levels === 0 || visited.has(folder)) return;
    visited.add(folder);
    for (const entry of await readdir(path, { withFileTypes: true }).catch(() => [])) {
      if (entry.isFile()) files.add(join(path, entry.name));
      else if (entry.isDirectory() || areOwn) await visit(join(path, entry.name), levels - 1);
    }
  }
  for (const root of roots) await visit(resolve(root), depth);
  return [...files];
}

export async function requirePaths(paths: string[]): Promise<void> {
  for (const path of paths) await stat(path).catch((error) => Promise.reject(toIgnError(error, path)));
}

export async function search(manifest: Manifest, places: Places, { signal, onProgress }: TaskOptions): Promise<AtHand> {
  const found: AtHand = { sets: new Map(), files: new Map(), indexes: new Map() };
  const named = new Set(dataSetsOf(manifest).map(({ statement }) => statement.sha256));
  const wanted: Wanted[] = filesOf(manifest);
  const candidates = new Set(await plainFilesIn([places.net, ...places.roots], Infinity, places, signal));

  for (const folder of [...candidates].filter((path) => basename(path) === 'index.json').map(dirname)) {
    const bytes = await readIndexBytes(folder).catch(() => Buffer.alloc(0));
    const digest = sha256(bytes);
    found.indexes.set(folder, digest);
    if (!named.has(digest)) continue;
    if (!found.sets.has(digest)) found.sets.set(digest, folder);
    const ways = places.areOwn ? await readPlaces(folder) : new Map<string, string>();
    for (const { file, sha256, bytes: size, external } of parseIndex(bytes)?.files ?? []) {
      if (external === true) wanted.push({ name: basename(file), sha256, bytes: size });
      if (external !== true) candidates.delete(join(folder, file));
      else if (places.areOwn) candidates.add(resolve(await realpath(folder), ways.get(sha256) ?? file));
    }
  }

  const missing = new Set(wanted.map(({ sha256 }) => sha256));
  const checkpoints = new Set((places.wantsCheckpoints ? checkpointsOf(manifest) : []).map(({ sha256 }) => sha256));
  const names = new Set(wanted.map(({ name }) => name));
  const sizes = new Set(wanted.map(({ bytes }) => bytes));
  const isNamedSo = (path: string): boolean =>
    names.has(basename(path)) || names.has(basename(path).replace(/\.\w+$/, ''));
  async function hash(paths: string[], left: Set<string>, fits?: (size: number) => boolean): Promise<void> {
    for (const [done, path] of paths.entries()) {
      const status = left.size > 0 && (await stat(path).catch(() => undefined));
      if (!status || !status.isFile() || fits?.(status.size) === false) continue;
      onProgress?.({ task: 'searching', done, total: paths.length, unit: 'files' });
      const digest = await sha256File(path, signal).catch(() => (signal?.throwIfAborted(), ''));
      if (missing.delete(digest) || checkpoints.delete(digest)) found.files.set(digest, path);
    }
  }
  // Beside the net and the data sets, only files of the recorded names are opened.
  const beside = [places.net, ...found.sets.values()].map((path) => dirname(resolve(path)));
  await hash(
    [...new Set([...candidates, ...(await plainFilesIn(beside, 1, places, signal))])].filter(isNamedSo),
    missing,
  );
  await hash(
    [...candidates].filter((path) => path.endsWith('.ckpt')),
    checkpoints,
  );
  const others = [...candidates].filter((path) => !isNamedSo(path));
  await hash(others, missing, (size) => size <= MAX_GUESSED_BYTES || sizes.has(size));
  return found;
}
