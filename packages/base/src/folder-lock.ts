// Each writer of a folder leaves a claim there: an empty file on which it holds the operating system's lock. That lock
// is seen from every container that shares the folder, and ends with its process however that dies.
import { randomBytes } from 'node:crypto';
import { mkdir, open, readdir, rm, rmdir, stat, type FileHandle } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { IgnError, toIgnError } from './errors.js';
import { isTemporaryName } from './write.js';

const CLAIM = /^\.lock-(\d+)-(?:held)?[\da-f]+$/;

/** The addon is a peer, as the check installs without it. Its version is pinned, as 1.6.0 crashes Node 20. */
function tryLock(file: FileHandle, shared: boolean): boolean {
  try {
    return createRequire(import.meta.url)('fs-native-extensions').tryLock(file.fd, { shared });
  } catch (error) {
    // Windows's word for a lock that is taken.
    if ((error as NodeJS.ErrnoException).code === 'EBUSY') return false;
    throw new Error(`this folder cannot be locked against other writers (${(error as Error).message.split('\n')[0]})`);
  }
}

async function isHeld(path: string): Promise<boolean> {
  try {
    const file = await open(path, 'r');
    const isFree = tryLock(file, true);
    await file.close();
    return !isFree;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}

async function claim(folder: string, own: string, file: FileHandle): Promise<void> {
  const isLocked = tryLock(file, false);
  const names = await readdir(folder);
  // Another claimant is looking at ours, or took it for dead in the moment before it was locked.
  if (!isLocked || !names.includes(own))
    throw new IgnError('FOLDER_IN_USE', `${folder}: another process is working in this folder`);
  const others: string[] = [];
  for (const name of names.filter((name) => name !== own && CLAIM.test(name))) {
    const status = await stat(join(folder, name)).catch(() => undefined);
    if (!status?.isFile() || status.size > 0) continue;
    if (await isHeld(join(folder, name))) {
      const cause = `process ${CLAIM.exec(name)![1]} is working in this folder; wait for it, or stop it`;
      throw new IgnError('FOLDER_IN_USE', `${folder}: ${cause}`);
    }
    others.push(name);
  }
  for (const name of [...names.filter(isTemporaryName), ...others])
    await rm(join(folder, name), { force: true, recursive: true });
}

/**
 * Runs `work` as the only writer of `folder`, after clearing what a killed writer left.
 * Each claimant announces itself before it looks for others, so two can both refuse but never both enter.
 */
export async function withFolderLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const named = (error: unknown): Promise<never> => Promise.reject(toIgnError(error, folder));
  const made = await mkdir(folder, { recursive: true }).catch(named);
  const name = `.lock-${process.pid}-held${randomBytes(4).toString('hex')}`;
  const file = await open(join(folder, name), 'wx').catch(named);
  try {
    await claim(folder, name, file).catch(named);
    return await work();
  } finally {
    await file.close();
    await rm(join(folder, name), { force: true });
    // Work that failed early leaves no empty folder. A folder with anything in it refuses to go.
    if (made) await rmdir(folder).catch(() => {});
  }
}
