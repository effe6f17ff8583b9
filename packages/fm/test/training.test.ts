import { sha256 } from '@ign-train/base/internal';
import { makePlan, type Model } from '@ign-train/core/internal';
import { EvalFile } from '@ign-train/fm';
import { fmFamily } from '@ign-train/fm/internal';
import { availableBackends } from '@ign-train/kernels';
import { packGames, replay } from '@ign-train/reversi/internal';
import { afterEach, expect, test, vi } from 'vitest';
import { reversiSampler } from '../src/train/samples.js';
import { images, randomGame, ROWS, WEIGHTS } from '../../reversi/test/support.js';
import { syntheticNet } from './support.js';

const BATCH = 500;
const games = Array.from({ length: 100 }, (_, seed) => randomGame(seed));
const block = packGames(
  games.map(({ moves }) => replay(moves)),
  0,
);
const samples = new Uint32Array(5 * block.rows);
// A stride that shares no factor with a game's length mixes the games.
const rows = Uint32Array.from({ length: block.rows }, (_, row) => (row * 7919) % block.rows);
reversiSampler().select({ index: undefined as never, block, rows }, samples);
const nothing = new Uint32Array();

afterEach(() => vi.unstubAllEnvs());

async function createModel(arch: string, given: object = {}, options: object = {}): Promise<Model> {
  const parameters = await makePlan(fmFamily as never, { arch, batch: BATCH, ...given }, [], [100_000]);
  return fmFamily.createModel({ parameters: parameters as never, threads: 1, ...options });
}

async function trained(model: Model, first = 1, last = 10, learningRate = 0.03): Promise<Model> {
  for (let step = first; step <= last; step++) {
    const start = 5 * BATCH * (step % 10);
    await model.step(samples.subarray(start, start + 5 * (BATCH - step)), { step, learningRate, scoreWeight: 0.5 });
  }
  return model;
}

const rowsOf = (model: Model): Float32Array => model.save().tensors.rows as Float32Array;
const digestOf = (model: Model): string => sha256(new Uint8Array(rowsOf(model).buffer));
const netOf = async (model: Model): Promise<EvalFile> => EvalFile.parse((await model.export(nothing)).bytes, 'net');
const sameBytes = (a: ArrayBufferView, b: ArrayBufferView): boolean =>
  Buffer.from(a.buffer, a.byteOffset, a.byteLength).equals(Buffer.from(b.buffer, b.byteOffset, b.byteLength));

test.each(['edax-linear', 'edax-fm-24-corner-line3-diag5'])(
  '%s has the same bits on every native backend and thread count',
  async (arch) => {
    const digests = new Set<string>();
    for (const [number, backend] of availableBackends().slice(0, -1).entries()) {
      vi.stubEnv('IGN_TRAIN_BACKEND', backend);
      for (const threads of [1, 2 + number])
        digests.add(digestOf(await trained(await createModel(arch, {}, { threads }))));
    }
    expect(digests.size).toBe(1);
  },
);

test('the vector kernel follows the plain TypeScript one', async () => {
  const from = new EvalFile(syntheticNet(3, 0).weights);
  const native = await trained(await createModel('edax-fm-16-corner-edge-diag8-diag5', {}, { from }));
  vi.stubEnv('IGN_TRAIN_BACKEND', 'typescript');
  const plain = await trained(await createModel('edax-fm-16-corner-edge-diag8-diag5', {}, { from }));
  expect(plain.backend).not.toBe(native.backend);
  const expected = rowsOf(plain);
  expect(rowsOf(native).reduce((most, value, at) => Math.max(most, Math.abs(value - expected[at])), 0)).toBeLessThan(
    1e-3,
  );
  expect((await native.loss(samples, 1)) / (await plain.loss(samples, 1))).toBeCloseTo(1, 5);
});

test('a trained file is exactly symmetric, close to the floats, and zero where nothing was seen', async () => {
  const model = await createModel('edax-fm-32');
  const before = await model.loss(samples, 1);
  const { bytes, report } = await (await trained(model, 1, 40)).export(samples);
  const net = EvalFile.parse(bytes, 'net');
  expect(report.scoreError).toBeLessThan(0.8 * Math.sqrt(before));
  expect(report.scoreError).toBeCloseTo(Math.sqrt(await model.loss(samples, 1)), 1);
  expect(report.roundingGap).toBeLessThan(0.2);
  expect(report.phases).toHaveLength(6);

  const boards = games.slice(0, 3).flatMap((game) => game.boards);
  for (const board of boards) expect(new Set(images(board).map((image) => net.raw(image))).size).toBe(1);
  expect(Math.max(...boards.map((board) => Math.abs(net.raw(board) - net.linear(board))))).toBeGreaterThan(128);

  // A long diagonal crosses the centre, which is never empty.
  const [slot, row] = [109350 + 3320, 866052 + 6560];
  expect(Array.from({ length: 61 }, (_, ply) => net.weights[ply * 114364 + slot])).toEqual(Array(61).fill(0));
  expect([...net.latents.subarray(32 * row, 32 * row + 32)]).toEqual(Array(32).fill(0));
});

test('a saved state carries on as if it had never stopped', async () => {
  const whole = await trained(await createModel('edax-fm-8'));
  const state = (await trained(await createModel('edax-fm-8'), 1, 4)).save();
  expect(digestOf(await trained(await createModel('edax-fm-8', {}, { state }), 5))).toBe(digestOf(whole));
});

