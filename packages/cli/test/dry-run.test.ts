import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cli, cliJson, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';

const imported = { import: join(repository, 'examples/data/validation.binpack'), depth: 5, eval: 'hce' };
const train = { arch: 'halfkp_32x2-8-8', positions: '40k' };

function saveRecipe(recipe: object): string {
  const path = join(scratch(), 'recipe.json');
  writeFileSync(path, JSON.stringify({ version: 1, key: 'throwaway', hardware: 'own', threads: 1, ...recipe }));
  return path;
}

test('a dry run writes nothing, agrees with the real run, and then finds its work done', async () => {
  const data = { good: { ...imported, source: 'Igel 2.6.0' }, banned: { ...imported, source: 'Igel 2.7.0' } };
  const path = saveRecipe({ data, train: { ...train, validation: 'banned', allowRepeats: true } });
  const outcome = async (...flags: string[]) => {
    const { status, stdout } = await cli(['run', path, '--json', ...flags]);
    expect(status).toBe(1);
    return JSON.parse(stdout);
  };
  const rules = ({ violations }: { violations: { rule: number }[] }) => violations.map(({ rule }) => rule);

  const plan = await outcome('--dry-run');
  expect(readdirSync(dirname(path))).toEqual(['recipe.json']);
  expect(plan.steps).toMatchObject([
    { action: 'import', name: 'good', done: false },
    { action: 'import', name: 'banned', done: false },
    { action: 'train', done: false, positions: 40_000 },
  ]);
  expect(plan.steps[2].bytes).toBeGreaterThan(40960 * 32 * 2);
  expect(rules(plan)).toContain(3);
  expect(rules((await outcome()).check)).toEqual(rules(plan));

  const after = await outcome('--dry-run');
  expect(after.steps).toMatchObject([114_386, 114_386, 40_000].map((positions) => ({ done: true, positions })));
  expect(rules(after)).toEqual(rules(plan));
});

test('years of work are judged without doing them', async () => {
  const path = saveRecipe({
    data: { games: { generate: 'builtin', depth: 1, positions: '1000b' } },
    train: { ...train, positions: '2000b' },
    check: { policy: 'own-data:ign-train' },
  });
  const { accepted, steps } = await cliJson(['run', path, '--dry-run']);
  expect(accepted).toBe(true);
  expect(steps).toMatchObject([{ positions: 1e12 }, { positions: 2e12 }]);
  // Games take about 6 bytes a position, and a short trial's index and manifest a little more.
  expect(Math.abs(steps[0].bytes / 1e12 - 8)).toBeLessThan(4);
});

test('a recipe without a key is warned of the rejection to come', async () => {
  const generations = { rounds: 2, engine: 'builtin', generate: { depth: 1, positions: 200 }, match: { depth: 1 } };
  const path = saveRecipe({ key: undefined, generations, train, check: { policy: 'own-data:ign-train' } });
  const { status, stdout } = await cli(['run', path, '--dry-run']);
  expect(stdout).toMatch(/generate self-play, 2 rounds +400 .*rule 4: .* is not signed.*would be rejected/s);
  expect(status).toBe(1);
});

test('self-play with a tree search has an estimate, however long its searches', async () => {
  const net = join(import.meta.dirname, 'fixtures/zero-v1/net.onnx');
  const games = { generate: 'builtin', net, nodes: 100_000, positions: 20, options: { Games: 2 }, maxPlies: 20 };
  const { stdout } = await cli(['run', saveRecipe({ data: { games }, train }), '--dry-run', '--json']);
  expect(JSON.parse(stdout).steps[0]).toMatchObject({ action: 'generate', seconds: expect.any(Number) });
});
