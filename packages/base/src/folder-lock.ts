// Each writer of a folder leaves a claim there: an empty file on which it holds the operating system's lock. That lock
// is seen from every container that shares the folder, and ends with its process however that dies.
// Where there is no such lock, the claim's name says so, and its process number decides as far as it can.
import { randomBytes } from 'node:crypto';
import { mkdir, open, readdir, readFile, rm, rmdir, stat, type FileHandle } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { IgnError, toIgnError } from './errors.js';
import { isTemporaryName } from './write.js';

const CLAIM = /^\.lock-(\d+)-(?:\d+|(held[\da-f]{8}))$/;
/** The large files that version 0.1.0 may have left half written, beside its claim. */
const OLD_TEMPORARY = /^(checkpoint\.ckpt|shard-\d{5}\.arrow)\.[\da-f]{8}\.tmp$/;

let claims = 0;
const heldHere = new Set<string>();

/**
 * Undefined where the addon or the file system has no locks. The addon is optional, as the check installs without it,
 * and its version is pinned, as 1.6.0 crashes Node 20.
 */
function tryLock(file: FileHandle, shared: boolean): boolean | undefined {
  try {
    return createRequire(import.meta.url)('fs-native-extensions').tryLock(file.fd, { shared });
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EBUSY' ? false : undefined;
  }
}

async function isRunning(pid: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
  // A killed process that nobody has waited for still answers to its number.
  return !/\) Z /.test(await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => ''));
}

async function isAlive(folder: string, name: string): Promise<boolean> {
  const [, pid, isLocked] = CLAIM.exec(name)!;
  if (!isLocked) return Number(pid) === process.pid ? heldHere.has(name) : isRunning(Number(pid));
  try {
    const file = await open(join(folder, name), 'r');
    const isFree = tryLock(file, true);
    await file.close();
    return !isFree;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}

async function claim(folder: string): Promise<{ name: string; release(): Promise<void> }> {
  let name = `.lock-${process.pid}-held${randomBytes(4).toString('hex')}`;
  let file = await open(join(folder, name), 'wx');
  async function release(): Promise<void> {
    heldHere.delete(name);
    await file.close();
    await rm(join(folder, name), { force: true });
  }
  const isLocked = tryLock(file, false);
  if (isLocked === undefined) {
    await release();
    name = `.lock-${process.pid}-${claims++}`;
    heldHere.add(name);
    file = await open(join(folder, name), 'w');
  } else if (!isLocked) {
    // Another claimant was looking at it just then.
    await release();
    return claim(folder);
  }
  return { name, release };
}

async function clearAfterOthers(folder: string, own: string): Promise<void> {
  const names = await readdir(folder);
  const others: string[] = [];
  for (const name of names.filter((name) => name !== own && CLAIM.test(name))) {
    const status = await stat(join(folder, name)).catch(() => undefined);
    if (!status?.isFile() || status.size > 0) continue;
    if (await isAlive(folder, name)) {
      const [, pid, isLocked] = CLAIM.exec(name)!;
      const advice = isLocked
        ? 'wait for it, or stop it'
        : `wait for it, or delete ${name} there if that is no ign-train run`;
      throw new IgnError('FOLDER_IN_USE', `${folder}: process ${pid} is working in this folder; ${advice}`);
    }
    others.push(name);
  }
  // Another claimant took ours for dead in the moment before it was locked.
  if (!names.includes(own)) throw new IgnError('FOLDER_IN_USE', `${folder}: another process is working in this folder`);
  const hadOldWriter = others.some((name) => !CLAIM.exec(name)![2]);
  const halfWritten = names.filter((name) => isTemporaryName(name) || (hadOldWriter && OLD_TEMPORARY.test(name)));
  for (const name of [...halfWritten, ...others]) await rm(join(folder, name), { force: true, recursive: true });
}

/**
 * Runs `work` as the only writer of `folder`, after clearing what a killed writer left.
 * Each claimant announces itself before it looks for others, so two can both refuse but never both enter.
 */
export async function withFolderLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const named = (error: unknown): Promise<never> => Promise.reject(toIgnError(error, folder));
  const made = await mkdir(folder, { recursive: true }).catch(named);
  const { name, release } = await claim(folder).catch(named);
  try {
    await clearAfterOthers(folder, name).catch(named);
    return await work();
  } finally {
    await release();
    // Work that failed early leaves no empty folder. A folder with anything in it refuses to go.
    if (made) await rmdir(folder).catch(() => {});
  }
}
