// The library's calls through OpenCL on the CPU.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bench, importData, runRecipe, train, verify } from 'ign-train';
import { cliJson, repository, scratch } from 'test-support';
import { beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { pocl } from '../../../test-support/gpu.js';
import { PINNED_DIGESTS, PINNED_PARAMETERS } from './pinned.js';

const home = scratch();
const data = join(home, 'data');
const device = 'opencl';

beforeAll(() => importData([join(repository, 'examples/data/validation.binpack')], data));
beforeEach((context) => Object.entries(pocl(context)).forEach(([name, value]) => vi.stubEnv(name, value)));

test.each(PINNED_DIGESTS)('a small %s run has its pinned digest', async (arch, digest) => {
  const result = await train({ arch, data, out: scratch(), threads: 1, device, parameters: PINNED_PARAMETERS });
  expect([result.backend, result.sha256.slice(0, 16)]).toEqual([device, digest]);
});

test("a recipe runs on a device to the CPU's net, which is then verified and timed there", async () => {
  const arch = 'chess768_32x2-1';
  const recipe = join(home, 'recipe.json');
  const games = { generate: 'builtin', depth: 1, positions: 1500 };
  await cliJson(['keygen', '--out', join(home, 'author')]);
  const steps = { data: { games }, train: { arch, data: 'games', positions: 1024, batch: 128 } };
  writeFileSync(recipe, JSON.stringify({ version: 2, key: 'author.key', hardware: 'own', ...steps }));
  const onCpu = await runRecipe(recipe, { out: scratch(), threads: 1, device: 'cpu' });
  const onDevice = await runRecipe(recipe, { out: scratch(), threads: 1, device });
  expect([onCpu.backend, onDevice.backend, onDevice.sha256]).toEqual(['cpu', device, onCpu.sha256]);

  const director = {
    data: [onCpu.data.games],
    policy: 'own-data:ign-train',
    trust: [join(home, 'author.pub')],
    games: 2,
  };
  expect(await verify(onCpu.net, { ...director, threads: 1, device })).toMatchObject({
    verified: true,
    backend: device,
  });
  const timed = await bench({ arch, data: [onCpu.data.games], positions: 512, batch: 128, threads: 1, device });
  expect(timed).toMatchObject({ backend: device, positions: 512, startSeconds: expect.any(Number) });
});

test('a Reversi net refuses a GPU', async () => {
  await expect(train({ arch: 'edax-linear', data, out: scratch(), device })).rejects.toThrow(
    /--device opencl: .* only on the CPU/,
  );
});
