// Our CPU time against the engines' while generating at depth 8. Needs Linux. Run after `npm run build`.
// Usage: node benchmarks/generate.mjs [ENGINE [POSITIONS [THREADS]]]
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultThreads } from '../packages/base/dist/internal.js';
import { generate } from '../packages/cli/dist/index.js';

const [engine = 'stockfish', ...numbers] = process.argv.slice(2);
const [positions = 6000, threads = defaultThreads()] = numbers.map(Number);

/** CPU seconds of a process with all its threads, and of its children that have ended. */
function secondsOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').map(Number);
  return { own: (fields[11] + fields[12]) / 100, ended: (fields[13] + fields[14]) / 100 };
}

function snapshot() {
  const { own, ended } = secondsOf('self');
  const running = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return { ours: own, engines: running.reduce((sum, pid) => sum + secondsOf(pid).own, ended) };
}

const ratio = (ours, engines) =>
  `${ours.toFixed(2)} s against ${engines.toFixed(1)} s, ${((100 * ours) / engines).toFixed(1)}%`;
const out = mkdtempSync(join(tmpdir(), 'ign-bench-'));
try {
  // The first half pays for loading and compiling, which a run of hours does not notice.
  let half;
  const onProgress = ({ done }) => done >= positions / 2 && (half ??= snapshot());
  const result = await generate({ engine, depth: 8, positions, threads, out, onProgress });
  const all = snapshot();
  console.log(`${result.engine}, ${threads} threads; CPU time of ign-train against the engines`);
  console.log(`whole run:   ${ratio(all.ours, all.engines)}`);
  console.log(`second half: ${ratio(all.ours - half.ours, all.engines - half.engines)}`);
} finally {
  rmSync(out, { recursive: true });
}
