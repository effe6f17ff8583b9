// CPU time and peak memory of each command that no other benchmark times, on a small and a large input. Each is one library call.
// Run after `npm run build`: node benchmarks/commands.mjs [MILLIONS_OF_POSITIONS [OTHER_CHECKOUT]]
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ChessFiles, loadRow, makeFen } from '../packages/chess/dist/index.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const [millions = '5', other] = process.argv.slice(2);
const reportUsage = `data:text/javascript,import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

const sizes = {
  small: { games: 'validation', copies: 1, fens: 100, arch: 'chess768_64x2-1' },
  large: { games: 'train-1', copies: Number(millions), fens: 100_000, arch: 'halfkav2_hm_threats_pairs_1024x2-32-32' },
};

const commandsFor = (arch) => [
  'keygen --out me',
  'data import games.binpack --out set --source Igel --eval hce --depth 5 --key me.key --hardware own',
  'data inspect set',
  'data query set FROM_POSITIONS',
  'data convert set out.binpack',
  'check set --data set --policy claims --trust me.pub',
  `net random --arch ${arch} --out net --key me.key`,
  'net info net',
  'net eval net --positions fens.txt',
  'net convert net net.ckpt',
  'export net.ckpt --out again',
  'net convert net net.onnx',
  'net permute net permuted --data set',
  'lineage again',
];

async function writeInputs(cwd, { games, copies, fens }) {
  const path = join(root, `examples/data/${games}.binpack`);
  for (let copy = 0; copy < copies; copy++) appendFileSync(join(cwd, 'games.binpack'), readFileSync(path));
  const lines = [];
  for await (const block of new ChessFiles([path])) {
    for (let row = 0; row < block.rows && lines.length < fens; row++) lines.push(makeFen(loadRow(block, row)));
  }
  writeFileSync(join(cwd, 'fens.txt'), lines.join('\n'));
}

function cost(checkout, cwd, line) {
  const words = line.split(' ').map((word) => word.replace('FROM_POSITIONS', 'SELECT avg(score) FROM positions'));
  const args = ['--import', reportUsage, resolve(checkout, 'packages/cli/dist/bin.js'), ...words];
  const { status, output } = spawnSync(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  if (status !== 0) return `exit ${status}: ${String(output[2]).trim().split('\n').at(-1).slice(0, 40)}`;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  return `${((userCPUTime + systemCPUTime) / 1e6).toFixed(2)} s, ${Math.round(maxRSS / 1024)} MiB`;
}

const table = {};
for (const [size, input] of Object.entries(sizes)) {
  for (const [build, checkout] of Object.entries({ this: root, ...(other && { other }) })) {
    const cwd = mkdtempSync(join(tmpdir(), 'ign-commands-'));
    try {
      await writeInputs(cwd, input);
      for (const line of commandsFor(input.arch))
        (table[line.replace(/ --.*/, '')] ??= {})[`${size}, ${build}`] = cost(checkout, cwd, line);
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }
}
console.table(table);
