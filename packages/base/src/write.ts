// Writing that loses nothing: a file is whole or absent, and one that a user named is never replaced without a copy.
import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync, statSync } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import stubborn from 'stubborn-fs';
import { IgnError, toIgnError } from './errors.js';
import { sha256File } from './files.js';
import { clearLeftovers, ownMark } from './leftovers.js';

export type FileContent = string | Uint8Array | Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

export interface ReplaceOptions {
  /** Replace an existing file without keeping it. */
  force?: boolean;
  /** Endings of files that belong to the old one and are kept with it, such as its manifest's. */
  companions?: string[];
  onWarning?: (message: string) => void;
}

const RENAME_PATIENCE_MS = 5000;

/** A name beside `path` that nobody else would choose, so that clearing up after a kill can tell it from a user's file. */
export const temporaryPath = (path: string): string => `${path}.ign_${ownMark()}${randomBytes(6).toString('hex')}.tmp`;

export const isTemporaryName = (name: string): boolean => /\.ign_[\da-f]{12,28}\.tmp$/.test(name);

/** Tries again for a while: on Windows a rename fails as long as another program, such as a virus scanner, has the file open. */
export async function renameFile(from: string, to: string): Promise<void> {
  try {
    await stubborn.retry.rename({ timeout: RENAME_PATIENCE_MS })(from, to);
  } catch (error) {
    throw toIgnError(error, to);
  }
}

/** Has `fill` make a temporary file beside `path`, and `finish` move it. It is gone afterwards, whatever happens. */
async function viaTemporary(
  path: string,
  fill: (temporary: string) => Promise<unknown>,
  finish: (temporary: string) => Promise<void>,
): Promise<void> {
  const temporary = temporaryPath(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await fill(temporary);
    await finish(temporary);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw toIgnError(error, path);
  }
}

async function writeSynced(path: string, content: FileContent): Promise<void> {
  const file = await open(path, 'wx');
  try {
    const parts = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    for await (const part of parts) await file.writeFile(part);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** For the toolkit's own files. Writes under a temporary name and renames, so `path` holds its old content or all of the new. */
export function writeAtomic(path: string, content: FileContent): Promise<void> {
  return viaTemporary(
    path,
    (temporary) => writeSynced(temporary, content),
    (temporary) => renameFile(temporary, path),
  );
}

/** Moves the file at `path`, if there is one, to the first free name of `PATH.bak`, `PATH.bak2`, ... and says so. */
export async function keepOld(path: string, { force, companions = [], onWarning }: ReplaceOptions): Promise<void> {
  if (force || !existsSync(path)) return;
  requireReplaceable(path);
  const endings = ['', ...companions];
  const isTaken = (name: string): boolean =>
    endings.some((ending) => lstatSync(name + ending, { throwIfNoEntry: false }));
  let kept = `${path}.bak`;
  for (let number = 2; isTaken(kept); number++) kept = `${path}.bak${number}`;
  for (const ending of endings) if (existsSync(path + ending)) await renameFile(path + ending, kept + ending);
  onWarning?.(`${path} already existed; the old file is kept as ${kept} (--force replaces it instead)`);
}

function requireReplaceable(path: string): void {
  if (!existsSync(path) || statSync(path).isFile()) return;
  const what = statSync(path).isDirectory() ? 'a folder' : 'a device or a pipe';
  throw new IgnError('BAD_PATH', `${path}: this is ${what}, not a file`);
}

/**
 * For a file that a user named. An old one is moved aside only when the new one is whole, and only if something would
 * be lost. `content` may be a function that makes the file at the temporary path that it is given.
 */
export async function writeOutput(
  path: string,
  content: FileContent | ((temporary: string) => Promise<unknown>),
  options: ReplaceOptions,
): Promise<void> {
  const { force, companions = [] } = options;
  const losesNothing = async (temporary: string): Promise<boolean> =>
    !existsSync(path) ||
    (!companions.some((ending) => existsSync(path + ending)) &&
      statSync(path).size === statSync(temporary).size &&
      (await sha256File(path)) === (await sha256File(temporary)));
  requireReplaceable(path);
  await clearLeftovers(dirname(path));
  return viaTemporary(
    path,
    typeof content === 'function' ? content : (temporary) => writeSynced(temporary, content),
    async (temporary) => {
      if (!force && !(await losesNothing(temporary))) await keepOld(path, options);
      await renameFile(temporary, path);
    },
  );
}
