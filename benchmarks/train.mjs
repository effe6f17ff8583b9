// Whole training against a PyTorch trainer, in turns, on the same games.
//   node benchmarks/train.mjs PYTHON BASELINE.py FILE.binpack...
// BASELINE.py takes --arch, --threads, --batch, --steps and --plain, and prints positions/s=N.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bench, convertData, importData } from '../packages/cli/dist/index.js';
import { availableBackends } from '../packages/kernels/dist/index.js';

const [python, baseline, ...files] = process.argv.slice(2);
const ROUNDS = 3;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const scratch = mkdtempSync(join(tmpdir(), 'ign-bench-'));
try {
  const [data, plain] = [join(scratch, 'data'), join(scratch, 'games.plain')];
  await importData(files, data);
  await convertData(files[0], plain);
  for (const [arch, positions, steps] of [
    ['halfkp_256x2-32-32', 8e6, 20],
    ['halfkav2_hm_1024x2-8-32', 4e6, 8],
  ]) {
    const [best, ...others] = availableBackends().filter((name) => name.startsWith('avx'));
    const ours = async (backend, threads) => {
      process.env.IGN_TRAIN_BACKEND = backend ?? 'portable';
      return (await bench({ arch, data: [data], positions, threads })).positionsPerSecond;
    };
    const flags = ['--arch', arch, '--threads', 2, '--batch', 16384, '--steps', steps, '--plain', plain];
    const runs = {
      'PyTorch, 2 threads': () => Number(/positions\/s=(\d+)/.exec(execFileSync(python, [baseline, ...flags]))[1]),
      ...Object.fromEntries([best, ...others].map((name) => [`${name ?? 'portable'}, 2 threads`, () => ours(name, 2)])),
      [`${best ?? 'portable'}, 1 thread`]: () => ours(best, 1),
    };
    const speeds = Object.fromEntries(Object.keys(runs).map((name) => [name, []]));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, run] of Object.entries(runs)) speeds[name].push(await run());
    }
    for (const [name, values] of Object.entries(speeds)) {
      const ratio = median(values) / median(speeds['PyTorch, 2 threads']);
      console.log(`${arch}  ${name}: ${median(values)} positions/s, ${ratio.toFixed(2)} times (${values.join(', ')})`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
