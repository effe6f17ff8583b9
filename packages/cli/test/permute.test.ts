import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFen } from '@ign-train/chess';
import { loadNnueNet } from '@ign-train/nnue';
import { permuted } from '@ign-train/nnue/internal';
import { cli, cliJson, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';
import { randomPositions } from '../../engine/test/positions.js';
import { KINDS, netOf } from '../../nnue/test/kinds.js';
import { groupNeurons, shareOfBlocks } from '../../nnue/src/permute/grouping.js';
import { evaluateNet, reproduce, runRecipe } from '../src/index.js';

const games = join(repository, 'examples/data/validation.binpack');
const fens = Array.from(randomPositions(3, 250), (board) => makeFen(board));

test('neurons that are zero together are found among the others', () => {
  const patterns = Array.from({ length: 8 }, (_, group) => Int32Array.of(0xf << (4 * group)));
  const zeros = Array.from({ length: 32 }, (_, neuron) => patterns[neuron % 8]);
  expect(shareOfBlocks(zeros, [...zeros.keys()], 32)).toBe(1);
  expect(shareOfBlocks(zeros, groupNeurons(zeros), 32)).toBe(7 / 8);
});

test.each(KINDS)('%s: another order gives other bytes and the same values', async (kind) => {
  const net = await netOf(kind);
  const neurons = net.architecture.layers[0].inputs / 2;
  const other = permuted(
    net,
    Array.from({ length: neurons }, (_, i) => (7 * i + 3) % neurons),
  );
  expect(Buffer.compare(other.toBytes(), net.toBytes())).not.toBe(0);
  for (const fen of fens.slice(0, 10)) expect(other.evaluate(fen)).toBe(net.evaluate(fen));
  expect(() => permuted(net, Array(neurons).fill(0))).toThrow('each number');
});

test('a recipe permutes a pairwise net, whose values stay and whose lineage is repeated', async () => {
  const cwd = scratch();
  const data = { games: { import: games, source: 'Igel 2.6.0', depth: 5, eval: 'hce' } };
  const train = { arch: 'halfkav2_hm_64x2-7-8', positions: '100k', learningRate: 0.01, target: 'centipawns' };
  const recipe = { version: 3, key: 'throwaway', hardware: 'own', threads: 1, data, train };
  const run = (more) => {
    writeFileSync(join(cwd, 'recipe.json'), JSON.stringify({ ...recipe, ...more }));
    return runRecipe(join(cwd, 'recipe.json'));
  };
  const plain = await run({ permute: false });
  const fast = await run({});
  expect(fast.accepted).toBe(true);
  expect(fast.sha256).not.toBe(plain.sha256);
  expect(await reproduce(fast.net, { data: [fast.data.games], threads: 1 })).toMatchObject({
    reproduced: true,
    conversions: 1,
  });

  // So many positions take the vector path.
  const positions = join(cwd, 'positions.txt');
  writeFileSync(positions, fens.join('\n'));
  const net = await loadNnueNet(plain.net);
  expect((await evaluateNet(fast.net, positions)).map(({ raw, value }) => [raw, value])).toEqual(
    fens.map((fen) => [net.evaluate(fen), net.value(fen)]),
  );

  const typed = await cliJson(['net', 'permute', plain.net, 'again.nnue', '--data', fast.data.games], { cwd });
  expect(typed.blocksAfter).toBeLessThan(typed.blocksBefore);
  expect(readFileSync(join(cwd, 'again.nnue')).equals(readFileSync(fast.net))).toBe(true);
  const refused = await cli(['net', 'permute', plain.net, plain.net, '--data', games]);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('would replace the input')]);
});
