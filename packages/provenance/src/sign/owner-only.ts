import { execFile } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

/** Whether `icacls` lists one entry alone for a file, and that one granted to it, not inherited. In any language. */
export function listsOneGrant(listing: string): boolean {
  return String(listing.match(/:(\([A-Z,]+\))+/g)) === ':(F)';
}

/** Windows ignores a file's mode, and gives it the access list of its folder instead. */
async function restrictOnWindows(path: string): Promise<boolean> {
  const program = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'icacls.exe');
  const icacls = (...args: string[]): Promise<{ stdout: string }> =>
    promisify(execFile)(program, [resolve(path), ...args], { windowsHide: true });
  const user = [process.env.USERDOMAIN, userInfo().username].filter(Boolean).join('\\');
  await icacls('/inheritance:r', '/grant:r', `${user}:F`);
  return listsOneGrant((await icacls()).stdout);
}

/**
 * Leaves a file that was made with mode 0600 to its owner, and says whether the system confirms that. Some file
 * systems, such as FAT, keep no permissions.
 */
export async function restrictToOwner(path: string): Promise<boolean> {
  if (process.platform === 'win32') return restrictOnWindows(path).catch(() => false);
  return ((await stat(path)).mode & 0o077) === 0;
}