test('frozen linear weights and the header stay byte for byte', async () => {
  const header = Uint8Array.from({ length: 20 }, (_, at) => at);
  const from = new EvalFile(syntheticNet(5, 0).weights, undefined, header);
  const model = await createModel('edax-fm-8', { freezeLinear: true }, { from });
  const before = await model.loss(samples, 1);
  const state = (await trained(model, 1, 40)).save();
  const { bytes, report } = await (await createModel('edax-fm-8', { freezeLinear: true }, { state })).export(samples);
  expect(sameBytes(bytes.subarray(0, -8 * ROWS), from.toBytes())).toBe(true);
  expect(report.scoreError).toBeLessThan(0.99 * Math.sqrt(before));
  await expect(createModel('edax-fm-8', { freezeLinear: true })).rejects.toThrow('--from');
});

test('a net of ours is taken up exactly; another passes through unchanged, and training it warns', async () => {
  const onWarning = vi.fn();
  const ours = await netOf(await trained(await createModel('edax-fm-8')));
  const idle = await trained(await createModel('edax-fm-8', {}, { from: ours, onWarning }), 1, 1, 0);
  expect(sameBytes((await netOf(idle)).toBytes(), ours.toBytes())).toBe(true);
  expect(onWarning).not.toHaveBeenCalled();

  const from = syntheticNet(9, 8);
  const state = (await createModel('edax-fm-8', {}, { from })).save();
  const model = await createModel('edax-fm-8', {}, { state, onWarning });
  expect(sameBytes((await netOf(model)).toBytes(), from.toBytes())).toBe(true);
  await trained(model, 1, 1);
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('not tied by symmetry'));
});

test('latents are held in range and counted, and what would overflow the engine is refused', async () => {
  const wild = await trained(await createModel('edax-fm-8', { latentRateRatio: 1000, latentPenalty: 0 }));
  const { report, warnings } = await wild.export(nothing);
  expect(report.clippedLatents).toBeGreaterThan(1000);
  expect(warnings).toHaveLength(1);

  const from = new EvalFile(new Int16Array(WEIGHTS).fill(32767).fill(-32768, WEIGHTS / 2));
  const model = await trained(await createModel('edax-linear', {}, { from }));
  await expect(model.export(nothing)).rejects.toMatchObject({ code: 'WEIGHT_OVERFLOW' });
  await expect(createModel('edax-fm-64')).rejects.toThrow('overflow');
  await expect(createModel('edax-fm-12')).rejects.toThrow('multiple of 8');
  await expect(createModel('edax-fm-8-edges')).rejects.toThrow('choose from corner, angle, edge');
  await expect(createModel('edax-fm-8-edge-corner')).rejects.toThrow('write edax-fm-8-corner-edge');
});

test('a net of large patterns learns latents, stays symmetric, and takes its rows from a whole net', async () => {
  const arch = 'edax-fm-8-corner-block';
  const board = games[0].boards[30];
  const net = await netOf(await trained(await createModel(arch), 1, 40));
  expect(net.arch).toBe(arch);
  expect(net.raw(board)).not.toBe(net.linear(board));
  expect(new Set(images(board).map((image) => net.raw(image))).size).toBe(1);

  const from = await netOf(await trained(await createModel('edax-fm-8')));
  const cut = await netOf(await createModel(arch, {}, { from }));
  expect(sameBytes(cut.latents.subarray(8 * 78732), from.latents.subarray(8 * 551124, 8 * 787320))).toBe(true);
  const state = (await createModel(arch, {}, { from: cut })).save();
  expect(sameBytes((await netOf(await createModel(arch, {}, { state }))).toBytes(), cut.toBytes())).toBe(true);
});

test('by default the linear part is the one that a linear model learns, and so stands alone', async () => {
  const fm = await (await trained(await createModel('edax-fm-8'), 1, 30)).export(samples);
  const linear = await (await trained(await createModel('edax-linear'), 1, 30)).export(samples);
  expect(fm.report.linearError).toBeCloseTo(linear.report.scoreError as number, 2);
  expect(fm.report.scoreError).toBeLessThan(0.99 * (fm.report.linearError as number));
});

test('the report gives the mean absolute error at each ply that has exact labels', async () => {
  const positions = games.map(({ moves }) => replay(moves)[40]).filter(Boolean);
  positions.forEach((position, number) => (position.exact = number % 2 === 0));
  const some = new Uint32Array(5 * positions.length);
  reversiSampler().select(
    { index: undefined as never, block: packGames([positions], 0), rows: Uint32Array.from(positions.keys()) },
    some,
  );
  const { bytes, report } = await (await trained(await createModel('edax-fm-8'))).export(some);
  const net = EvalFile.parse(bytes);
  const errors = positions.filter(({ exact }) => exact).map(({ board, score }) => Math.abs(net.discs(board) - score));
  const meanAbsoluteError = errors.reduce((sum, error) => sum + error) / errors.length;
  expect(report.exact).toEqual([{ ply: 40, positions: errors.length, meanAbsoluteError }]);
});

test('a stored run keeps the samples that its checkpoint holds, which do not mark exact labels', () => {
  const exact = packGames([[{ ...replay(games[0].moves)[50], exact: true }]], 0);
  const labelsUnder = (parameters: object): number => {
    const sample = new Uint32Array(5);
    fmFamily
      .sampler(parameters as never)
      .select({ index: undefined as never, block: exact, rows: Uint32Array.of(0) }, sample);
    return sample[4] >>> 24;
  };
  expect([labelsUnder({}), labelsUnder({ standalone: 0 })]).toEqual([50, 128 + 50]);
});
