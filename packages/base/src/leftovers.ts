// Temporary files and folders carry their maker in their names, so that a later run can clear what a killed one left.
import { createHash } from 'node:crypto';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';

const machine = (): string => createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

/** Sixteen hexadecimal digits: this machine or container, and this process. */
export const ownMark = (): string => machine() + process.pid.toString(16).padStart(8, '0');

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Removes what processes of this machine that have ended left in `folder`. */
export async function clearLeftovers(folder: string): Promise<void> {
  const leftover = new RegExp(`(?:\\.ign_|^ign-\\w+-)${machine()}([\\da-f]{8})(?:[\\da-f]{12}\\.tmp|-\\w{6})$`);
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = leftover.exec(name)?.[1];
    if (pid && !isRunning(parseInt(pid, 16)))
      await rm(join(folder, name), { recursive: true, force: true }).catch(() => {});
  }
}

/** A new folder, which the caller removes. `purpose` is one word. */
export async function makeScratchFolder(purpose: string, parent = tmpdir()): Promise<string> {
  await clearLeftovers(parent);
  return mkdtemp(join(parent, `ign-${purpose}-${ownMark()}-`));
}
