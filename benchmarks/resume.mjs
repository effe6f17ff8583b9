// How long a training takes to reach its first step, and a stopped one its next, as the data grows.
// Run after `npm run build`: node benchmarks/resume.mjs [MILLIONS-BEFORE-STOPPING] [SHARDS...]
// Each shard has a million of the example positions. They are hard links to one file, so they are read from the page cache.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { importData, train } from '../packages/cli/dist/index.js';
import { repeated } from './repeated.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'ign-resume-'));
// After 80 million positions the shuffle window is full, so a resumed run has the most to read.
const [millions = 80, ...given] = process.argv.slice(2).map(Number);
const sizes = given.length ? given : [300, 30_000];

/** Stops the run once it has seen `positions`. Gives the seconds to its first step, by the clock and of CPU. */
async function runUntil(positions, options) {
  const stop = new AbortController();
  const started = performance.now();
  const cpu = process.cpuUsage();
  let seconds;
  function onProgress({ task, done }) {
    if (task !== 'training') return;
    const { user, system } = process.cpuUsage(cpu);
    seconds ??= `${((performance.now() - started) / 1000).toFixed(1)} (${((user + system) / 1e6).toFixed(1)})`;
    if (done >= positions) stop.abort();
  }
  await train({ ...options, signal: stop.signal, onProgress }).catch((error) => {
    if (error.code !== 'ABORTED') throw error;
  });
  return seconds;
}

try {
  const games = fileURLToPath(new URL('../examples/data/train-1.binpack', import.meta.url));
  const { folder } = await importData([games], join(scratch, 'games'));
  console.log('| Shards | Seconds (of CPU) to the first step | To the next, when resumed |\n| --- | --- | --- |');
  for (const shards of sizes) {
    const data = await repeated(folder, shards, join(scratch, `data-${shards}`));
    const options = { arch: 'chess768_32x2-1', data, out: join(scratch, `run-${shards}`), threads: 1 };
    console.log(`| ${[shards, await runUntil(millions * 1e6, options), await runUntil(0, options)].join(' | ')} |`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
