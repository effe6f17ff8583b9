import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readManifest } from '@ign-train/provenance';
import { trainingStatement } from '@ign-train/provenance/internal';
import { cli, cliJson, posixOnly, repository, scratch, startCli } from 'test-support';
import { expect, test } from 'vitest';
import { readRecipe } from '../src/recipe/read.js';

/** Nets this small lose every game, so the bar is out of the way unless a test raises it. */
function saveRecipe(changes: object = {}, folder = scratch()) {
  const generations = {
    rounds: 2,
    engine: 'builtin',
    options: { Hash: 1 },
    generate: { depth: 1, positions: 1000 },
    match: { depth: 1, games: 4, minElo: -10_000 },
    ...changes,
  };
  const recipe = {
    ...{ version: 1, out: 'out', key: 'throwaway', hardware: 'own', threads: 1, generations },
    train: { arch: 'chess768_hm_32x2-1', positions: '150k', batch: 512, learningRate: 0.01 },
    check: { policy: join(repository, 'examples/policies/builtin.yaml') },
  };
  const path = join(folder, 'recipe.json');
  writeFileSync(path, JSON.stringify(recipe));
  return { path, folder, out: join(folder, 'out') };
}

const claimsOf = async (net: string) => trainingStatement(await readManifest(net))!.predicate;

test('each generation teaches the next, and a run killed at any step ends the same', async () => {
  const { path, out } = saveRecipe();
  const { accepted, generations } = await cliJson(['run', path]);
  const [first, second] = generations.rounds;
  expect(accepted).toBe(true);
  expect(generations.rows).toMatchObject([
    { generation: 'gen-0', dataType: 'HCE', quantity: '1k d1', net: first.name },
    { generation: 'gen-1', dataType: 'HCE, NNUE', quantity: '2k d1', net: second.name },
  ]);
  expect((await readManifest(second.data)).head.predicate).toMatchObject({
    sources: [{ teacher: { sha256: first.sha256 } }],
  });
  expect(await claimsOf(generations.best)).toMatchObject({
    startingWeights: { sha256: first.sha256 },
    match: { passed: true, games: 4, elo: second.match.elo, second: { teacher: { sha256: first.sha256 } } },
  });

  const check = await cli([
    'check',
    generations.best,
    '--policy',
    'ign',
    '--trust',
    join(out, 'throwaway.pub'),
    '--json',
  ]);
  expect(check.status).toBe(1);
  expect(new Set(JSON.parse(check.stdout).violations.map(({ rule }) => rule))).toEqual(new Set([1]));

  const writtenAt = statSync(second.manifest).mtimeMs;
  expect((await cli(['run', path])).stdout).toContain(`against    ign-train 0.1.0 (${first.name})`);
  expect(statSync(second.manifest).mtimeMs).toBe(writtenAt);

  const broken = saveRecipe();
  const count = (prefix: string, folder = broken.out) =>
    existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith(prefix)).length : 0;
  for (const hasBegun of [
    () => count('match-'),
    () => count('gen-1', join(broken.out, 'data')),
    () => count('train-') > 1,
  ]) {
    const child = startCli(['run', broken.path]);
    const exit = once(child, 'exit');
    while (!hasBegun() && child.exitCode === null) await sleep(10);
    child.kill('SIGKILL');
    expect(await exit).toEqual([null, 'SIGKILL']);
  }
  const outcome = ({ name, match }) => [name, match.pentanomial, match.ends];
  expect((await cliJson(['run', broken.path])).generations.rounds.map(outcome)).toEqual([first, second].map(outcome));
});

test('a candidate that fails does not teach, and the next one gets new games', async () => {
  const { path, out } = saveRecipe({ keepData: 1, match: { depth: 1, games: 4 } });
  const { status, stdout } = await cli(['run', path, '--json']);
  const { rounds, best, rows } = JSON.parse(stdout).generations;
  expect([status, best, rows, existsSync(join(out, 'best.bin'))]).toEqual([1, null, [], false]);
  const claims = await Promise.all(rounds.map(({ net }) => claimsOf(net)));
  expect(claims).toMatchObject(Array(2).fill({ generation: 'gen-0', training: [{}], match: { passed: false } }));
  expect(claims[1].startingWeights).toBeUndefined();
  expect(claims[1].training[0].sha256).not.toBe(claims[0].training[0].sha256);
  expect((await readManifest(rounds[1].data)).head.predicate).toMatchObject({ sources: [{ evaluation: 'hce' }] });
});

