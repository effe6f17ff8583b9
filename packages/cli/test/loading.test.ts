import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCheckpoint } from '@ign-train/core/internal';
import { convertNet, importData, reproduce, train } from 'ign-train';
import { cliJson, repository, scratch } from 'test-support';
import { expect, test } from 'vitest';

const fixture = (name: string) => join(import.meta.dirname, 'fixtures', name);
const games = join(repository, 'examples/data/validation.binpack');
const arch = 'chess768_16x2-1';

test('a run with a checkpoint of version 1 reproduces, resumes and converts to the bytes of its release', async () => {
  const data = fixture('generated-v1');
  const net = fixture('training-v1/gen-0-5652a5cf.bin');
  expect(await reproduce(net, { data: [data], threads: 1 })).toMatchObject({ reproduced: true, covered: 1 });
  const out = scratch();
  for (const name of ['checkpoint.ckpt', 'checkpoint.ckpt.sigstore.json'])
    cpSync(fixture(`training-v1/${name}`), join(out, name));
  const parameters = { positions: 512, batch: 64, randomSkip: 0.2 };
  const resumed = await train({ arch, data, out, threads: 1, parameters, allowUnfit: true });
  expect([resumed.resumedAt, resumed.sha256.slice(0, 8)]).toEqual([256, '5652a5cf']);
  expect((await convertNet(net, join(out, 'converted.ckpt'))).sha256).toMatch(/^f3f31ad07aed2bab/);
});

test('filters by stage and a rolling window give one net at any thread count, and it reproduces', async () => {
  const { folder: data } = await importData([games], join(scratch(), 'data'));
  const parameters = { batch: 1024, shuffleWindow: 70_000, minPieces: 5, schedule: 'linear' as const };
  const stages = [
    { parameters: { positions: 20_000, wdlFilter: true, plyCurve: [0, 0.1, 20, 1] } },
    { parameters: { positions: 20_000, pieceSpread: [0, 0.4, 1, 1, 0.75], schedule: 'exponential' as const } },
  ];
  const run = (threads: number) => train({ arch, data, out: scratch(), threads, parameters, stages });
  const result = await run(1);
  expect(readFileSync((await run(5)).checkpoint).equals(readFileSync(result.checkpoint))).toBe(true);
  const [first, second] = (await readCheckpoint(result.checkpoint)).plan.stages;
  expect([first.wdlModel, first.pieceCounts]).toEqual([expect.objectContaining({ length: 8 }), undefined]);
  expect([second.wdlModel, second.pieceCounts]).toEqual([undefined, expect.objectContaining({ length: 33 })]);
  expect(await reproduce(result.net, { data: [data], threads: 1 })).toMatchObject({ reproduced: true });
});

test('the filters are flags, a typed one cannot be dropped on resuming, and a bare file that changed is noticed', async () => {
  const out = scratch();
  const data = join(scratch(), 'games.binpack');
  cpSync(games, data);
  const wdlModel = [-3.68, 30.07, -60.53, 149.53, -2.02, 15.86, -29.83, 47.59];
  const flags = `--positions 2k --threads 1 --min-pieces 4 --wdl-filter --wdl-by ply --wdl-model ${wdlModel.join(',')}`;
  const { checkpoint, sha256 } = await cliJson([
    'train',
    '--arch',
    arch,
    '--data',
    data,
    '--out',
    out,
    ...flags.split(' '),
  ]);
  expect((await readCheckpoint(checkpoint)).plan.wdlModel).toEqual(wdlModel);
  const parameters = { positions: 2000, minPieces: 4, wdlFilter: true, wdlBy: 'ply' as const, wdlModel };
  expect((await train({ arch, data, out, parameters })).sha256).toBe(sha256);
  await expect(train({ arch, data, out, parameters: { ...parameters, minPieces: undefined } })).rejects.toThrow(
    /minPieces 4, not unset/,
  );
  writeFileSync(data, Buffer.concat([readFileSync(games), readFileSync(games)]));
  await expect(train({ arch, data, out, parameters })).rejects.toThrow(/other training data/);
});
