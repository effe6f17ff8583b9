import { execFile } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cliJson, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';

const examples = join(repository, 'examples');
const read = (name: string) => readFileSync(join(examples, name), 'utf8');
const games = join(examples, 'data/validation.binpack');

/** The same recipe with narrow nets, little data and short searches. */
function shrunk(name: string): string {
  // A recipe that is measured on the small file must train on other games.
  const training = read(name).includes('validation.binpack') ? join(examples, 'data/train-1.binpack') : games;
  return read(name)
    .replace(/_\d+x2-/, '_32x2-')
    .replace(/positions: [\d.]+[kmb]/g, 'positions: 1k')
    .replace(/depth: \d+/g, 'depth: 1')
    .replace(/rounds: \d+/, 'rounds: 1')
    .replace(/games: \d+(\n +minElo: .*)?/, 'games: 2\n    minElo: -10000')
    .replace(/nodes: \d+/g, 'nodes: 20')
    .replace('net: random', 'net: random\n  options: { Games: 4 }')
    .replace(/(data|games)\/[\w-]+\.binpack/g, (path) =>
      JSON.stringify(path.includes('validation') ? games : training),
    );
}

test('the README names every example', () => {
  const files = ['.', 'ign'].flatMap((folder) => readdirSync(join(examples, folder)));
  for (const name of files.filter((name) => /\.(yaml|mjs)$/.test(name))) expect(read('README.md')).toContain(name);
});

// reversi.yaml is run by the Reversi tests, and igel-history.yaml is no recipe.
test.each([
  'igel.yaml',
  'generations-quick.yaml',
  'generations.yaml',
  'zero.yaml',
  'zero-self-play.yaml',
  'reversi-generations.yaml',
])('%s runs', async (name) => {
  const folder = scratch();
  cpSync(join(examples, 'policies'), join(folder, 'policies'), { recursive: true });
  writeFileSync(join(folder, name), shrunk(name));
  expect(await cliJson(['run', name, '--threads', '1'], { cwd: folder })).toMatchObject({ accepted: true });
});

test.each(['bullet.yaml', 'stockfish.yaml'])('%s runs', async (name) => {
  const cwd = scratch();
  const net = 'nets/bullet-multi-layer.yaml';
  cpSync(join(examples, 'policies'), join(cwd, 'policies'), { recursive: true });
  mkdirSync(join(cwd, 'nets'));
  writeFileSync(join(cwd, net), read(net).replace('width: 1024', 'width: 32'));
  writeFileSync(join(cwd, name), shrunk(name).replace(/batch: \d+/, 'batch: 100'));
  expect(await cliJson(['run', name, '--threads', '1'], { cwd })).toMatchObject({ accepted: true });
});

test('ign-0 to ign-3 build on each other, with the built-in engine in the place of Igel', async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, 'nets'));
  await cliJson(['keygen', '--out', 'author'], { cwd });
  writeFileSync(join(cwd, 'policy.yaml'), 'version: 1\nengines: [{ name: ign-train }, { name: Igel }]\n');
  for (const generation of ['ign-0', 'ign-1', 'ign-2', 'ign-3']) {
    // A search with a net that knows nothing is slow, so these play few and short games.
    const recipe = shrunk(`ign/${generation}.yaml`)
      .replace(/engines\/igel-[\d.]+/g, 'builtin')
      .replace(/1k, seed/g, '60, maxPlies: 20, seed');
    writeFileSync(join(cwd, 'recipe.yaml'), recipe.replace('policy: ign', 'policy: policy.yaml'));
    const { net, manifest, accepted, row } = await cliJson(['run', 'recipe.yaml', '--threads', '1'], { cwd });
    expect([accepted, row.generation]).toEqual([true, generation]);
    copyFileSync(join(cwd, net), join(cwd, `nets/${generation}.nnue`));
    copyFileSync(join(cwd, manifest), join(cwd, `nets/${generation}.nnue.sigstore.json`));
  }
}, 600_000);

test.each([
  ['train.mjs', /a queen up is worth -?\d+ cp/],
  ['signed.mjs', /accepted: gen-0-\w+ under the ign policy/],
  ['custom-features.mjs', /a queen up is worth -?\d+ cp/],
  ['zero-tower.mjs', /\.onnx: trained on tfjs-\w+; policy accuracy \d/, '512'],
])('%s runs', async (name, output, positions = '20000') => {
  const { stdout } = await promisify(execFile)(process.execPath, [join(examples, name), scratch(), positions]);
  expect(stdout).toMatch(output);
});
