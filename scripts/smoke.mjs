// A new user's first commands, in plain Node, for systems where the tests cannot run. It prints digests that must be
// the same on every system.
//   node scripts/smoke.mjs [FOLDER]     the checkout's command, or the one that npm installed in FOLDER
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const cli = process.argv[2] ? resolve(process.argv[2], 'node_modules/ign-train') : join(root, 'packages/cli');
const bin = join(cli, 'bin/ign-train.js');
const isWindows = process.platform === 'win32';
const scratch = fs.mkdtempSync(join(tmpdir(), 'ign smoke-'));
const options = { cwd: scratch, encoding: 'utf8', env: { ...process.env, IGN_TRAIN_KEY: '' } };

function ignTrain(words, ...more) {
  const args = [...words.split(' '), ...more];
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [bin, ...args, '--json'], options);
  assert.equal(status, 0, `ign-train ${args.join(' ')}\n${error ?? stderr + stdout}`);
  return JSON.parse(stdout);
}

function printDigest(name, ...paths) {
  assert(paths.length > 0, `no file of ${name}`);
  const hash = paths.reduce((hash, path) => hash.update(fs.readFileSync(resolve(scratch, path))), createHash('sha256'));
  console.log(`${hash.digest('hex')}  ${name}`);
}

function printShards(set) {
  const shards = fs
    .readdirSync(join(scratch, set), { recursive: true })
    .filter((name) => /\.(arrow|games)$/.test(name));
  printDigest(set, ...shards.sort().map((name) => join(set, name)));
}

/** The built-in engine behind a script, beside a process that ignores its input and would never end by itself. */
function writeWrapper() {
  const folder = join(scratch, 'engines (old)');
  fs.mkdirSync(join(folder, 'strays'), { recursive: true });
  const stray = "require('fs').writeFileSync(`${__dirname}/strays/${process.pid}`, ''); setTimeout(() => {}, 600e3);";
  fs.writeFileSync(join(folder, 'stray.cjs'), stray);
  const node = `"${process.execPath}"`;
  const [name, ...lines] = isWindows
    ? ['wrapper.cmd', '@echo off', `start "" /b ${node} "%~dp0stray.cjs"`, `${node} "${bin}" engine`]
    : ['wrapper', '#!/bin/sh', `${node} "${folder}/stray.cjs" &`, `${node} "${bin}" engine`];
  fs.writeFileSync(join(folder, name), lines.join(isWindows ? '\r\n' : '\n'), { mode: 0o755 });
  return { engine: join(folder, 'wrapper'), strays: () => fs.readdirSync(join(folder, 'strays')).map(Number) };
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A killed process that nobody has waited for still answers to its number.
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function until(holds, what) {
  for (let tries = 0; !holds(); tries++) {
    assert(tries < 1200, `waited in vain until ${what}`);
    await setTimeout(100);
  }
}

function trainAndCheck() {
  const signed = '--key author.key --hardware own';
  ignTrain('keygen --out author');
  ignTrain(`generate --engine builtin --depth 1 --positions 3k --seed 1 --threads 2 --out data ${signed}`);
  printShards('data');
  const { net, backend } = ignTrain(`train --arch chess768_128x2-1 --data data --positions 50k --out run ${signed}`);
  assert.notEqual(backend, 'typescript');
  printDigest('chess768', net);
  ignTrain('check run/*.bin --policy own-data:ign-train --trust author.pub');

  fs.mkdirSync(join(scratch, 'games (old)'));
  fs.copyFileSync(join(root, 'examples/data/validation.binpack'), join(scratch, 'games (old)/igel.binpack'));
  ignTrain('data import --out igel', join('games (old)', '*.binpack'));
  printShards('igel');
  printDigest('halfkp', ignTrain('train --arch halfkp_64x2-32-32 --data igel --positions 50k --out halfkp').net);
  assert.match(JSON.stringify(ignTrain('data query data', 'select count(*) from positions')), /3000/);
}

const isPlaying = (out) =>
  fs.existsSync(join(scratch, out)) && fs.readdirSync(join(scratch, out)).some((name) => !name.includes('lock'));

async function endEngines() {
  const { engine, strays } = writeWrapper();
  const allEnd = () => until(() => !strays().some(isRunning), "the engine's children ended");
  const generate = ['generate', '--seed', '1', '--depth', '1', '--threads', '1', '--engine', engine];
  try {
    ignTrain(...generate, '--positions', '200', '--out', 'wrapped');
    await allEnd();

    const earlier = strays();
    const endless = [bin, ...generate, '--positions', '1b', '--out', 'killed'];
    const run = spawn(process.execPath, endless, { ...options, stdio: 'ignore' });
    const ended = once(run, 'exit');
    try {
      const hasStray = () => strays().some((pid) => !earlier.includes(pid) && isRunning(pid));
      await until(() => isPlaying('killed') && hasStray(), 'an engine had a child');
      assert.match(spawnSync(process.execPath, endless, { ...options, timeout: 120_000 }).stderr, /FOLDER_IN_USE/);
    } finally {
      run.kill('SIGKILL');
    }
    await ended;
    await allEnd();
  } finally {
    for (const pid of strays().filter(isRunning)) process.kill(pid);
  }
}

try {
  trainAndCheck();
  await endEngines();
} finally {
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
}
