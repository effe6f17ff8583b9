import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliJson, repository, scratch, systemProgram } from 'test-support';
import { expect, test } from 'vitest';
import { init } from '../src/index.js';

test.each(['chess', 'reversi', 'zero'])(
  'the %s recipe that init writes runs, and passes its own policy',
  async (game) => {
    const folder = scratch();
    await cliJson(['init', folder, '--game', game]);
    const recipe = join(folder, 'recipe.yaml');
    const shorter = readFileSync(recipe, 'utf8')
      .replace(/depth: \d/, 'depth: 1')
      .replace(/nodes: \d+/g, 'nodes: 8')
      .replace('rounds: 2', 'options: { Games: 4 }\n  rounds: 1')
      .replace(/games: 40\s+minElo: -100/, 'games: 2\n    minElo: -10000')
      .replace(/\d0+k/, '2k')
      .replace('5m', '20k');
    writeFileSync(recipe, shorter);
    const [, schema] = /^# yaml-language-server: \$schema=(.*)/.exec(shorter)!;
    expect(JSON.parse(readFileSync(join(folder, schema), 'utf8')).title).toBe('ign-train recipe');
    expect(await cliJson(['run', recipe])).toMatchObject({ accepted: true });
  },
);

test('init keeps what exists', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'policy.yaml'), 'mine');
  writeFileSync(join(folder, '.gitignore'), 'build');
  expect((await init(folder)).kept).toEqual([join(folder, 'policy.yaml')]);
  expect((await init(folder)).written).toEqual([]);
  expect(['policy.yaml', '.gitignore'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual([
    'mine',
    'build\n*.key\n',
  ]);
});

test('actionlint accepts the workflow together with action.yml, and would notice a wrong input', async (context) => {
  const actionlint = systemProgram(context, 'actionlint');
  const folder = scratch();
  await init(folder);
  for (const name of ['.git', '.github/ign-train']) mkdirSync(join(folder, name));
  copyFileSync(join(repository, 'action.yml'), join(folder, '.github/ign-train/action.yml'));
  const lint = () => spawnSync(actionlint, { cwd: folder, encoding: 'utf8' });
  expect(lint()).toMatchObject({ status: 0, stdout: '' });
  const workflow = join(folder, '.github/workflows/ign-check.yml');
  writeFileSync(workflow, readFileSync(workflow, 'utf8').replace('trust:', 'trusts:'));
  expect(lint().stdout).toContain('input "trusts" is not defined');
});
