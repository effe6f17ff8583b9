// Self-play and solving in this checkout against another built one, in positions a CPU second, on Linux.
// Each is run at two sizes, so that starting up does not count. The CPU time includes Edax's.
// Usage: node benchmarks/reversi-speed.mjs OTHER_CHECKOUT NET GAMES.wtb [EDAX]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { childSeconds } from './child-seconds.mjs';

const [other, net, games, edax] = process.argv.slice(2);
const checkouts = [other, fileURLToPath(new URL('..', import.meta.url))];
const folder = mkdtempSync(join(tmpdir(), 'reversi-speed-'));

function secondsOf(checkout, args) {
  const out = join(folder, 'out');
  const before = childSeconds();
  execFileSync(process.execPath, [join(checkout, 'packages/cli/dist/bin.js'), ...args, '--out', out], {
    stdio: 'pipe',
  });
  rmSync(out, { recursive: true });
  return childSeconds() - before;
}

function compare(name, small, large, argsFor) {
  const rates = checkouts.map(
    (checkout) => (large - small) / (secondsOf(checkout, argsFor(large)) - secondsOf(checkout, argsFor(small))),
  );
  console.log(
    `${name}: ${rates.map(Math.round).join(' then ')} a CPU second, ${(rates[1] / rates[0]).toFixed(1)} times`,
  );
}

const selfPlay = (engine, depth) => (positions) =>
  `generate --depth ${depth} --positions ${positions} --threads 1 --seed 1`
    .split(' ')
    .concat('--engine', engine, '--net', net);

function solving(count) {
  const bytes = Buffer.from(readFileSync(games).subarray(0, 16 + 68 * count));
  bytes.writeUInt32LE(count, 4);
  writeFileSync(join(folder, 'games.wtb'), bytes);
  return ['data', 'import', join(folder, 'games.wtb'), '--solve', '16'];
}

try {
  compare('positions of self-play at depth 4', 2000, 22_000, selfPlay('builtin', 4));
  compare('games solved from 16 empty squares', 30, 430, solving);
  if (edax) compare('positions of Edax at level 4', 2000, 8000, selfPlay(edax, 4));
} finally {
  rmSync(folder, { recursive: true });
}
