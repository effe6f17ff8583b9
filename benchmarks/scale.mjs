// CPU time and peak memory of the data commands on the example games, repeated to each size given in millions.
// 100 million positions need 9 GB of temporary space. Run after `npm run build`: node benchmarks/scale.mjs 10 100
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const bin = fileURLToPath(new URL('../packages/cli/dist/bin.js', import.meta.url));
const million = readFileSync(new URL('../examples/data/train-1.binpack', import.meta.url));
const reportUsage = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

const commands = {
  import: ['import', 'games.binpack', '--out', 'set'],
  inspect: ['inspect', 'set'],
  query: ['query', 'set', 'SELECT pieces, avg(score) FROM positions GROUP BY 1'],
  sample: ['sample', 'set', '--out', 'sample', '--weight', 'ply < 100: 0.25', '--shuffle'],
};

for (const millions of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10]) {
  const cwd = mkdtempSync(join(tmpdir(), 'ign-scale-'));
  try {
    for (let copy = 0; copy < millions; copy++) appendFileSync(join(cwd, 'games.binpack'), million);
    for (const [name, args] of Object.entries(commands)) {
      const options = { cwd, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] };
      const { status, stderr, output } = spawnSync(
        process.execPath,
        ['--import', reportUsage, bin, 'data', ...args],
        options,
      );
      if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
      const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
      const seconds = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
      console.log(
        `${millions}m ${name.padEnd(8)} ${seconds.padStart(6)} CPU seconds, peak ${Math.round(maxRSS / 1024)} MiB`,
      );
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
