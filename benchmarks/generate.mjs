// Our CPU time against the engines' while generating at depth 8. Needs Linux. Run after `npm run build`.
// Usage: node benchmarks/generate.mjs [ENGINE [POSITIONS [THREADS]]]
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate } from '../packages/cli/dist/index.js';

const [engine = 'stockfish', positions = 12_000, threads = availableParallelism()] = process.argv.slice(2);

/** CPU seconds of this process with all its threads, and of the children that have ended. */
function cpuSeconds() {
  const [user, system, childUser, childSystem] = readFileSync('/proc/self/stat', 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11, 15)
    .map(Number);
  return { ours: (user + system) / 100, engines: (childUser + childSystem) / 100 };
}

const out = mkdtempSync(join(tmpdir(), 'ign-bench-'));
try {
  const result = await generate({ engine, depth: 8, positions: Number(positions), threads: Number(threads), out });
  const { ours, engines } = cpuSeconds();
  console.log(
    `${result.engine}, ${threads} threads: ${(result.positions / engines).toFixed(0)} positions an engine second`,
  );
  console.log(`CPU seconds, start-up included: ign-train ${ours}, engines ${engines}`);
  console.log(`ratio ${((100 * ours) / engines).toFixed(1)}%`);
} finally {
  rmSync(out, { recursive: true });
}
