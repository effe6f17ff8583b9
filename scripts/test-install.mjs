// Installs ign-train as users do, outside the checkout, and runs a recipe with it. It needs the npm registry.
//   node scripts/test-install.mjs [tarballs] [git]
// On Node 20, NEW_NODE names a Node 24 for npm 12.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'ign-install-'));
const install = ['install', '--no-audit', '--no-fund', '--prefer-offline', '--foreground-scripts'];
const noCompiler = { CXX: join(scratch, 'no-compiler') };

function run(cwd, program, args, env) {
  const result = spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, IGN_TRAIN_KEY: '', ...env },
  });
  assert.equal(result.status, 0, `${program} ${args.join(' ')}\n${result.error ?? result.stdout + result.stderr}`);
  return result;
}

const installed = (folder, name, ...args) => run(folder, join(folder, 'node_modules/.bin', name), args);
const passed = (what) => console.log(`ok at ${Math.round(process.uptime())} s: ${what}`);

function project(name, packages, env) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  const { stdout, stderr } = run(folder, 'npm', [...install, ...packages], env);
  return { folder, log: stdout + stderr };
}

function runRecipe(folder, out) {
  copyFileSync(join(root, 'examples/data/validation.binpack'), join(folder, 'games.binpack'));
  const data = { games: { import: 'games.binpack', source: 'Igel 2.6.0', depth: 5, eval: 'hce' } };
  const train = { arch: 'halfkp_32x2-8-8', positions: '20k' };
  const recipe = { version: 1, key: 'throwaway', hardware: 'own', data, train };
  writeFileSync(join(folder, 'recipe.json'), JSON.stringify(recipe));
  const { stdout, stderr } = installed(folder, 'ign-train', 'run', 'recipe.json', '--out', out, '--json');
  return { ...JSON.parse(stdout), stderr };
}

/** Reaches whatever is found by path or loaded late: the addon, both kinds of worker, DuckDB and the plotting library. */
function exercise(folder) {
  const { net, backend } = runRecipe(folder, 'native');
  assert.notEqual(backend, 'typescript');
  installed(folder, 'ign-check', net, '--trust', 'native/throwaway.pub');
  installed(folder, 'ign-train', 'report', 'native');
  const generate = ['generate', '--engine', 'builtin', '--depth', '1', '--positions', '200', '--threads', '2'];
  installed(folder, 'ign-train', ...generate, '--out', 'chess');
  installed(folder, 'ign-train', ...generate, '--out', 'reversi', '--game', 'reversi');
  const { stdout } = installed(folder, 'ign-train', 'data', 'query', 'chess', 'select count(*) from positions');
  assert.match(stdout, /200/);

  for (const name of ['@tensorflow', 'onnxruntime-node']) assert(!existsSync(join(folder, 'node_modules', name)), name);
  installed(folder, 'ign-train', 'net', 'random', '--arch', 'zero-8', '--out', 'zero.onnx');
  assert.throws(() => installed(folder, 'ign-train', 'engine', '--net', 'zero.onnx'), /npm install onnxruntime-node/);
  const train = ['train', '--arch', 'zero', '--data', 'chess', '--out', 'zero'];
  assert.throws(() => installed(folder, 'ign-train', ...train), /npm install @tensorflow\/tfjs@/);
}

/** Imports each library from JavaScript and, with its declarations, from strict TypeScript. */
function importLibraries(folder, names) {
  const imports = names.map((name, i) => `export * as package${i} from '${name}';\n`);
  for (const file of ['all.js', 'all.ts']) writeFileSync(join(folder, file), imports.join(''));
  run(folder, process.execPath, ['all.js']);
  const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
  run(folder, join(root, 'node_modules/.bin/tsc'), [
    'all.ts',
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    ...types,
  ]);
}

function testTarballs() {
  const packed = join(scratch, 'packed');
  run(root, 'npx', ['-y', 'pnpm@10.34.10', '--filter', './packages/*', 'pack', '--pack-destination', packed]);
  const tarballs = readdirSync(packed).map((name) => join(packed, name));
  assert.equal(tarballs.length, readdirSync(join(root, 'packages')).length);
  passed('packed');

  const { folder, log } = project('tarballs', tarballs, noCompiler);
  assert.doesNotMatch(log, /Compiling/);
  exercise(folder);
  passed('the tarballs run with their prebuilt addon');

  const scoped = readdirSync(join(folder, 'node_modules/@ign-train')).map((name) => `@ign-train/${name}`);
  for (const name of ['ign-train', ...scoped]) assert(existsSync(join(folder, 'node_modules', name, 'LICENSE')), name);
  importLibraries(folder, ['ign-train', ...scoped]);
  const linters = project('linters', ['publint@0.3.25', '@arethetypeswrong/cli@0.18.5']).folder;
  for (const tarball of tarballs) {
    installed(linters, 'publint', 'run', tarball, '--strict');
    installed(linters, 'attw', tarball, '--profile', 'esm-only', '--no-definitely-typed');
  }
  passed('every library imports, with its types and its licence');

  const kernels = join(folder, 'node_modules/@ign-train/kernels');
  rmSync(join(kernels, 'build'), { recursive: true });
  assert.match(run(kernels, 'npm', ['run', 'install'], noCompiler).stderr, /could not be compiled/);
  const { backend, stderr } = runRecipe(folder, 'fallback');
  assert.equal(backend, 'typescript');
  assert.match(stderr, /native addon did not load/);
  passed('the fallback runs with no addon and no compiler');

  const provenance = tarballs.filter((path) => /ign-train-(base|provenance)-/.test(path));
  const checker = project('checker', provenance).folder;
  installed(
    checker,
    'ign-check',
    join(folder, 'native/train-*/*.nnue'),
    '--trust',
    join(folder, 'native/throwaway.pub'),
  );
  passed('the checker installs alone');
}

/** npm 12 refuses git URLs and install scripts unless told, and needs a newer Node than ign-train does. */
function withNpm12() {
  const bin = join(project('npm', ['npm@12']).folder, 'node_modules/.bin');
  return { PATH: [bin, dirname(process.env.NEW_NODE ?? process.execPath), process.env.PATH].join(delimiter) };
}

function testGit() {
  const commit = run(root, 'git', ['rev-parse', 'HEAD']).stdout.trim();
  const env = withNpm12();
  assert.match(run(scratch, 'npm', ['--version'], env).stdout, /^12\./);
  const { folder } = project('git', ['--allow-git=root', `git+${pathToFileURL(root)}#${commit}`], env);
  exercise(folder);
  importLibraries(folder, ['ign-train', ...readdirSync(join(root, 'packages')).map((name) => `ign-train/${name}`)]);
  passed('the last commit runs from a git URL with npm 12, and its libraries import with their types');
}

try {
  const named = process.argv.slice(2);
  for (const [name, test] of Object.entries({ tarballs: testTarballs, git: testGit }))
    if (named.length === 0 || named.includes(name)) test();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
