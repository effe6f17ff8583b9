// Training on 1 to N threads: the speed, and the time in each phase of a step.
//   node benchmarks/scaling.mjs [--arch ARCH] [--positions 3m] [--threads 1,2,4] [--estimate 16,64] [DATA...]
// The default is every power of two up to the cores, and the cores, on the example games. On Linux a run of N threads is
// pinned to N cores, so that the loader is counted. --estimate adds rows for cores that the machine lacks.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { parseCount } from '../packages/base/dist/index.js';
import { defaultThreads } from '../packages/base/dist/internal.js';
import { bench, importData } from '../packages/cli/dist/index.js';
import { takePhaseTimes } from '../packages/kernels/dist/internal.js';

/** The first steps wait for the first window of data, and touch memory for the first time. */
const WARM_UP = 0.2;
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function measure({ timing, ...options }) {
  let start, end;
  const phases = [];
  const onProgress = ({ task, done, total }) => {
    if (task !== 'training' || done < WARM_UP * total) return;
    phases.push(...takePhaseTimes(timing));
    end = { done, time: performance.now(), loop: performance.eventLoopUtilization().active };
    start ??= end;
  };
  const result = await bench({ ...options, onProgress });
  if (start === end) throw new Error('too few steps; raise --positions');
  const since = (read) => read(end) - read(start);
  return {
    ...result,
    phases,
    steps: since(({ done }) => done) / result.batch,
    steadySeconds: since(({ time }) => time) / 1e3,
    mainThreadSeconds: since(({ loop }) => loop) / 1e3,
  };
}

/** The CPUs that we may use, with one of each core before any second hardware thread. */
function pinnableCpus() {
  if (process.platform !== 'linux' || spawnSync('taskset', ['-V']).status !== 0) return [];
  const ranges = /Cpus_allowed_list:\s*(\S+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1].split(',');
  const allowed = ranges.flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
  const isSecond = (cpu) => {
    const siblings = `/sys/devices/system/cpu/cpu${cpu}/topology/thread_siblings_list`;
    return existsSync(siblings) && parseInt(readFileSync(siblings, 'utf8')) !== cpu;
  };
  return allowed.sort((a, b) => isSecond(a) - isSecond(b));
}

function measureApart(options, pinned) {
  const pin = pinned.length > 0 ? ['taskset', '-c', String(pinned)] : [];
  const [program, ...args] = [...pin, process.execPath, fileURLToPath(import.meta.url), '--run'];
  const stdio = ['ignore', 'pipe', 'inherit'];
  return JSON.parse(execFileSync(program, [...args, JSON.stringify(options)], { stdio, maxBuffer: 1 << 28 }));
}

function total({ phases }, field, name) {
  return sum(phases.filter((phase) => !name || phase.name === name).map((phase) => phase[field]));
}

function printTable(title, runs, rows) {
  const line = (label, cells) => console.log(label.padEnd(40) + cells.map((cell) => `${cell}`.padStart(11)).join(''));
  console.log(`\n${title}`);
  for (const [label, read] of Object.entries({ Threads: (run) => run.threads, ...rows })) line(label, runs.map(read));
}

const perStep = (read) => (run) => ((1e3 * read(run)) / run.steps).toFixed(2);

function phaseRows({ phases }) {
  const rows = phases.map(({ name }) => [`  ${name}`, perStep((run) => total(run, 'elapsed', name))]);
  return {
    'Milliseconds a step': perStep((run) => total(run, 'elapsed') + total(run, 'before')),
    ...Object.fromEntries(rows),
    '  serial, between phases': perStep((run) => total(run, 'before')),
    'Work of all jobs, ms': perStep((run) => total(run, 'work')),
    'Longest job of each phase, ms': perStep((run) => total(run, 'longestJob')),
    'Main thread, beside the step, ms': perStep((run) => run.mainThreadSeconds),
  };
}

function printMeasured(runs, isPinned) {
  const steady = (run) => (run.steps * run.batch) / run.steadySeconds;
  const against = (read) => (run) => (read(run) / read(runs[0])).toFixed(2);
  const [{ arch, backend, threads }] = runs;
  printTable(`Measured: ${arch}, ${backend}, ${cpus()[0].model}, ${isPinned ? 'pinned' : 'not pinned'}`, runs, {
    'Positions a second, whole run': (run) => run.positionsPerSecond,
    [`  against ${threads}`]: against((run) => run.positionsPerSecond),
    'Positions a second, once warm': (run) => Math.round(steady(run)),
    [`  against ${threads} `]: against(steady),
    ...phaseRows(runs[0]),
  });
}

function printEstimated(runs) {
  const serial = (run) => total(run, 'before');
  printTable('Estimated, not measured: without memory bandwidth, the time to wake a thread or the loader', runs, {
    'The step against one core': (run) =>
      ((total(run, 'work') + serial(run)) / (total(run, 'elapsed') + serial(run))).toFixed(1),
    ...phaseRows(runs[0]),
  });
}

async function importExamples(out) {
  const folder = fileURLToPath(new URL('../examples/data', import.meta.url));
  const files = readdirSync(folder).filter((name) => name.endsWith('.binpack'));
  await importData(
    files.map((name) => join(folder, name)),
    out,
  );
  return [out];
}

const names = ['arch', 'positions', 'threads', 'estimate', 'run'];
const options = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
const { values, positionals } = parseArgs({ options, allowPositionals: true });

if (values.run) {
  console.log(JSON.stringify(await measure(JSON.parse(values.run))));
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'ign-scaling-'));
  try {
    const [cores, pinnable] = [defaultThreads(), pinnableCpus()];
    const powers = Array.from({ length: Math.ceil(Math.log2(cores)) }, (_, power) => 2 ** power);
    const counts = (list) => list?.split(',').map((count) => parseCount(count));
    const data = positionals.length > 0 ? positionals : await importExamples(join(scratch, 'data'));
    const run = (timing, threads) => {
      const positions = values.positions ? parseCount(values.positions) : 3e6 * (timing === 'measured' ? threads : 1);
      const pinned = timing === 'measured' ? pinnable.slice(0, threads) : [];
      return measureApart({ arch: values.arch, data, positions, threads, timing }, pinned);
    };
    const measured = (counts(values.threads) ?? [...powers, cores]).map((threads) => run('measured', threads));
    printMeasured(measured, pinnable.length > 0);
    if (values.estimate) printEstimated(counts(values.estimate).map((threads) => run('estimated', threads)));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
