import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, watch, writeFileSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256File } from '@ign-train/base/internal';
import { readCheckpoint } from '@ign-train/core/internal';
import { availableBackends } from '@ign-train/kernels';
import { nnueFamily } from '@ign-train/nnue/internal';
import { readManifest, writeConversionManifest, writeNetManifest } from '@ign-train/provenance';
import { convertNet, importData, reproduce, train } from 'ign-train';
import { cli, cliJson, repository, scratch, startCli } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { PINNED_DIGESTS, PINNED_PARAMETERS } from './pinned.js';

const games = join(repository, 'examples/data/validation.binpack');
const home = scratch();
const data = join(home, 'data');
const signing = ['--key', join(home, 'author.key'), '--hardware', 'own'];
const trust = ['--trust', join(home, 'author.pub')];
const arch = 'halfkp_32x2-8-8';
const training = (out: string, ...more: string[]) => [
  'train',
  '--arch',
  arch,
  '--data',
  data,
  '--out',
  out,
  '--positions',
  '60k',
  ...more,
];
let trained;

beforeAll(async () => {
  await cliJson(['keygen', '--out', join(home, 'author')]);
  await cliJson([
    'data',
    'import',
    games,
    '--out',
    data,
    '--source',
    'Igel 2.6.0',
    '--depth',
    '5',
    '--eval',
    'hce',
    ...signing,
  ]);
  trained = await cliJson(
    training(join(home, 'run'), '--checkpoint-every', '20k', '--keep-checkpoints', '--generation', 'ign-0', ...signing),
  );
});

test('the net, its checkpoint, an export and a conversion all pass the check', async () => {
  const [exported, asCheckpoint, back] = ['exported.nnue', 'net.ckpt', 'back.nnue'].map((name) => join(home, name));
  expect(
    (await cliJson(['export', trained.checkpoint, '--out', exported, ...signing])).quantisation.meanGap,
  ).toBeLessThan(5);
  await cliJson(['net', 'convert', exported, asCheckpoint, ...signing]);
  expect(await cliJson(['net', 'convert', asCheckpoint, back, ...signing])).toMatchObject({
    arch,
    sha256: trained.sha256,
  });
  expect(await cliJson(['net', 'info', back])).toMatchObject({ arch, sha256: trained.sha256 });
  expect(await cliJson(['check', trained.net, trained.checkpoint, exported, back, ...trust])).toMatchObject({
    accepted: true,
  });
  const { parameters, positionsSeen } = (await readManifest(trained.net)).head.predicate as never;
  expect(positionsSeen).toBe(60000);
  const always = Object.keys(nnueFamily.defaults({ arch }, 1e6));
  expect(Object.keys(parameters)).toEqual(expect.arrayContaining([...always, 'seed', 'batch']));
});

test.each(PINNED_DIGESTS)(
  'numerics 1: a small %s run has one digest on every backend and thread count',
  async (arch, digest) => {
    expect(nnueFamily.numerics).toBe(1);
    const parameters = PINNED_PARAMETERS;
    try {
      for (const [i, backend] of availableBackends().entries()) {
        process.env.IGN_TRAIN_BACKEND = backend;
        const result = await train({ arch, data, out: scratch(), threads: [9, 2, 1, 3][i], parameters });
        expect([result.backend, result.sha256.slice(0, 16)]).toEqual([backend, digest]);
      }
    } finally {
      delete process.env.IGN_TRAIN_BACKEND;
    }
  },
);

test("numerics 1: so has a run with Ranger, sparsity, averaging and today's defaults", async () => {
  const settings = {
    optimiser: 'ranger',
    sparsity: 0.005,
    averaging: 0.3,
    tensorRates: { l1w: 0.5 },
    sigmoidOffset: 100,
  };
  const parameters = { positions: 3000, batch: 150, learningRate: 0.003, target: 'centipawns', ...settings };
  const run = await train({ arch: 'halfkav2_hm_128x2-15-32', data, out: scratch(), threads: 3, parameters });
  expect(run.sha256.slice(0, 16)).toMatchInlineSnapshot(`"9ac246a9592f10df"`);
  expect(await reproduce(run.net, { data: [data], threads: 1 })).toMatchObject({ reproduced: true });
});

