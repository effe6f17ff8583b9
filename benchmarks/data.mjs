// The size of data sets, and the CPU time of the commands that read them, beside another build of ign-train.
// Usage: node benchmarks/data.mjs [COPIES [OTHER_CHECKOUT]], after `npm run build`. A copy is about a million positions.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const [copies = '10', other, checkout] = process.argv.slice(2);

async function cost(work) {
  const before = process.cpuUsage();
  const start = performance.now();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, cpu: (user + system) / 1e6, wall: (performance.now() - start) / 1000 };
}

async function measure(folder) {
  const toolkit = await import(pathToFileURL(join(checkout, 'packages/cli/dist/index.js')));
  const { recycleBlock } = await import(pathToFileURL(join(checkout, 'packages/core/dist/internal.js')));
  const [set, out] = ['set', 'out'].map((name) => join(folder, name));
  const files = Array(Number(copies)).fill(join(root, 'examples/data/train-1.binpack'));
  const { positions } = await toolkit.importData(files, set);
  const bytes = readdirSync(set).reduce((sum, name) => sum + statSync(join(set, name)).size, 0);
  const figures = { positions, 'bytes a position': bytes / positions };

  const read = await cost(async () => {
    for await (const block of await toolkit.openDataSet(set)) recycleBlock(block);
  });
  figures['read and check, millions a CPU second'] = positions / read.cpu / 1e6;
  const sample = (options) =>
    cost(() => toolkit.sampleData([set], out, options)).finally(() => rmSync(out, { recursive: true }));
  figures['sample --positions 1000, CPU seconds'] = (await sample({ positions: 1000 })).cpu;
  const shuffled = await sample({ shuffle: true });
  figures['sample --shuffle, millions a CPU second'] = positions / shuffled.cpu / 1e6;
  figures['sample --shuffle, millions a second'] = positions / shuffled.wall / 1e6;
  if (JSON.parse(readFileSync(join(set, 'index.json'))).version > 2) {
    const alone = await sample({ shuffle: true, threads: 1 });
    if (alone.result.sha256 !== shuffled.result.sha256) throw new Error('one thread gives other bytes');
    figures['the same on one thread, millions a CPU second'] = positions / alone.cpu / 1e6;
  }
  await toolkit.queryData(set, 'SELECT 1');
  figures['count(*), CPU seconds'] = (await cost(() => toolkit.queryData(set, 'SELECT count(*) FROM positions'))).cpu;
  return figures;
}

function figuresOf(build) {
  const flags = [fileURLToPath(import.meta.url), copies, '', build];
  return JSON.parse(spawnSync(process.execPath, flags, { stdio: ['ignore', 'pipe', 'inherit'] }).stdout);
}

if (checkout) {
  const folder = mkdtempSync(join(tmpdir(), 'ign-data-'));
  console.log(JSON.stringify(await measure(folder).finally(() => rmSync(folder, { recursive: true }))));
} else {
  const ours = figuresOf(root);
  const theirs = other ? figuresOf(other) : {};
  const shown = (value) => (value === undefined ? '' : String(Number(value.toPrecision(3)))).padStart(10);
  console.log(`${''.padEnd(48)}${['this', 'other', 'ratio'].map((title) => title.padStart(10)).join('')}`);
  for (const [name, value] of Object.entries(ours))
    console.log(`${name.padEnd(48)}${[value, theirs[name], theirs[name] && value / theirs[name]].map(shown).join('')}`);
}
