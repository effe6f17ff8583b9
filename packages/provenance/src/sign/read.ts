import { existsSync, statSync } from 'node:fs';
import { lstat, realpath } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, readText, sha256File } from '@ign-train/base/internal';
import { decodeManifest, MAX_MANIFEST_BYTES, type Manifest } from './manifest.js';
import type { FileDigest } from './statements.js';

export const MANIFEST_SUFFIX = '.sigstore.json';

/** Something that work starts from: an artifact with its lineage, or a bare file. */
export type Artifact = Manifest | FileDigest;

export function hasManifest(artifact: Artifact): artifact is Manifest {
  return 'head' in artifact;
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** `NET.sigstore.json` beside a file, or `manifest.sigstore.json` inside a data set's folder. */
export function manifestPath(artifactPath: string): string {
  return isFolder(artifactPath) ? join(artifactPath, `manifest${MANIFEST_SUFFIX}`) : artifactPath + MANIFEST_SUFFIX;
}

/** Refuses links, pipes and devices: a stranger's archive could point them anywhere, and reading might never end. */
export async function requirePlainFile(path: string): Promise<void> {
  const status = await lstat(path).catch((error) => Promise.reject(toIgnError(error, path)));
  if (status.isFile()) return;
  throw new IgnError('BAD_PATH', `${path}: ${status.isSymbolicLink() ? 'a symbolic link, ' : ''}not a plain file`);
}

/** The label and digest of a file, or of a data set's folder. */
export async function digestArtifact(path: string, signal?: AbortSignal): Promise<Required<FileDigest>> {
  const file = isFolder(path) ? join(path, 'index.json') : path;
  return { name: basename(resolve(path)), sha256: await sha256File(file, signal) };
}

/** Reads a manifest file on its own, without the artifact that it describes. */
export async function readManifestFile(path: string): Promise<Manifest> {
  try {
    await requirePlainFile(path);
    return await decodeManifest(Buffer.from(await readText(path, MAX_MANIFEST_BYTES)));
  } catch (error) {
    const { code, message } = toIgnError(error, path);
    if (code === 'FILE_NOT_FOUND') throw new IgnError('NO_MANIFEST', `${path}: the manifest is missing`);
    if (code === 'BAD_MANIFEST' || code === 'BAD_KEY') throw new IgnError('BAD_MANIFEST', `${path}: ${message}`);
    throw error;
  }
}

export function requireSubject(manifest: Manifest, path: string, sha256: string): void {
  if (manifest.sha256 === sha256) return;
  throw new IgnError(
    'WRONG_SUBJECT',
    `${path} was changed, or its manifest is about another file: ` +
      `its SHA-256 is ${sha256}, and the manifest of ${manifest.name} says ${manifest.sha256}`,
  );
}

/** The manifest of a data set's folder, a net or a checkpoint, after making sure that it describes those bytes. */
export async function readManifest(artifactPath: string): Promise<Manifest> {
  const { sha256 } = await digestArtifact(artifactPath);
  // A link such as `best.nnue` must not lose the lineage that lies beside its target.
  const owner = existsSync(manifestPath(artifactPath)) ? artifactPath : await realpath(artifactPath);
  const manifest = await readManifestFile(manifestPath(owner));
  requireSubject(manifest, artifactPath, sha256);
  return manifest;
}

/** Like `readManifest`, but undefined where there is none. A damaged manifest is still an error. */
export function findManifest(artifactPath: string): Promise<Manifest | undefined> {
  return readManifest(artifactPath).catch((error) =>
    toIgnError(error).code === 'NO_MANIFEST' ? undefined : Promise.reject(error),
  );
}

/** An artifact's manifest, or only its digest where it has none. Either can be given to the manifest writers. */
export async function readArtifact(path: string): Promise<Artifact> {
  return (await findManifest(path)) ?? digestArtifact(path);
}
