// Training under Wine against training here, in turns, on the example games. Both must give the same net.
//   WINDOWS_NODE=PATH/node.exe node benchmarks/wine.mjs [ARCH] [POSITIONS] [ROUNDS]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed, installForWindows, root, windowsNode } from '../scripts/wine.mjs';

const [arch = 'halfkp_256x2-32-32', positions = '3m', rounds = 3] = process.argv.slice(2);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const options = { cwd: installed, encoding: 'utf8', stdio: 'pipe' };
const systems = {
  Linux: (...args) => execFileSync(process.execPath, [join(root, 'packages/cli/dist/bin.js'), ...args], options),
  Wine: (...args) => windowsNode('node_modules/ign-train/dist/bin.js', ...args).stdout,
};

installForWindows();
const games = readdirSync(join(root, 'examples/data')).filter((name) => name.endsWith('.binpack'));
systems.Linux('data', 'import', ...games.map((name) => join(root, 'examples/data', name)), '--out', 'data');
const settings = ['--arch', arch, '--data', 'data', '--json'];

const nets = Object.entries(systems).map(([name, run]) => {
  const { net } = JSON.parse(run('train', ...settings, '--positions', '200k', '--out', name));
  return readFileSync(join(installed, name, net.split(/[/\\]/).at(-1)));
});
assert(nets[0].equals(nets[1]), 'the nets differ');

const speeds = { Linux: [], Wine: [] };
for (let round = 0; round < rounds; round++) {
  for (const [name, run] of Object.entries(systems)) {
    speeds[name].push(JSON.parse(run('bench', ...settings, '--positions', positions)).positionsPerSecond);
  }
}
for (const [name, values] of Object.entries(speeds)) {
  const ratio = (median(values) / median(speeds.Linux)).toFixed(2);
  console.log(`${arch}  ${name}: ${median(values)} positions/s, ${ratio} of Linux (${values.join(', ')})`);
}
