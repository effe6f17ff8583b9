// What the shuffle window costs in held-out loss, against a full shuffle, with half of the target from the result.
// Run after `npm run build`: node benchmarks/shuffle.mjs [SEEDS] [BATCH DATA-SET VALIDATION-SET]
// Windows are scaled with the batch. Without data it takes the example games and a batch of 512, which models a run on
// 117 million positions at a thirty-second of its size. Each run is one pass.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openChessData } from '../packages/chess/dist/internal.js';
import { importData } from '../packages/cli/dist/index.js';
import { makePlan, TrainingRun } from '../packages/core/dist/internal.js';
import { nnueFamily } from '../packages/nnue/dist/internal.js';

const [seeds = 4, batch = 512, ...folders] = process.argv.slice(2).map((word) => Number(word) || word);
const scratch = mkdtempSync(join(tmpdir(), 'ign-shuffle-'));

async function imported(...names) {
  const paths = names.map((name) => fileURLToPath(new URL(`../examples/data/${name}.binpack`, import.meta.url)));
  return openChessData((await importData(paths, join(scratch, names[0]), { inPlace: true })).folder);
}

async function lossOf(set, validation, settings) {
  const { positions } = set.index;
  // About two thirds of the positions pass the filters.
  const given = { arch: 'chess768_64x2-1', positions: Math.round(0.66 * positions), batch, scoreWeight: 0.5 };
  const plan = await makePlan(
    nnueFamily,
    { ...given, validateEvery: positions },
    [{ data: [{ set: 0 }] }],
    [positions],
  );
  const setup = { family: nnueFamily, plan: { ...plan, ...settings }, training: [set], validation: [validation] };
  const run = await TrainingRun.start({ ...setup, threads: 1 });
  await run.advanceTo(Infinity).finally(() => run.close());
  return run.progress.history.at(-1).validationLoss;
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const variance = (values) => values.reduce((sum, value) => sum + (value - mean(values)) ** 2, 0) / (values.length - 1);

try {
  const [set, validation] = await Promise.all(
    folders.length ? folders.map(openChessData) : [imported('train-1', 'train-2'), imported('validation')],
  );
  const scaled = (rows) => (rows * batch) / 16384;
  const shuffles = {
    'A full shuffle': { loader: undefined, shuffleWindow: set.index.positions },
    'Rolling, 64m (the default)': { shuffleWindow: scaled(2 ** 26) },
    'Separate windows of 4m': { loader: undefined, shuffleWindow: scaled(2 ** 22) },
    'Rolling, 32m': { shuffleWindow: scaled(2 ** 25) },
  };
  console.log('| Shuffle | Held-out loss | Over a full shuffle, with its standard error |\n| --- | --- | --- |');
  let full;
  for (const [name, settings] of Object.entries(shuffles)) {
    const losses = [];
    for (let seed = 1; seed <= seeds; seed++) losses.push(await lossOf(set, validation, { ...settings, seed }));
    full ??= losses;
    // A seed also decides the starting weights, so runs are compared in pairs.
    const costs = losses.map((loss, i) => 100 * (loss / full[i] - 1));
    const cost = `${mean(costs).toFixed(2)}% ± ${Math.sqrt(variance(costs) / seeds).toFixed(2)}`;
    console.log(`| ${name} | ${mean(losses).toPrecision(5)} | ${losses === full ? '' : cost} |`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
