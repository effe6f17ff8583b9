// Whole training of the factorization machine against libFM's SGD, in turns, on one thread each.
//   node benchmarks/libfm.mjs LIBFM DATA_SET [POSITIONS] [ROUNDS]
// libFM gets a random sample of the positions, with the 46 latent rows as features. Only its learning is timed.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseCount } from '../packages/base/dist/index.js';
import { openDataSet, train } from '../packages/cli/dist/index.js';
import { Random } from '../packages/core/dist/internal.js';
import { boardAt, Architecture, codesOf } from '../packages/reversi/dist/internal.js';

const { patterns } = Architecture.parse('edax-fm-32');

const [libfm, data, given, rounds = 1] = process.argv.slice(2);
const LIBFM_POSITIONS = 100_000;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const scratch = mkdtempSync(join(tmpdir(), 'ign-libfm-'));
const [sample, tiny, log] = ['sample', 'tiny', 'log'].map((name) => join(scratch, name));

async function writeSample() {
  const [set, random, lines] = [await openDataSet(data), new Random(1), []];
  for await (const block of set) {
    for (let row = 0; row < block.rows; row++) {
      if (random.float() >= LIBFM_POSITIONS / set.index.positions) continue;
      const codes = codesOf(boardAt(block, row));
      const features = patterns.map(({ firstRow }, pattern) => `${firstRow + codes[pattern]}:1`);
      lines.push(`${block.columns.result[row] / 64} ${features.join(' ')}\n`);
    }
  }
  writeFileSync(sample, random.shuffle(lines).join(''));
  writeFileSync(tiny, lines[0]);
  return lines.length;
}

function theirs(positions) {
  const flags = '-task r -method sgd -dim 1,1,32 -iter 1 -learn_rate 0.001 -init_stdev 0.01'.split(' ');
  execFileSync(libfm, [...flags, '-train', sample, '-test', tiny, '-rlog', log]);
  const [names, values] = readFileSync(log, 'utf8')
    .split('\n')
    .map((line) => line.split('\t'));
  return positions / values[names.indexOf('time_learn')];
}

async function ours(out) {
  const before = process.cpuUsage();
  const settings = { arch: 'edax-fm-32', data: [data], threads: 1, ...(given && { positions: parseCount(given) }) };
  const { positions } = await train({ ...settings, out });
  const { user, system } = process.cpuUsage(before);
  return (1e6 * positions) / (user + system);
}

try {
  const positions = await writeSample();
  const speeds = { libFM: [], 'ign-train': [] };
  for (let round = 0; round < rounds; round++) {
    speeds.libFM.push(theirs(positions));
    speeds['ign-train'].push(await ours(join(scratch, `run-${round}`)));
    speeds.libFM.push(theirs(positions));
  }
  for (const [name, values] of Object.entries(speeds)) {
    const [speed, ratio] = [Math.round(median(values)), (median(values) / median(speeds.libFM)).toFixed(1)];
    console.log(`${name}: ${speed} positions a CPU second, ${ratio} times (${values.map(Math.round).join(', ')})`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