test('a run that is killed in the middle, again and again, ends in the same bytes and is still measured', async () => {
  const flags = ['--positions', '400k', '--checkpoint-every', '20k', ...signing];
  const unbroken = await train({ arch, data, out: scratch(), threads: 1, parameters: { positions: 400e3 } });
  const out = scratch();
  const saved = async () => (await readCheckpoint(join(out, 'checkpoint.ckpt'))).progress!.positions;
  // In the middle of training, while a checkpoint is being written, and between it and its manifest.
  const moments = [/^checkpoint\.ckpt$/, /checkpoint\.\w+\.tmp$/, /sigstore\.json\.\w+\.tmp$/];
  for (const moment of moments) {
    const earlier = readdirSync(out);
    const child = startCli(training(out, ...flags));
    const watcher = watch(out, (_, name) => !earlier.includes(name!) && moment.test(name!) && child.kill('SIGKILL'));
    const [, signal] = await once(child, 'close');
    watcher.close();
    expect(signal).toBe('SIGKILL');
    expect(await saved()).toBeLessThan(400e3);
  }
  const resumed = await cliJson(training(out, ...flags));
  expect(resumed.resumedAt).toBeGreaterThan(0);
  expect(resumed.resumedAt).toBeLessThan(400e3);
  expect(resumed.sha256).toBe(unbroken.sha256);
  expect((await readManifest(resumed.net)).head.predicate).toMatchObject({ evidence: 'measured' });
  expect(readdirSync(out).filter((name) => /\.tmp$|^\./.test(name))).toEqual([]);
});

test('reproduce confirms a run or one stretch of it, and catches a net that the manifest does not explain', async () => {
  expect(await cliJson(['reproduce', trained.net, '--data', home])).toMatchObject({
    reproduced: true,
    compared: 'net',
    actual: trained.sha256,
  });
  const checkpoint = join(home, 'run/checkpoint-20224.ckpt');
  expect(await reproduce(trained.net, { data: [data], checkpoint })).toMatchObject({
    reproduced: true,
    fromPositions: 20224,
    toPositions: 40192,
    totalPositions: 60000,
    covered: 19968 / 60000,
  });
  expect(await reproduce(trained.net, { data: [data], stretches: 1 })).toMatchObject({ toPositions: 20224 });
  await expect(reproduce(trained.net, { data: [data], checkpoint: trained.checkpoint })).rejects.toMatchObject({
    code: 'EMPTY_REPLAY',
  });
  expect(await reproduce(checkpoint, { data: [data] })).toMatchObject({ reproduced: true, compared: 'checkpoint' });
  await expect(reproduce(trained.net, { data: [scratch()] })).rejects.toThrow(/the data set data \(\w+\) is not in/);

  const forged = join(scratch(), 'forged.nnue');
  writeFileSync(
    forged,
    readFileSync(trained.net).map((byte, i) => byte ^ Number(i === 5000)),
  );
  const claims = (await readManifest(trained.net)).head.predicate as never as object;
  await writeNetManifest(forged, { ...claims, training: [await readManifest(data)] } as never);
  const { status, stdout } = await cli(['reproduce', forged, '--data', data]);
  expect([status, stdout.slice(0, 18)]).toEqual([1, 'DIFFERENT: the net']);
});

test('reproduce repeats conversions, and catches other weights that claim to be one', async () => {
  const [exported, asCheckpoint, onnx] = ['a.nnue', 'b.ckpt', 'c.onnx'].map((name) => join(scratch(), name));
  await convertNet(trained.checkpoint, exported);
  await convertNet(exported, asCheckpoint);
  await convertNet(asCheckpoint, onnx);
  expect(await reproduce(onnx, { data: [data] })).toMatchObject({ reproduced: true, covered: 1, conversions: 3 });
  writeFileSync(onnx, 'other weights');
  await writeConversionManifest(onnx, { from: await readManifest(asCheckpoint) });
  expect(await reproduce(onnx, { data: [data] })).toMatchObject({ reproduced: false, compared: 'conversion' });
});

