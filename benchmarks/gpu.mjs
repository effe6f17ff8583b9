// The step on this machine's cards: its bytes against the CPU's, each kernel's time against what it must move, and the
// speed of whole training. It exits 1 if any bytes differ.
//   node benchmarks/gpu.mjs [DATA...] [--device cuda:0]... [--arch ARCH]... [--batch 16384] [--steps 4] [--positions 200m]
// Without --device it takes the first GPU of each API. --positions 0 leaves out whole training. A data set of a few
// hundred million positions loads as a real run does; the examples' games are only read again and again.
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { parseCount } from '../packages/base/dist/index.js';
import { defaultThreads, formatCount } from '../packages/base/dist/internal.js';
import { bench, importData, openDataSet } from '../packages/cli/dist/index.js';
import { makePlan, Random } from '../packages/core/dist/internal.js';
import { listGpus } from '../packages/kernels/dist/internal.js';
import { nnueFamily } from '../packages/nnue/dist/internal.js';
import { costsOf } from './gpu-costs.mjs';

const example = (path) => fileURLToPath(new URL(`../examples/${path}`, import.meta.url));
/** Positions a second on an H100, at a batch of 16,384. */
const TARGETS = { [example('nets/alexandria.yaml')]: 12e6, 'halfkav2_hm_threats_pairs_1024x2-32-32': 7e6 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    device: { type: 'string', multiple: true },
    arch: { type: 'string', multiple: true, default: ['halfkp_256x2-32-32', ...Object.keys(TARGETS)] },
    batch: { type: 'string', default: '16384' },
    steps: { type: 'string', default: '4' },
    positions: { type: 'string', default: '200m' },
  },
});
const batch = parseCount(values.batch);
const steps = parseCount(values.steps);
const positions = parseCount(values.positions);

async function chooseDevices() {
  const { cards, missing } = await listGpus();
  for (const { device, cause } of missing) console.log(`no ${device}: ${cause}`);
  const firstOf = (api) => cards.find(({ device, isGpu, fault }) => device.startsWith(api) && isGpu && !fault)?.device;
  return values.device ?? ['cuda', 'opencl'].map(firstOf).filter(Boolean);
}

/** Batches of positions from all over the set. */
async function readBatches(set, plan) {
  const random = new Random(1);
  const sampler = nnueFamily.sampler(plan);
  const samples = [];
  for await (const block of set) {
    const all = Uint32Array.from({ length: block.rows }, (_, row) => row);
    const rows = all.filter(() => random.float() < (4 * steps * batch) / Math.min(set.index.positions, 5e6));
    const words = new Uint32Array(8 * rows.length);
    const count = sampler.select({ index: set.index, block, rows, random }, words);
    for (let i = 0; i < count; i++) samples.push(words.subarray(8 * i, 8 * i + 8));
    if (samples.length > 4 * steps * batch) break;
  }
  random.shuffle(samples);
  return Array.from({ length: steps }, (_, step) => {
    const words = new Uint32Array(8 * batch);
    for (let i = 0; i < batch; i++) words.set(samples[(step * batch + i) % samples.length], 8 * i);
    return words;
  });
}

/** Gives the model, and a digest of its losses and of its whole state. */
async function trainOn(device, parameters, batches) {
  await nnueFamily.prepare({ threads: defaultThreads(), device });
  const model = nnueFamily.createModel({ parameters, threads: defaultThreads(), device });
  const hash = createHash('sha256');
  for (const [i, samples] of batches.entries())
    hash.update(Float64Array.of(await model.step(samples, { step: i + 1, learningRate: 0.001, scoreWeight: 0.8 })));
  for (const tensor of Object.values(model.save().tensors)) hash.update(tensor);
  return { model, digest: hash.digest('hex').slice(0, 16) };
}

function printKernels(kernel) {
  const times = kernel.race();
  const { costs, floorBytes } = costsOf(kernel.net, kernel.touchedRows());
  const total = { seconds: 0, bytes: 0, cachedBytes: 0, operations: 0 };
  const rowOf = ({ seconds, bytes = 0, cachedBytes = 0, operations = 0 }) => ({
    µs: Math.round(1e6 * seconds),
    'memory MB': Math.round(bytes / 1e6),
    'GB/s': Math.round(bytes / seconds / 1e9),
    'lists MB': Math.round(cachedBytes / 1e6),
    'million operations': Math.round(operations / 1e6),
  });
  const table = {};
  for (const { stage, seconds } of times) {
    const cost = { ...costs[stage], seconds: Math.min(...Object.values(seconds)) };
    const variants = Object.entries(seconds).map(([label, time]) => label && `${label} ${Math.round(1e6 * time)}`);
    table[stage] = { ...rowOf(cost), 'µs by variant': variants.join(', ') };
    for (const key of Object.keys(total)) total[key] += cost[key] ?? 0;
  }
  console.table({ ...table, all: rowOf(total) });
  console.log(`  the kernels alone: ${formatCount(batch / total.seconds)} positions a second`);
  console.log(`  the touched weights and their moments alone are ${Math.round(floorBytes / 1e6)} MB`);
}

async function measure(arch, devices, data) {
  const parameters = await makePlan(nnueFamily, { arch, batch }, [{ data: [{ set: 0 }] }], [1e9]);
  const batches = await readBatches(await openDataSet(data[0]), parameters);
  const expected = (await trainOn('cpu', parameters, batches)).digest;
  for (const device of devices) {
    const { model, digest } = await trainOn(device, parameters, batches);
    if (digest !== expected) process.exitCode = 1;
    const verdict = digest === expected ? "the CPU's bytes" : `DIFFERENT from the CPU's ${expected}`;
    console.log(`\n${parameters.arch} on ${device} (${model.device.name}; ${model.device.driver})`);
    console.log(`  after ${steps} steps of ${batch}: ${digest}, ${verdict}`);
    printKernels(model.gpu);
    model.close();
    if (!positions) continue;
    const { positionsPerSecond, startSeconds } = await bench({ arch, data, batch, positions, device });
    const share = TARGETS[arch] ? `, ${(positionsPerSecond / TARGETS[arch]).toFixed(2)} of the target for an H100` : '';
    console.log(`  whole training: ${formatCount(positionsPerSecond)} a second${share}; ${startSeconds} s to start`);
  }
}

const devices = await chooseDevices();
if (!devices.length) {
  console.log('There is no GPU here. --device opencl runs on whatever OpenCL has.');
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), 'ign-bench-'));
try {
  const data = positionals.length ? positionals : [join(scratch, 'data')];
  if (!positionals.length)
    await importData([example('data/train-1.binpack'), example('data/train-2.binpack')], data[0]);
  for (const arch of values.arch) await measure(arch, devices, data);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
