import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { sha256File } from '@ign-train/base/internal';
import { loadRow, makeFen, type ChessBlock } from '@ign-train/chess';
import { loadNnueNet } from '@ign-train/nnue';
import { convertNet, importData, openDataSet, train } from 'ign-train';
import { repository, scratch, systemProgram } from 'test-support';
import { beforeAll, expect, test } from 'vitest';

const data = join(scratch(), 'data');
const fens: string[] = [];

beforeAll(async () => {
  await importData([join(repository, 'examples/data/validation.binpack')], data);
  const block = (await (await openDataSet(data)).readBlock(0)) as ChessBlock;
  for (let row = 0; fens.length < 200; row += 61)
    if (!loadRow(block, row).inCheck()) fens.push(makeFen(loadRow(block, row)));
});

function talk(stockfish: string, cwd: string, commands: string[]) {
  return spawnSync(stockfish, {
    cwd,
    input: [...commands, 'quit', ''].join('\n'),
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  }).stdout;
}

/** Stockfish prints White's value in pawns of 361 units, to two places. */
async function expectSameValues(output: string, path: string) {
  const net = await loadNnueNet(path);
  const printed = [...output.matchAll(/NNUE evaluation +([+-][\d.]+)/g)].map(([, pawns]) => Number(pawns) + 0);
  const ours = fens.map(
    (fen) => Number(((Math.trunc(net.evaluate(fen) / 16) * (fen.includes(' w ') ? 1 : -1)) / 361).toFixed(2)) + 0,
  );
  expect(printed).toEqual(ours);
  expect(new Set(printed).size).toBeGreaterThan(100);
}

const evaluations = () => fens.flatMap((fen) => [`position fen ${fen}`, 'eval']);

test("Stockfish's own net: the same values, and the same bytes directly and through a checkpoint", async (context) => {
  const folder = scratch();
  const output = talk(systemProgram(context, 'stockfish'), folder, ['export_net own.nnue', ...evaluations()]);
  const [own, copy, checkpoint, back] = ['own.nnue', 'copy.nnue', 'own.ckpt', 'back.nnue'].map((name) =>
    join(folder, name),
  );
  await expectSameValues(output, own);
  const expected = { arch: 'halfkav2_hm_1024x2-15-32', sha256: await sha256File(own) };
  expect(await convertNet(own, copy)).toMatchObject(expected);
  await convertNet(own, checkpoint);
  expect(await convertNet(checkpoint, back)).toMatchObject(expected);
});

test('Stockfish loads a net that we trained, and gives our values', async (context) => {
  const stockfish = systemProgram(context, 'stockfish');
  const out = scratch();
  const { name, net } = await train({
    arch: 'halfkav2_hm_1024x2-15-32',
    data,
    out,
    parameters: { positions: 50_000, batch: 2048, target: 'stockfish-15.1' },
  });
  const output = talk(stockfish, out, [`setoption name EvalFile value ${name}.nnue`, ...evaluations()]);
  expect(output).toContain(`NNUE evaluation using ${name}.nnue enabled`);
  await expectSameValues(output, net);
});
