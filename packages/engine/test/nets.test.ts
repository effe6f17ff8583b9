import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256File } from '@ign-train/base/internal';
import { makeFen, parseFen, Searcher, START_FEN } from '@ign-train/chess';
import { Random } from '@ign-train/core/internal';
import { availableBackends } from '@ign-train/kernels';
import { createNetEvaluator, defineFeatureSet } from '@ign-train/nnue';
import { parseArchitecture } from '@ign-train/nnue/internal';
import { cli, cliJson, scratch, startCli } from 'test-support';
import { expect, onTestFinished, test } from 'vitest';
import { KINDS, netOf } from '../../nnue/test/kinds.js';
import { syntheticNet } from '../../nnue/test/synthetic.js';
import { builtinPlayers } from '../src/internal.js';
import { KIWIPETE, randomPositions } from './positions.js';

const SMALL = 'chess768_hm_32x2-1';

test.for([
  SMALL,
  'chess768_96x2-1',
  'chess768_hm_k00112222333_64x2-1x8',
  'halfkp_32x2-32-32',
  'halfkav2_64x2-16-32',
  'halfkav2_hm_32x2-8-32',
  'halfkav2_hm_48x2-15-32',
  'halfkav2_hm_threats_pairs_16x2-8-8',
  ...KINDS,
])('incremental accumulators equal a full refresh in %s, on every backend', async (arch) => {
  const net = await netOf(arch, 1);
  const evaluators = availableBackends().map((backend) => createNetEvaluator(net, backend));
  const random = new Random(3);
  const values = new Set<number>();
  for (const board of randomPositions(4, 600)) {
    // A search, too, leaves most of the positions that it passes unevaluated.
    if (random.below(3) === 0) continue;
    const raw = net.evaluateBoard(board);
    values.add(raw);
    expect(
      evaluators.map((evaluator) => evaluator.raw(board)),
      makeFen(board),
    ).toEqual(evaluators.map(() => raw));
  }
  expect(values.size).toBeGreaterThan(200);
});

test('sums that overflow wrap alike on every backend', () => {
  const net = syntheticNet('chess768_64x2-1', 2, [32767]);
  net.weights.rows.forEach((weight, i, rows) => (rows[i] = weight * 1300));
  for (const backend of availableBackends()) {
    const evaluator = createNetEvaluator(net, backend);
    for (const board of randomPositions(5, 200)) expect(evaluator.raw(board)).toBe(net.evaluateBoard(board));
  }
});

test('a player searches with a feature set that only this thread knows', async () => {
  defineFeatureSet({
    name: 'ranks',
    orient: (colour) => 56 * colour,
    bucket: (king) => king >> 3,
    plane: (type) => type,
  });
  const net = syntheticNet(parseArchitecture('ranks_32x2-1'), 3);
  const player = await builtinPlayers({ net })({ chess960: false });
  onTestFinished(() => player.close());
  const refreshing = { evaluate: (board) => (net.evaluateBoard(board) * net.architecture.valueScale) | 0 };
  const { score, nodes } = new Searcher(refreshing).analyse(parseFen(KIWIPETE), { depth: 3 });
  expect(await player.search({ fen: KIWIPETE, moves: [], limit: { depth: 3 } })).toMatchObject({ score, nodes });
});

function saveNet(): { path: string; startValue: number } {
  const net = syntheticNet(SMALL, 4);
  const path = join(scratch(), 'my net.bin');
  writeFileSync(path, net.toBytes());
  return { path, startValue: Math.trunc(net.evaluate(START_FEN) * net.architecture.valueScale) };
}

test('--net and EvalFile choose the evaluation', async () => {
  const { path, startValue } = saveNet();
  const child = startCli(['engine', '--net', path]);
  child.stdin.end(`eval\nsetoption name EvalFile value\neval\nsetoption name EvalFile value ${path}\neval\n`);
  const output = (await child.stdout.toArray()).join('');
  expect(output.match(/^eval: .*/gm)).toEqual([startValue, 12, startValue].map((value) => `eval: ${value}`));
});

test('data from the built-in engine is the same at any thread count, and passes an audit with its net only', async () => {
  const [folder, { path }] = [scratch(), saveNet()];
  const generate = (threads: string) =>
    cliJson(
      ['generate', '--engine', 'builtin', '--net', path, '--option', 'Hash=1', '--depth', '2'].concat(
        '--seed',
        '1',
        '--positions',
        '600',
        '--allow-clamped',
        '--threads',
        threads,
        '--out',
        join(folder, threads),
      ),
    );
  await generate('1');
  await generate('2');
  const digest = (threads: string) => sha256File(join(folder, threads, 'index.json'));
  expect(await digest('1')).toBe(await digest('2'));
  const audit = ['audit', join(folder, '1'), '--engine', 'builtin', '--games', '5'];
  expect(await cliJson([...audit, '--net', path])).toMatchObject({ passed: true, games: 5, notes: [] });
  expect(await cli(audit)).toMatchObject({ status: 2, stderr: expect.stringContaining('NET_NEEDED') });
});
