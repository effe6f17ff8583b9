import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from '../../provenance/node_modules/ajv/dist/2020.js';
import { cli, cliJson, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';
import { readRecipe } from '../src/recipe/read.js';
import { recipeSchema } from '../src/recipe/schema.js';

const recipe = `version: 1
key: throwaway
hardware: own
data:
  games: { import: games.binpack, source: Igel 2.6.0, depth: 5, eval: hce }
train:
  arch: halfkp_32x2-8-8
  generation: ign-0
  positions: 40k
`;

function folderWith(text: string, name = 'recipe.yaml') {
  const folder = scratch();
  copyFileSync(join(repository, 'examples/data/validation.binpack'), join(folder, 'games.binpack'));
  writeFileSync(join(folder, name), text);
  return { folder, path: join(folder, name) };
}

test('the schema is valid, and has every key of version 1', () => {
  const keysOf = (node: object, place = ''): string[] =>
    Object.entries(node).flatMap(([key, value]) =>
      value?.constructor === Object ? [`${place}/${key}`, ...keysOf(value, `${place}/${key}`)] : [],
    );
  const first = JSON.parse(readFileSync(join(repository, 'packages/cli/schemas/recipe.v1.json'), 'utf8'));
  expect(new Ajv2020().validateSchema(recipeSchema)).toBe(true);
  const now = keysOf(recipeSchema);
  expect(keysOf(first).filter((key) => !now.includes(key))).toEqual([]);
});

test('a recipe runs to a verdict, resumes, and redoes only what a change touches', async () => {
  const { folder, path } = folderWith(recipe);
  const { status, stdout } = await cli(['run', path]);
  expect(status).toBe(0);
  const [, name] = /\| ign-0 \| halfkp_32x2-8-8 \| Igel 2.6.0 \| 114k d5 \| HCE \| (ign-0-[0-9a-f]{8}) \|/.exec(
    stdout,
  )!;
  expect(stdout).toMatch(new RegExp(`accepted: ${name} under the ign policy\n$`));
  expect(await cliJson(['run', path])).toMatchObject({ name, resumedAt: 40000, accepted: true });

  writeFileSync(path, `${recipe}  seed: 2\n`);
  expect((await cliJson(['run', path])).name).not.toBe(name);
  expect(readdirSync(join(folder, 'out/recipe/data'))).toHaveLength(1);
  expect(readdirSync(join(folder, 'out/recipe')).filter((entry) => entry.startsWith('train-'))).toHaveLength(2);
});

test('a banned source exits 1 and names the rule', async () => {
  const { status, stdout } = await cli(['run', folderWith(recipe.replace('2.6.0', '2.7.0')).path]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/rule 3/i);
});

test.each([
  [recipe.replace('positions', 'postions'), /recipe.yaml:9: unknown key "postions".*did you mean "positions"/],
  [recipe.replace('import:', 'imprt:'), /recipe.yaml:5: unknown key "imprt".*did you mean "import"/],
  [recipe.replace('40k', 'many'), /recipe.yaml:9: .*must look like/],
  [recipe.replace('40k', '"0"'), /"positions" must be >= 1/],
  [`${recipe}  data: gmes\n`, /"gmes".*did you mean "games"/],
  [recipe.replace('halfkp_', 'halfpk_'), /unknown architecture "halfpk_32x2-8-8"/],
  [recipe.replace('games.binpack', 'absent.binpack'), /absent.binpack: no such file/],
])('a wrong recipe exits 2 with its cause (%#)', async (text, message) => {
  const { status, stderr } = await cli(['run', folderWith(text).path]);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

test('JSON, and YAML with a BOM and CRLF, read alike', async () => {
  const { folder, path } = folderWith(`\ufeff${recipe.replaceAll('\n', '\r\n\r\n')}`);
  const games = { import: 'games.binpack', source: 'Igel 2.6.0', depth: 5, eval: 'hce' };
  const train = { arch: 'halfkp_32x2-8-8', generation: 'ign-0', positions: 40000 };
  writeFileSync(
    join(folder, 'recipe.json'),
    JSON.stringify({ version: 1, key: 'throwaway', hardware: 'own', data: { games }, train }),
  );
  expect(await readRecipe(path)).toEqual(await readRecipe(join(folder, 'recipe.json')));
});

test('the words that stand for a path are read in any letter case', async () => {
  const path = join(scratch(), 'recipe.yaml');
  const generations = '{ rounds: 1, engine: BuiltIn, net: Random, generate: { positions: 1k }, match: {} }';
  writeFileSync(path, `version: 1\nkey: THROWAWAY\ngenerations: ${generations}\ntrain: { arch: zero }\n`);
  expect(await readRecipe(path)).toMatchObject({ key: 'throwaway', generations: { engine: 'builtin', net: 'random' } });
});
