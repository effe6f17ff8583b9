// The held-out loss of the default settings, beside other learning rates and a float copy of bullet's recipe.
//   node benchmarks/defaults.mjs PYTHON REFERENCE.py [--shape single:128:20.48m:16384]... [--rates 0.5,2] [--keep DIR]
// A shape is the reference's net, its width, the positions and the batch. --rates are multiples of the default rate.
// REFERENCE.py describes the nets, trains the copy, and judges every file in the engine's integers, with a sigmoid scale
// of 400. --keep names a folder in which a second call finds the work of the first.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { parseCount } from '../packages/base/dist/index.js';
import { convertData, importData, netInfo, sampleData, train } from '../packages/cli/dist/index.js';

const SHAPES = ['single:128:20.48m:16384', 'multi:128:20.48m:16384', 'single:1536:2.56m:2048', 'multi:1024:2.56m:2048'];
const QUIET = 'NOT in_check AND NOT tactical AND abs(score) <= 10000';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    shape: { type: 'string', multiple: true, default: SHAPES },
    rates: { type: 'string', default: '0.5,2' },
    keep: { type: 'string' },
    threads: { type: 'string', default: '1' },
  },
});
const [python, script] = positionals;
const folder = values.keep ?? mkdtempSync(join(tmpdir(), 'ign-defaults-'));
const at = (name) => join(folder, name);
const reference = (...words) => execFileSync(python, [script, ...words.map(String)], { encoding: 'utf8' });

async function prepare(name, files) {
  if (existsSync(at(`${name}.data`))) return;
  const paths = files.map((file) => fileURLToPath(new URL(`../examples/data/${file}.binpack`, import.meta.url)));
  await importData(paths, at(name));
  await sampleData([at(name)], at(`${name}-quiet`), { where: QUIET });
  await convertData(at(`${name}-quiet`), at(`${name}.data`), { to: 'bullet' });
}

async function measure(shape) {
  const [kind, width, length, batch] = shape.split(':');
  const positions = parseCount(length);
  const name = shape.replaceAll(':', '-');
  const net = [kind, '--width', width];
  const judged = [...net, '--validation', at('val.data')];
  const lossOf = (file) => 1000 * JSON.parse(reference('score', ...judged, file)).held_out;
  const arch = at(`${name}.yaml`);
  writeFileSync(arch, reference('describe', ...net));
  const ours = (label, more) =>
    train({
      arch,
      data: at('igel'),
      validation: at('val'),
      out: at(`${name}-${label}`),
      threads: Number(values.threads),
      parameters: { positions, batch: Number(batch), sigmoidScale: 400, ...more },
    });

  const copy = at(`${name}.bin`);
  // The start of bullet's multi-layer example is too large for a short run to forget.
  const start = kind === 'multi' ? ['--table-inputs', 3072] : [];
  if (!existsSync(copy))
    reference(
      'train',
      ...judged,
      ...start,
      '--data',
      at('igel.data'),
      '--positions',
      positions,
      '--batch',
      batch,
      '--out',
      copy,
    );
  const usual = await ours('default');
  const { learningRate } = (await netInfo(usual.checkpoint)).parameters;
  const row = { copy: lossOf(copy), default: lossOf(usual.net) };
  for (const times of values.rates.split(',').filter(Boolean))
    row[`rate × ${times}`] = lossOf((await ours(times, { learningRate: learningRate * times })).net);
  const { copy: theirs, ...byRate } = row;
  row['% below the copy'] = 100 * (1 - row.default / theirs);
  row['% above the best rate'] = 100 * (row.default / Math.min(...Object.values(byRate)) - 1);
  return Object.fromEntries(Object.entries(row).map(([heading, value]) => [heading, Number(value.toFixed(3))]));
}

try {
  mkdirSync(folder, { recursive: true });
  await prepare('igel', ['train-1', 'train-2']);
  await prepare('val', ['validation']);
  const rows = {};
  for (const shape of values.shape) rows[shape] = await measure(shape);
  console.table(rows);
} finally {
  if (!values.keep) rmSync(folder, { recursive: true });
}
