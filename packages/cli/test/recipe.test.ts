import { execSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { runRecipe } from 'ign-train';
import { Ajv2020 } from '../../provenance/node_modules/ajv/dist/2020.js';
import { cli, cliJson, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';
import { shellCommand } from '../../play/src/build-engine.js';
import { archName } from '../src/train/families.js';
import { readRecipe } from '../src/recipe/read.js';
import { recipeSchema } from '../src/recipe/schema.js';
import { dataFolder, trainFolder } from '../src/recipe/steps.js';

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
  const first = readFileSync(join(repository, 'packages/cli/test/fixtures/recipe.v1.keys.txt'), 'utf8')
    .trim()
    .split('\n');
  expect(new Ajv2020().validateSchema(recipeSchema)).toBe(true);
  // A new kind of step lengthens the chain of alternatives.
  const now = keysOf(recipeSchema).map((key) => key.replace(/(\/else)+/, '/else'));
  expect(first.filter((key) => !now.includes(key))).toEqual([]);
});

test('a recipe runs to a verdict, resumes, and redoes only what a change touches', async () => {
  const { folder, path } = folderWith(recipe);
  const { status, stdout } = await cli(['run', path]);
  expect(status).toBe(0);
  const [, name] = /\| ign-0 \| halfkp_32x2-8-8 \| Igel 2.6.0 \| 114k d5 \| HCE \| (ign-0-[0-9a-f]{8}) \|/.exec(
    stdout,
  )!;
  expect(stdout).toMatch(new RegExp(`accepted: ${name} under the ign policy, resting on declared facts\n$`));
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
  [recipe.replace('depth: 5', 'depth: 5.5k5'), /recipe.yaml:5: .*must look like/],
  [`${recipe}threads: 0k\n`, /recipe.yaml: "threads" must be a whole number from 1, not 0/],
  [recipe.replace('games.binpack', '"*.pgn"'), /recipe.yaml: no file or folder matches .*\*.pgn/],
  [recipe.replace('version: 1', 'version: 4'), /recipe.yaml:1: "version" must be one of 1, 2, 3, not 4/],
  [recipe.replace('games.binpack', 'absent.binpack'), /absent.binpack: no such file/],
])('a wrong recipe is refused as input, with its cause (%#)', async (text, message) => {
  await expect(runRecipe(folderWith(text).path)).rejects.toMatchObject({
    kind: 'input',
    message: expect.stringMatching(message),
  });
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

test('the steps of a recipe of version 1 keep their folders, whatever keys that cannot change the result say', async () => {
  const { data, train } = await readRecipe(join(import.meta.dirname, 'fixtures/steps.v1.yaml'));
  const context = { out: 'out', game: 'chess', signing: { hardware: 'own' } };
  Object.assign(data.games, { allowClamped: true, queue: 'redis://localhost', trust: ['worker.pub'] });
  const sets = Object.fromEntries(Object.keys(data).map((name) => [name, data.set.folder]));
  const folders = Object.entries(data).map(([name, step]) => dataFolder(name, step, context));
  expect((await Promise.all([...folders, trainFolder(train, sets, context)])).map((path) => basename(path))).toEqual([
    'files-7e889474',
    'file-a1415a36',
    'games-33073a55',
    'other-4dc3f770',
    'arrow',
    'train-4d34d9c6',
  ]);
});

test.for([
  ['X={net}', 'X="%NET%"'],
  ['"X={net}"', '"X=%NET%"'],
  ['X="$NET"', 'X="%NET%"'],
  ["'X={net}'", undefined],
  ['"X="\'\'{net}', undefined],
])("%s in a build command is the net's path, as one word", ([word, onWindows]) => {
  const NET = '/my nets/it\'s "a" $net; `x`.bin';
  if (onWindows) expect(shellCommand(`make ${word}`, 'win32')).toBe(`make ${onWindows}`);
  if (process.platform === 'win32') return;
  expect(execSync(shellCommand(`printf '<%s>' ${word}`), { env: { NET }, encoding: 'utf8' })).toBe(`<X=${NET}>`);
});

const net = `name: small
inputs: { pieces: {} }
accumulator: { width: 32, scale: 255, activation: screlu }
layers: [{ width: 1, type: i16, scale: 64, beforeBias: { divide: 255 } }]
value: { scale: 400 }
file: [l0w, l0b, l1w, l1b]
`;
const withNet = (text: string) => recipe.replace(' halfkp_32x2-8-8\n', `\n${text.replace(/^(?=.)/gm, '    ')}`);

test('a description is the same architecture in the recipe and in a file beside it', async () => {
  const { folder, path } = folderWith(recipe.replace('halfkp_32x2-8-8', 'net.yaml'));
  writeFileSync(join(folder, 'net.yaml'), net);
  const archOf = async (path: string) => archName((await readRecipe(path)).train.arch);
  expect(await archOf(path)).toMatch(/^small@/);
  expect(await archOf(folderWith(withNet(net)).path)).toBe(await archOf(path));
  expect(await archOf(folderWith(withNet(net.replace('32', '48'))).path)).not.toBe(await archOf(path));
  await expect(archOf(folderWith(withNet(net.replace('l1b]', 'l1b, { pda: 4 }]'))).path)).rejects.toThrow(
    /recipe.yaml:13: unknown key "pda".*did you mean "pad"/,
  );
});
