import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, vi, type TestContext } from 'vitest';

export { cli, cliJson, startCli, type CliOptions } from './command.js';

export const repository = fileURLToPath(new URL('..', import.meta.url));

function missing(context: TestContext, reason: string): never {
  if (process.env.CI) throw new Error(reason);
  console.warn(`skipped "${context.task.name}": ${reason}`);
  return context.skip(reason);
}

/** A file of the reference folder beside the repository. Without it the test skips, or fails in CI. */
export function sharedFile(context: TestContext, path: string): string {
  const file = join(repository, '..', 'shared', path);
  return existsSync(file) ? file : missing(context, `../shared/${path} is missing`);
}

/** The path of a system program. Without it the test skips, or fails in CI. */
export function systemProgram(context: TestContext, name: string): string {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/games'];
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  return found ?? missing(context, `${name} is not installed`);
}

/** A file of a system package. Without it the test skips, or fails in CI. */
export function systemFile(context: TestContext, path: string): string {
  return existsSync(path) ? path : missing(context, `${path} is not installed`);
}

/** For a test of signals, symbolic links or shell scripts, which skips on Windows. */
export function posixOnly(context: TestContext): void {
  if (process.platform === 'win32') context.skip('Windows lacks what this test uses');
}

const scratchFolders: string[] = [];
afterAll(() => scratchFolders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder that is removed after the test file. Its name has a space, as users' folders do. */
export function scratch(): string {
  scratchFolders.push(mkdtempSync(join(tmpdir(), 'ign test-')));
  return scratchFolders.at(-1)!;
}

/**
 * Runs `work` once for each file that it writes whole, on a disk that is full from that file on, and then again with
 * room. Each must fail in one line, and then end as an unbroken run does. `work` gives what to compare.
 */
export async function expectToSurviveFullDisk(work: (folder: string) => Promise<unknown>): Promise<void> {
  const handle = await open(join(scratch(), 'any'), 'w');
  const sync = vi.spyOn(Object.getPrototypeOf(handle), 'sync').mockResolvedValue(undefined);
  await handle.close();
  const outcome = async (folder: string) => [await work(folder), readdirSync(folder, { recursive: true }).sort()];
  try {
    const unbroken = await outcome(scratch());
    const writes = sync.mock.calls.length;
    expect(writes).toBeGreaterThan(0);
    for (let room = 0; room < writes; room++) {
      let count = 0;
      sync.mockImplementation(async () => {
        if (count++ >= room) throw Object.assign(new Error(), { code: 'ENOSPC' });
      });
      const [folder, message] = [scratch(), expect.stringMatching(/^.+: the disk is full.+$/)];
      await expect(work(folder), `at write ${room}`).rejects.toMatchObject({ code: 'DISK_FULL', message });
      sync.mockResolvedValue(undefined);
      expect(await outcome(folder), `after write ${room}`).toEqual(unbroken);
    }
  } finally {
    sync.mockRestore();
  }
}