test('a run on a bare file resumes and reproduces after the file was renamed', async () => {
  const [out, first, second] = [scratch(), join(scratch(), 'a.binpack'), join(scratch(), 'b.binpack')];
  copyFileSync(games, first);
  const stop = new AbortController();
  const run = { arch: 'chess768_32x2-1', out, parameters: { positions: 2000 } };
  const onProgress = ({ task }) => task === 'training' && stop.abort();
  await expect(train({ ...run, data: first, signal: stop.signal, onProgress })).rejects.toThrow(/interrupted/);
  renameSync(first, second);
  const { net, resumedAt } = await train({ ...run, data: second });
  expect(resumedAt).toBeGreaterThan(0);
  expect(resumedAt).toBeLessThan(2000);
  expect(await reproduce(net, { data: [out, second] })).toMatchObject({ reproduced: true });
});

test('--from carries on from a net, joins its lineage, and refuses another architecture', async () => {
  const next = await cliJson(
    training(scratch(), '--from', trained.net, '--positions', '1k', '--learning-rate', '1e-9', ...signing),
  );
  expect(next.validationLoss).toBeCloseTo(trained.validationLoss, 10);
  expect((await readManifest(next.net)).head.predicate).toMatchObject({ startingWeights: { sha256: trained.sha256 } });
  expect(await reproduce(next.net, { data: [data, join(home, 'run')] })).toMatchObject({ reproduced: true });
  await expect(reproduce(next.net, { data: [data] })).rejects.toThrow(/give that net with --from/);
  const { status, stderr } = await cli(training(scratch(), '--from', trained.net, '--arch', 'halfkav2_32x2-16-32'));
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/is a halfkp_32x2-8-8 net, but the run trains halfkav2_32x2-16-32/),
  ]);
});

test('a bare file trains where it lies, and its net fails the check', async () => {
  const out = scratch();
  const { net } = await cliJson([
    'train',
    '--arch',
    'chess768_32x2-1',
    '--data',
    games,
    '--out',
    out,
    '--positions',
    '5k',
    ...signing,
  ]);
  expect(readdirSync(out, { recursive: true }).filter((name) => /\.(arrow|games)$/.test(String(name)))).toEqual([]);
  expect((await cli(['check', net, ...trust])).status).toBe(1);
});

test('a shard that changed after the import is not trained on', async () => {
  const { folder } = await importData([games], join(scratch(), 'data'));
  const shard = join(folder, 'shard-00000.games');
  writeFileSync(
    shard,
    readFileSync(shard).map((byte, i) => byte ^ Number(i === 90000)),
  );
  await expect(train({ arch, data: folder, out: scratch() })).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
});

test.each([
  [['--min-ply', '9999'], /the filters leave none of its 114386 positions/],
  [['--target', 'igel-2.9'], /"target" must be one of .*did you mean "igel-2.9.0"/],
  [['--batch', '0'], /"batch" must be >= 1/],
  [['--generation', '../x'], /becomes a file name/],
  [['--data', join(home, 'absent')], /absent: no such file/],
])('%j exits 2 with its cause', async (flags, message) => {
  const out = scratch();
  const { status, stderr } = await cli(training(out, ...flags));
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(join(out, 'checkpoint.ckpt'))).toBe(false);
});

test('net eval reads positions as people save them, and names a bad line', async () => {
  const positions = join(scratch(), 'positions.txt');
  const fen = '4k3/8/8/8/8/8/1P6/2K5 w - - 0 1';
  writeFileSync(positions, `\ufeff${fen}\r\n\r\n# EPD\r\n 4k3/8/8/8/8/8/1P6/2K5 w - - bm b4; \r\n`);
  const [first, second] = await cliJson(['net', 'eval', trained.net, '--positions', positions]);
  expect(first).toEqual({ position: fen, unit: 'engine units', raw: second.raw, value: Math.trunc(second.raw / 16) });
  writeFileSync(positions, `${fen}\n8/8/8 w\n`);
  expect((await cli(['net', 'eval', trained.net, '--positions', positions])).stderr).toMatch(/positions.txt:2: /);
  expect((await cli(['net', 'info', positions])).stderr).toMatch(/positions.txt: not a net of a known format/);
  expect(await sha256File(trained.net)).toBe(trained.sha256);
});
