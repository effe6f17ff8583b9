import { mkdir, readdir, readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError, toIgnError } from './errors.js';

let claims = 0;
const heldHere = new Set<string>();

async function isRunning(pid: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
  // A killed process that nobody has waited for still answers to its number.
  return !/\) Z /.test(await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => ''));
}

/**
 * Runs `work` as the only writer of `folder` on this machine, after clearing what a killed writer left.
 * Each claimant announces itself before it looks for others, so two can both refuse but never both enter.
 */
export async function withFolderLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const own = `.lock-${process.pid}-${claims++}`;
  let made: string | undefined;
  try {
    made = await mkdir(folder, { recursive: true });
    await writeFile(join(folder, own), '');
  } catch (error) {
    throw toIgnError(error, folder);
  }
  heldHere.add(own);
  try {
    const leftovers = (await readdir(folder)).filter(
      (name) => name !== own && /^\.lock-|\.[\da-f]{8}\.tmp$/.test(name),
    );
    for (const name of leftovers) {
      const pid = Number(/^\.lock-(\d+)-/.exec(name)?.[1]);
      if (pid === process.pid ? heldHere.has(name) : pid && (await isRunning(pid))) {
        const advice = `wait for it, or delete ${name} there if that is no ign-train run`;
        throw new IgnError('FOLDER_IN_USE', `${folder}: process ${pid} is working in this folder; ${advice}`);
      }
    }
    for (const name of leftovers) await rm(join(folder, name), { force: true });
    return await work();
  } finally {
    heldHere.delete(own);
    await rm(join(folder, own), { force: true });
    // Work that failed early leaves no empty folder. A folder with anything in it refuses to go.
    if (made) await rmdir(folder).catch(() => {});
  }
}
