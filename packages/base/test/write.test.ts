import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { temporaryPath, withFolderLock, writeOutput } from '../src/internal.js';

const contents = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

test('an output keeps every file that it would replace, with its companion, unless forced', async () => {
  const folder = scratch();
  const path = join(folder, 'b.txt');
  const warnings: string[] = [];
  const options = { companions: ['.sig'], onWarning: (message: string) => warnings.push(message) };
  await writeOutput(path, 'one', options);
  await writeOutput(path, 'one', options);
  expect(warnings).toEqual([]);
  writeFileSync(`${path}.sig`, 'signed');
  await writeOutput(path, 'one', options);
  await writeOutput(path, async (temporary) => writeFileSync(temporary, 'two'), options);
  await writeOutput(path, 'three', { ...options, force: true });
  expect(contents(folder)).toEqual({
    'b.txt': 'three',
    'b.txt.bak': 'one',
    'b.txt.bak.sig': 'signed',
    'b.txt.bak2': 'one',
  });
  expect(warnings).toEqual([expect.stringMatching(/kept as .*b\.txt\.bak \(--force/), expect.stringContaining('bak2')]);
});

test('an output that fails, or names a folder, moves nothing', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'b.txt'), 'old');
  const full = () => Promise.reject(Object.assign(new Error(), { code: 'ENOSPC' }));
  await expect(writeOutput(join(folder, 'b.txt'), full, {})).rejects.toMatchObject({ code: 'DISK_FULL' });
  expect(contents(folder)).toEqual({ 'b.txt': 'old' });
  mkdirSync(join(folder, 'sub'));
  await expect(writeOutput(join(folder, 'sub'), 'new', {})).rejects.toThrow(/this is a folder/);
});

test('clearing up deletes what a killed writer left, and nothing that only looks like it', async () => {
  const folder = scratch();
  const mine = ['.lock-notes', '.lock-4194305-1', 'checkpoint.ckpt.20260101.tmp', 'plan.20260101.tmp'].sort();
  for (const name of [...mine, basename(temporaryPath('shard'))]) writeFileSync(join(folder, name), 'text');
  await withFolderLock(folder, async () => {});
  expect(readdirSync(folder).sort()).toEqual(mine);
});

test('the lock does not go by process numbers, which mean nothing in another container', async () => {
  const folder = scratch();
  await withFolderLock(folder, async () => {
    const [claim] = readdirSync(folder);
    renameSync(join(folder, claim), join(folder, claim.replace(/\d+/, '4194305')));
    await expect(withFolderLock(folder, async () => {})).rejects.toMatchObject({ code: 'FOLDER_IN_USE' });
  });
  const [dead] = readdirSync(folder);
  renameSync(join(folder, dead), join(folder, dead.replace(/\d+/, String(process.ppid))));
  await withFolderLock(folder, async () => {});
  expect(readdirSync(folder)).toEqual([]);
});
