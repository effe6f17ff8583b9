// The NNUE step alone, in turns with another built checkout, on positions that are already in memory.
//   node benchmarks/step.mjs OTHER_CHECKOUT DATA_SET [--arch ARCH]... [--batch 16384,131072] [--threads 2] [--rounds 5] [--phases]
// The other checkout always runs at a batch of 16,384. Ratios are of CPU time, by the median of the rounds.
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const BASE_BATCH = 16384;
const ROUND_POSITIONS = 131072;
const ARCHITECTURES = [
  'halfkp_256x2-32-32',
  'halfkav2_hm_1024x2-8-32',
  'examples/nets/alexandria.yaml',
  'halfkav2_hm_threats_pairs_1024x2-32-32',
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    arch: { type: 'string', multiple: true, default: ARCHITECTURES },
    batch: { type: 'string', default: '16384,131072' },
    threads: { type: 'string', default: '2' },
    rounds: { type: 'string', default: '5' },
    phases: { type: 'boolean' },
  },
});

async function checkout(root) {
  const load = (file) => import(pathToFileURL(resolve(root, 'packages', file)));
  const modules = [
    'core/dist/index.js',
    'core/dist/internal.js',
    'nnue/dist/index.js',
    'nnue/dist/internal.js',
    'kernels/dist/internal.js',
    'cli/dist/index.js',
  ];
  return Object.assign({ root }, ...(await Promise.all(modules.map(load))));
}
const ours = await checkout(fileURLToPath(new URL('..', import.meta.url)));
const theirs = await checkout(positionals[0]);

/** Each checkout reads its own copy of a description, as an older one may not know the newer's keys. */
const planOf = ({ root, makePlan, nnueFamily }, arch, batch) =>
  makePlan(
    nnueFamily,
    { arch: arch.endsWith('.yaml') ? resolve(root, arch) : arch, batch },
    [{ data: [{ set: 0 }] }],
    [1e9],
  );

/** Two rounds of positions from all over the set, shuffled. */
async function readSamples(plan) {
  const set = await ours.openDataSet(positionals[1]);
  const random = new ours.Random(1);
  const sampler = ours.nnueFamily.sampler(plan);
  const samples = [];
  for await (const block of set) {
    const all = Uint32Array.from({ length: block.rows }, (_, row) => row);
    const rows = all.filter(() => random.float() < (4 * ROUND_POSITIONS) / set.index.positions);
    const words = new Uint32Array(8 * rows.length);
    const count = sampler.select({ index: set.index, block, rows, random }, words);
    for (let i = 0; i < count; i++) samples.push(words.subarray(8 * i, 8 * i + 8));
  }
  if (samples.length < 2 * ROUND_POSITIONS) throw new Error('the data set has too few positions');
  const words = new Uint32Array(16 * ROUND_POSITIONS);
  random
    .shuffle(samples)
    .slice(0, 2 * ROUND_POSITIONS)
    .forEach((sample, i) => words.set(sample, 8 * i));
  return words;
}

async function contender(toolkit, arch, batch) {
  const model = toolkit.nnueFamily.createModel({
    parameters: await planOf(toolkit, arch, batch),
    threads: Number(values.threads),
  });
  let step = 0;
  /** Microseconds of CPU for each position, and of the clock in each phase. */
  return async function round(samples) {
    toolkit.takePhaseTimes(values.phases ? 'measured' : 'off');
    const before = process.cpuUsage();
    for (let at = 0; at < samples.length; at += 8 * batch)
      await model.step(samples.subarray(at, at + 8 * batch), {
        step: ++step,
        stage: 0,
        learningRate: 0.001,
        scoreWeight: 1,
      });
    const { user, system } = process.cpuUsage(before);
    const phases = toolkit.takePhaseTimes('off').map(({ name, elapsed }) => [name, (1e6 * elapsed) / ROUND_POSITIONS]);
    return { cpu: (user + system) / ROUND_POSITIONS, ...Object.fromEntries(phases) };
  };
}

const median = (numbers) => Number(numbers.toSorted((a, b) => a - b)[numbers.length >> 1].toFixed(2));

const samples = await readSamples(await planOf(ours, ARCHITECTURES[0], BASE_BATCH));
for (const arch of values.arch) {
  const contenders = { [`other ${BASE_BATCH}`]: await contender(theirs, arch, BASE_BATCH) };
  for (const batch of values.batch.split(',')) contenders[`this ${batch}`] = await contender(ours, arch, Number(batch));
  const rounds = [];
  for (let number = 0; number <= Number(values.rounds); number++) {
    const part = samples.subarray((number % 2) * 8 * ROUND_POSITIONS).subarray(0, 8 * ROUND_POSITIONS);
    const times = [];
    for (const round of Object.values(contenders)) times.push(await round(part));
    // The first touches memory for the first time.
    if (number > 0) rounds.push(times);
  }
  const rows = Object.keys(contenders).map((name, i) => {
    const medians = Object.keys(rounds[0][i]).map((key) => [key, median(rounds.map((times) => times[i][key]))]);
    return [
      name,
      { speed: median(rounds.map((times) => times[0].cpu / times[i].cpu)), ...Object.fromEntries(medians) },
    ];
  });
  console.log(`${arch}, in microseconds a position`);
  console.table(Object.fromEntries(rows));
}
