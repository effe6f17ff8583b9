// Whole commands on a stand-in for CUDA's driver, which can flip a bit or lose its card.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCheckpoint } from '@ign-train/core/internal';
import { readManifest } from '@ign-train/provenance';
import { cli, cliJson, repository, scratch } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { cudaStandIn } from '../../../test-support/gpu.js';

const home = scratch();
const data = join(home, 'data');
const signing = ['--key', join(home, 'author.key'), '--hardware', 'own'];
const settings =
  '--arch chess768_32x2-1 --batch 128 --positions 3072 --checkpoint-every 1024 --averaging 0.5 --threads 1';
const training = (out: string, device: string) =>
  ['train', ...settings.split(' '), '--data', data, '--out', out, '--device', device].concat(signing);
const savedPositions = async (out: string) => (await readCheckpoint(join(out, 'checkpoint.ckpt'))).progress!.positions;
let onCpu;

beforeAll(async () => {
  const games = join(home, 'games.plain');
  await cliJson(['keygen', '--out', join(home, 'author')]);
  await cliJson(['data', 'convert', join(repository, 'examples/data/validation.binpack'), games]);
  const whole = join(home, 'whole');
  await cliJson([
    'data',
    'import',
    games,
    '--out',
    whole,
    '--source',
    'Igel',
    '--depth',
    '5',
    '--eval',
    'hce',
    ...signing,
  ]);
  await cliJson(['data', 'sample', whole, '--positions', '8000', '--out', data, ...signing]);
  onCpu = await cliJson(training(scratch(), 'cpu'));
});

test("a card gives the CPU's net and losses, is named in the manifest, and reproduces the CPU's run", async (context) => {
  const env = cudaStandIn(context);
  const onCard = await cliJson(training(scratch(), 'cuda:1'), { env });
  expect([onCpu.backend, onCard.backend]).toEqual(['cpu', 'cuda']);
  expect([onCard.sha256, onCard.validationLoss]).toEqual([onCpu.sha256, onCpu.validationLoss]);
  const [ours, theirs] = await Promise.all(
    [onCard, onCpu].map(async ({ net }) => (await readManifest(net)).head.predicate),
  );
  expect(ours.checkpoints.length).toBeGreaterThan(1);
  expect([ours.checkpoints, ours.losses]).toEqual([theirs.checkpoints, theirs.losses]);
  expect(ours.toolkit).toMatchObject({ backend: 'cuda', device: 'Stand-in B', driver: 'CUDA 12.4, NVRTC 12.4' });
  expect(await cliJson(['reproduce', onCpu.net, '--data', data, '--device', 'cuda'], { env })).toMatchObject({
    reproduced: true,
    backend: 'cuda',
  });
});

test('a card that flips one bit in its first step has nothing saved or signed', async (context) => {
  const out = scratch();
  const { status, stderr } = await cli(training(out, 'cuda'), {
    env: { ...cudaStandIn(context), STAND_IN_FLIP_AT: '1' },
  });
  expect(status).toBe(3);
  expect(stderr).toMatch(
    /^error: Stand-in A and the CPU differ in the tensor \S+ after step 1;.*\[DEVICE_DIFFERS\]\n$/m,
  );
  expect(readdirSync(out).filter((name) => /ckpt|sigstore|\.bin/.test(name))).toEqual([]);
});

test.for([
  ['STAND_IN_FLIP_AT', /^error: Stand-in A and the CPU differ .* after step 16;.*\[DEVICE_DIFFERS\]\n$/m],
  [
    'STAND_IN_LOSE_AT',
    /^error: cuda:0 \(Stand-in A\) was lost \(cu\w+ gave CUDA_ERROR_LAUNCH_FAILED.*resum.*\[DEVICE_LOST\]\n$/m,
  ],
] as const)('after %s the last checkpoint stands, and the CPU ends the run', async ([fault, line], context) => {
  const out = scratch();
  const { status, stderr } = await cli(training(out, 'cuda'), { env: { ...cudaStandIn(context), [fault]: '12' } });
  expect(stderr).toMatch(line);
  expect(status).toBe(3);
  expect(await savedPositions(out)).toBe(1024);
  expect(await cliJson(training(out, 'cpu'))).toMatchObject({ resumedAt: 1024, sha256: onCpu.sha256 });
});

test('devices lists the cards, and why an API has none', async (context) => {
  const env = { ...cudaStandIn(context), IGN_TRAIN_OPENCL_LIBRARY: join(home, 'none') };
  const { stdout } = await cli(['devices'], { env });
  expect(stdout).toMatch(/^cpu .*\ncuda:0 +Stand-in A +8\.0 GB +CUDA 12\.4, NVRTC 12\.4\ncuda:1 .*\nno opencl: .*\n$/);
});

test('a missing driver is refused before any work, and never replaced by the CPU', async () => {
  const out = join(home, 'never');
  const { status, stderr } = await cli(training(out, 'cuda'), { env: { IGN_TRAIN_CUDA_LIBRARY: join(home, 'none') } });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: --device cuda: .*\[NO_DEVICE\]\n$/)]);
  expect(existsSync(out)).toBe(false);
});

test("a run on the CPU loads nothing of a GPU's", async () => {
  const probe = join(home, 'probe.cjs');
  writeFileSync(
    probe,
    "process.on('exit', () => console.error(process.report.getReport().sharedObjects.join('\\n')));",
  );
  const env = { NODE_OPTIONS: `--require "${probe}"` };
  const { status, stderr } = await cli(training(scratch(), 'cpu'), { env });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/kernels.build/)]);
  expect(stderr).not.toMatch(/koffi|opencl|libcuda/i);
});
