// Error rates of `similarity` on narrow nets trained from the example games. About three minutes of CPU.
//   node benchmarks/similarity.mjs [FOLDER]      a folder keeps the nets for the next run
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as cli from '../packages/cli/dist/index.js';
import { Random } from '../packages/core/dist/internal.js';
import { loadNnueNet } from '../packages/nnue/dist/index.js';
import { NnueNet } from '../packages/nnue/dist/internal.js';

const FAMILIES = 10;
const arch = 'halfkp_64x2-8-8';
const folder = process.argv[2] ?? mkdtempSync(join(tmpdir(), 'ign-similarity-'));
const data = join(folder, 'data');

async function trained(name, parameters, from) {
  const options = { arch, data, out: join(folder, name), from, threads: 1 };
  return (await cli.train({ ...options, parameters: { positions: 2e6, batch: 4096, ...parameters } })).net;
}

/** The same function with its first layer's neurons in another order. */
async function permuted(path, seed) {
  const { architecture, weights } = await loadNnueNet(path);
  const { width } = architecture;
  const order = new Random(seed).shuffle(Array.from({ length: width }, (_, i) => i));
  const permute = (values) => values.map((_, i) => values[i - (i % width) + order[i % width]]);
  const [first, ...rest] = weights.layers;
  const layers = [{ ...first, weights: permute(first.weights) }, ...rest];
  const copy = join(folder, `permuted-${seed}.nnue`);
  writeFileSync(
    copy,
    new NnueNet(architecture, {
      ...weights,
      bias: permute(weights.bias),
      rows: permute(weights.rows),
      layers,
    }).toBytes(),
  );
  return copy;
}

async function report(label, pairs) {
  const results = [];
  for (const [a, b] of pairs) results.push(await cli.similarity(a, b));
  const scores = results.map(({ score }) => score);
  const range = `${Math.min(...scores).toFixed(2)} to ${Math.max(...scores).toFixed(2)}`;
  console.log(
    `${label}: ${results.filter(({ related }) => related).length} of ${pairs.length} called related, scores ${range}`,
  );
}

if (!existsSync(data)) {
  await cli.importData([fileURLToPath(new URL('../examples/data/train-1.binpack', import.meta.url))], data);
}
const [parents, children] = [[], []];
for (let seed = 1; seed <= FAMILIES; seed++) {
  parents.push(await trained(`parent-${seed}`, { seed }));
  // Each child trains as long as its parent did, at a quarter to four times the parent's rate.
  const learningRate = [0.0005, 0.001, 0.002, 0.004, 0.008][seed % 5];
  children.push(
    await trained(`child-${seed}`, { seed: 100 + seed, learningRate }, await permuted(parents.at(-1), seed)),
  );
}
const twins = [
  await trained('twin', { seed: 1, positions: 1.5e6, batch: 2048, minPly: 40 }),
  await trained('longer-twin', { seed: 1, positions: 4e6 }),
];
// A child that keeps its parent's order of neurons still shows the parent's start.
const heirs = [];
for (const learningRate of [0.0005, 0.008])
  heirs.push(await trained(`heir-${learningRate}`, { learningRate }, parents[0]));
// The hard case: weight decay erases the random start, so all that is left is what the same data taught each net.
const settled = [];
for (const seed of [21, 22, 23]) {
  settled.push(await trained(`settled-${seed}`, { seed, positions: 8e6, learningRate: 0.004, weightDecay: 2 }));
}
const settledChild = await trained('settled-child', { seed: 24, learningRate: 0.001 }, await permuted(settled[0], 24));
const strangers = (nets) => nets.flatMap((net, i) => nets.slice(i + 1).map((other) => [net, other]));

await report(
  'parent and its permuted, fine-tuned child',
  parents.map((parent, i) => [parent, children[i]]),
);
await report('independent, on the same data', strangers(parents));
await report('children of independent parents', strangers(children));
await report('independent, with weight decay', strangers(settled));
await report('a parent with weight decay and its child', [[settled[0], settledChild]]);
await report('independent, but from the same seed', strangers([parents[0], ...twins]));
await report(
  'a parent and its child, in the same order',
  heirs.map((heir) => [parents[0], heir]),
);
if (!process.argv[2]) rmSync(folder, { recursive: true });