test.for([2, undefined])(
  'rescoring with %s neighbours trains on them beside the games, or else in their place',
  async (neighbours) => {
    const { path } = saveRecipe({ keepData: 1, rescore: { static: true, neighbours } });
    const { accepted, generations } = await cliJson(['run', path]);
    const [first, second] = generations.rounds;
    const [games, rescored] = await Promise.all([second.data, second.rescored].map((set) => readManifest(set)));
    expect(accepted).toBe(true);
    expect(rescored.head.predicate).toMatchObject({
      positions: 1000 * (neighbours ?? 1),
      parents: [{ sha256: games.sha256 }],
      sources: [{ staticEval: true, teacher: { sha256: first.sha256 } }],
    });
    expect((await claimsOf(second.net)).training.map(({ sha256 }) => sha256)).toEqual(
      neighbours ? [games.sha256, rescored.sha256] : [rescored.sha256],
    );
    const { steps } = await cliJson(['run', path, '--dry-run']);
    expect(steps.find(({ action }) => action === 'rescore').positions).toBe(2000 * (neighbours ?? 1));
  },
);

test('an engine that embeds its net is built for each candidate, and a stale build is refused', async (context) => {
  posixOnly(context);
  const folder = scratch();
  // A script with the net appended. It unpacks the net for the built-in engine, and hides the EvalFile option.
  const engine = `"${process.execPath}" "${join(repository, 'packages/cli/dist/bin.js')}" engine --net "$0.$$"`;
  const script = `#!/bin/sh\ntail -n +3 "$0" > "$0.$$"; ${engine} | grep --line-buffered -v EvalFile; exit\n`;
  writeFileSync(join(folder, 'source'), script);
  const build = 'cat source "$NET" > program && chmod +x program && echo built >> builds';
  const changes = { rounds: 1, name: 'own', first: 3, teacher: 'builtin', engine: 'program', build };

  const { path } = saveRecipe(changes, folder);
  const [round] = (await cliJson(['run', path])).generations.rounds;
  expect(round.name).toMatch(/^own-3-/);
  expect(round.match.first.teacher).toMatchObject({ evidence: 'binary', sha256: round.sha256 });
  expect(readFileSync(join(folder, 'builds'), 'utf8')).toBe('built\n');

  for (const [command, cause] of [
    ['cp source program', 'does not hold the bytes'],
    ['exit 1', 'failed; its output is in'],
  ]) {
    saveRecipe({ ...changes, build: command }, folder);
    expect(await cli(['run', path])).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
  }
});

test.for([
  [{ match: { games: 4 } }, 'give one limit'],
  [{ match: { depth: 1, games: 5 } }, 'games'],
  [{ match: { depth: 1, sprt: { elo0: 5, elo1: 0 } } }, 'SPRT'],
  [{ rescore: { static: true, depth: 2 } }, 'takes no depth'],
  [{ rescore: { neighbours: 2 } }, 'generations.rescore: give either a depth'],
  [{ rescore: { static: true, carry: 2 } }, 'carry'],
  [{ build: 'make' }, '"build" needs a "teacher"'],
  [{ teacher: 'builtin', engine: 'no-such-engine' }, 'no such program'],
] as const)('%j is refused before any work', async ([changes, message]) => {
  const { path, out } = saveRecipe(changes);
  expect(await cli(['run', path])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(out)).toBe(false);
});

test.for(['generations-quick.yaml', 'generations.yaml'])('the example %s is a recipe', async (name) => {
  expect((await readRecipe(join(repository, 'examples', name))).generations).toMatchObject({ engine: 'builtin' });
});
