import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { posixOnly, scratch } from 'test-support';
import { expect, test } from 'vitest';
import { readLimited } from '../src/files.js';
import { makeScratchFolder, ownMark } from '../src/leftovers.js';
import { temporaryPath, writeOutput } from '../src/write.js';

const endedPid = spawnSync(process.execPath, ['--version']).pid.toString(16).padStart(8, '0');
const ofEnded = (path: string) => path.replace(ownMark(), ownMark().slice(0, 8) + endedPid);

test('an output clears the temporary files of ended processes, and no others', async () => {
  const folder = scratch();
  const live = temporaryPath(join(folder, 'b.plain'));
  const elsewhere = ofEnded(live).replace(ownMark().slice(0, 8), '0'.repeat(8));
  for (const path of [live, elsewhere, ofEnded(live)]) writeFileSync(path, 'half');
  await writeOutput(join(folder, 'a.plain'), 'whole', {});
  expect(readdirSync(folder).sort()).toEqual(['a.plain', basename(live), basename(elsewhere)].sort());
});

test('so does a scratch folder', async () => {
  const parent = scratch();
  const live = await makeScratchFolder('data', parent);
  mkdirSync(join(ofEnded(live), 'inner'), { recursive: true });
  await makeScratchFolder('sql', parent);
  expect([live, ofEnded(live)].map(existsSync)).toEqual([true, false]);
});

test('a limit on size holds for what has no size', async (context) => {
  posixOnly(context);
  await expect(readLimited('/dev/zero', 100_000)).rejects.toMatchObject({ code: 'TOO_LARGE' });
});
