import { join } from 'node:path';
import { cli, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';

const games = join(repository, 'examples/data/validation.binpack');
const train = (backend: string) =>
  cli(['train', '--arch', 'chess768_32x2-1', '--data', games, '--positions', '100', '--out', scratch()], {
    env: { IGN_TRAIN_BACKEND: backend },
  });

test('the first line of a run names the slow fallback, and no later line does', async () => {
  const { status, stderr } = await train('typescript');
  const [first, ...rest] = stderr.split('\n');
  expect([status, first]).toEqual([0, expect.stringMatching(/^warning: the TypeScript kernels are in use/)]);
  expect(rest.join()).not.toContain('TypeScript');
});

test('a misspelt backend is refused before any work', async () => {
  expect(await train('avx51')).toMatchObject({
    status: 2,
    stderr: 'error: IGN_TRAIN_BACKEND: "avx51" is no backend (did you mean "avx512"?) [BAD_BACKEND]\n',
  });
});
