// The training loop and its loader, against a card whose steps do nothing: reading, checking, decoding, filtering,
// shuffling, dealing batches, validation and checkpoints. Positions are counted after the filters, once the shuffle
// window is full. Run after `npm run build`: node benchmarks/loader.mjs [THREADS] [WINDOW-MILLIONS] [ROW...]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { openChessData } from '../packages/chess/dist/internal.js';
import { importData } from '../packages/cli/dist/index.js';
import { makePlan, trainInFolder, fitPlan, ReaderThreads } from '../packages/core/dist/internal.js';
import { nnueFamily } from '../packages/nnue/dist/internal.js';
import { repeated } from './repeated.mjs';

const [threads = 1, windowMillions = 64, ...wanted] = process.argv.slice(2).map(Number);
const games = fileURLToPath(new URL('../examples/data/train-1.binpack', import.meta.url));
const script = new URL('../packages/cli/dist/reader-worker.js', import.meta.url);

const nnuePytorch = {
  wdlFilter: true,
  plyCurve: [0, 0.1, 6, 0.15, 10, 0.25, 18, 0.75, 20, 1],
  pieceSpread: [0, 0.4, 1, 1, 0.75],
};
const rows = [
  { name: 'an imported data set', timed: 15e6 },
  { name: 'a binpack in place', timed: 15e6, inPlace: true },
  { name: "with Stockfish 19's scale", timed: 15e6, parameters: { target: 'stockfish-19' } },
  { name: "with nnue-pytorch's filters", kept: 0.1, timed: 3e6, parameters: nnuePytorch },
  { name: 'with a checkpoint of 800 MB', timed: 50e6, stateBytes: 800e6 },
];

function idleFamily(stateBytes = 0) {
  const weights = new Uint8Array(stateBytes).fill(1);
  const model = {
    backend: 'none',
    stepsInFlight: 8,
    step: () => setImmediate(1),
    loss: async () => 1,
    save: () => ({ tensors: { weights: weights.slice() }, metadata: {} }),
  };
  return { ...nnueFamily, prepare: undefined, diagnose: undefined, createModel: () => model };
}

async function measure({ kept = 0.7, timed, inPlace, parameters, stateBytes }, folder) {
  await importData([games], join(folder, 'games'), { inPlace });
  const set = await openChessData(await repeated(join(folder, 'games'), 400, join(folder, 'data')));
  const family = idleFamily(stateBytes);
  const given = {
    arch: 'chess768_32x2-1',
    positions: 1e9,
    shuffleWindow: windowMillions * 1e6,
    validateEvery: 50e6,
    ...parameters,
  };
  const plan = await fitPlan(family, await makePlan(family, given, [{ data: [{ set: 0 }] }], [set.index.positions]), [
    set,
  ]);
  const readers = new ReaderThreads(script, plan, { threads, device: 'idle' });
  const stop = new AbortController();
  const laps = [];
  // The window grows until it has rolled over nearly twice its length.
  const from = 1.8 * kept * plan.shuffleWindow;
  function onProgress({ task, done }) {
    if (task !== 'training' || !(done >= [from, from + timed][laps.length])) return;
    const { user, system } = process.cpuUsage();
    laps.push({ done, cpu: user + system, wall: 1000 * performance.now(), bytes: process.memoryUsage.rss() });
    if (laps.length === 2) stop.abort();
  }
  const validation = [await openChessData(join(folder, 'games'))];
  const job = { family, plan, training: [set], validation, threads, readers, allowRepeats: true, toolkitVersion: '0' };
  await trainInFolder({ ...job, out: join(folder, 'run'), signal: stop.signal, onProgress })
    .catch((error) => (error.code === 'ABORTED' ? undefined : Promise.reject(error)))
    .finally(() => readers.close());
  const [first, last] = laps;
  const rate = (clock) => ((last.done - first.done) / (last[clock] - first[clock])).toFixed(1);
  return [rate('cpu'), rate('wall'), readers.count, Math.round(last.bytes / 2 ** 20)];
}

console.log(
  '| Data | Million a CPU second | Million a second | Reader threads | MiB |\n| --- | --- | --- | --- | --- |',
);
for (const row of rows.filter((_, number) => !wanted.length || wanted.includes(number + 1))) {
  const folder = mkdtempSync(join(tmpdir(), 'ign-loader-'));
  const figures = await measure(row, folder).finally(() => rmSync(folder, { recursive: true }));
  console.log(`| ${[row.name, ...figures].join(' | ')} |`);
}
