// What users stored with an earlier release must keep opening. Add fixtures for a new version; never change these.
import { fileURLToPath } from 'node:url';
import { join } from 'node:path';
import { exportNet, netInfo } from 'ign-train';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { readRecipe } from '../src/recipe/read.js';

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

test('a checkpoint of version 1 exports the net that it did then', async () => {
  const checkpoint = fixture('checkpoint.v1.ckpt');
  expect(await netInfo(checkpoint)).toMatchObject({ arch: 'chess768_32x2-1', positionsSeen: 2000 });
  expect((await exportNet(checkpoint, join(scratch(), 'net.bin'))).sha256).toBe(
    '813426a467531b8e58570d91ab752011c047a8bfbe88f40a18649f4a853c8e32',
  );
});

test('a recipe of version 1 reads as it did then', async () => {
  const { data, train } = await readRecipe(fixture('recipe.v1.yaml'));
  expect(data.old).toMatchObject({ import: [fixture('a.binpack'), fixture('b.binpack')], source: 'Igel 2.6.0' });
  expect(data.fresh).toEqual({ generate: fixture('igel'), depth: 12, positions: 5e6 });
  expect(train.stages).toMatchObject([{ positions: 2e9 }, { data: { old: 1, fresh: 3 }, finalScoreWeight: 0.7 }]);
});
