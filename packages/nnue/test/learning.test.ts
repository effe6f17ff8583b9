import { sha256 } from '@ign-train/base/internal';
import { makePlan } from '@ign-train/core/internal';
import { describe, expect, test } from 'vitest';
import { nnueFamily, NnueNet } from '../src/internal.js';
import { positionOfSample } from '../src/train/samples.js';
import { labelOf, planFor, randomBlock, select, sigmoid } from './samples.js';
import { syntheticNet } from './synthetic.js';

const SMALL = 'chess768_32x2-1';
const DEEP = 'halfkav2_hm_64x2-15-32';
const block = randomBlock(200);
const none = new Uint32Array();
const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function start(arch, settings = {}, from?) {
  const parameters = await planFor(arch, settings);
  const samples = select(parameters, block);
  const model = nnueFamily.createModel({ parameters, threads: 1, from });
  const step = (number, learningRate, stageSteps = 1000, on = model) =>
    on.step(samples, { step: number, stage: 0, stageStep: number - 1, stageSteps, learningRate, scoreWeight: 1 });
  return { parameters, samples, model, step };
}

describe.each([
  ['adamw', { beta1: 0.8, beta2: 0.95 }],
  ['ranger', { beta1: 0.95, beta2: 0.99, lookaheadSteps: 4, lookaheadShare: 0.3 }],
])('%s', (optimiser, settings) => {
  test('moves a tensor as its paper says, with a rate and a decay of its own', async () => {
    const { beta1, beta2, lookaheadSteps, lookaheadShare } = settings;
    const { model, step } = await start(SMALL, {
      optimiser,
      ...settings,
      tensorRates: { l0b: 2 },
      tensorDecays: { l0b: 3 },
    });
    const rate = 2 * 0.002;
    const first = [...model.save().tensors['input.bias']];
    let values = first;
    let slow = first;
    let means = first.map(() => 0);
    let squares = means;
    for (let t = 1; t <= 14; t++) {
      await step(t, 0.002);
      const momentum = [...model.save().tensors['input.bias.momentum']];
      const gradients = momentum.map((now, i) => (now - beta1 * means[i]) / (1 - beta1));
      means = momentum;
      squares = squares.map((square, i) => beta2 * square + (1 - beta2) * gradients[i] ** 2);
      const most = 2 / (1 - beta2) - 1;
      const rho = most - (2 * t * beta2 ** t) / (1 - beta2 ** t);
      const rectified = rho > 5 ? Math.sqrt(((rho - 4) * (rho - 2) * most) / ((most - 4) * (most - 2) * rho)) : 0;
      values = values.map((value, i) => {
        const move = means[i] / (1 - beta1 ** t) / Math.sqrt((squares[i] + 16) / (1 - beta2 ** t));
        return value * (1 - 3 * rate) - 255 * rate * (optimiser === 'ranger' ? rectified : 1) * move;
      });
      if (t % lookaheadSteps === 0) values = slow = slow.map((old, i) => old + lookaheadShare * (values[i] - old));
    }
    const trained = model.save().tensors['input.bias'];
    expect(largest(values.map((value, i) => value - trained[i]))).toBeLessThan(
      0.003 * largest(values.map((value, i) => value - first[i])),
    );
  });
});

test("Stockfish's loss is that of its trainer, and training lowers it", async () => {
  const loss = {
    sigmoidScale: 144,
    sigmoidOffset: 140,
    labelScale: 168,
    labelOffset: 150,
    lossExponent: 2.4375,
    lossAsymmetry: 0.23,
  };
  const { model, samples, step } = await start(DEEP, loss);
  const before = await model.loss(samples, 1);
  for (let t = 1; t <= 30; t++) await step(t, 0.004);
  const net = NnueNet.read((await model.export(none)).bytes, 'net')!;
  const expected = (score, offset, scale) =>
    0.5 * (1 + sigmoid((score - offset) / scale) - sigmoid((-score - offset) / scale));
  const losses = Array.from({ length: samples.length / 8 }, (_, i) => {
    const { squares, side, pieces } = positionOfSample(samples, i);
    const q = expected(net.evaluateSquares(squares, side, pieces) * net.architecture.valueScale, 140, 144);
    const p = expected(labelOf(samples, i), 150, 168);
    return Math.abs(q - p) ** 2.4375 * (q > p ? 1.23 : 1);
  });
  expect(await model.loss(samples, 1)).toBeCloseTo(mean(losses), 8);
  expect(mean(losses)).toBeLessThan(0.5 * before);
});

test.each([
  [SMALL, 2, [40]],
  [DEEP, 2.5, [8, 24, 60]],
])("sparsity adds the gradient of the first layer's mean output, in %s", async (arch, lossExponent, ranges) => {
  const net = syntheticNet(arch, 3, ranges);
  async function biasGradient(sparsity) {
    const { model, step, samples } = await start(arch, { sparsity, lossExponent, packGradients: false }, net);
    await step(1, 0);
    return { samples, gradient: [...model.save().tensors['input.bias.momentum']] };
  }
  const { samples, gradient } = await biasGradient(0);
  const added = (await biasGradient(0.5)).gradient.map((value, i) => value - gradient[i]);
  const { operations, valueScale } = net.architecture;
  const inputs = operations[operations.findIndex(({ kind }) => kind === 'dense') - 1];
  const positions = Array.from({ length: samples.length / 8 }, (_, i) => positionOfSample(samples, i));
  const bias = net.tensors.l0b.slice();
  function slopeAlong(direction, lossAt) {
    const [low, high] = [-1, 1].map((sign) => {
      net.tensors.l0b.set(bias.map((value, i) => value + sign * direction[i]));
      return mean(positions.map(lossAt));
    });
    net.tensors.l0b.set(bias);
    return (
      (high - low) / direction.reduce((sum, sign, i) => sum + sign * (lossAt === penalty ? added : gradient)[i], 0)
    );
  }
  function penalty({ squares, side, pieces }) {
    net.evaluateSquares(squares, side, pieces);
    return (0.5 * mean(net.vectors[operations.indexOf(inputs)])) / inputs.scale;
  }
  const error = ({ squares, side }, i) =>
    Math.abs(
      sigmoid((net.realOutput(squares, side, net.tensors) * valueScale) / 220) - sigmoid(labelOf(samples, i) / 220),
    ) ** lossExponent;
  // Both gradients are in the kernel's one unit.
  expect(slopeAlong(added.map(Math.sign), penalty) / slopeAlong(gradient.map(Math.sign), error)).toBeCloseTo(1, 0.7);
});

test('gradients that are rounded to bytes add up to nearly the same', async () => {
  const net = syntheticNet(DEEP.replace('64', '128'), 3, [8, 24, 60]);
  const gradients = [];
  for (const packGradients of [false, true]) {
    // The first step finds the scale, and with no momentum the second forgets it.
    const { model, step } = await start(net.arch, { packGradients, beta1: 0 }, net);
    for (const t of [1, 2]) await step(t, 0);
    gradients.push(model.save().tensors['input.bias.momentum']);
  }
  const [exact, rounded] = gradients;
  const error = Math.hypot(...exact.map((value, i) => value - rounded[i])) / Math.hypot(...exact);
  expect(error).toBeGreaterThan(0);
  expect(error).toBeLessThan(0.1);
});

test('a rate of 0 freezes a tensor, and a limit holds one', async () => {
  const from = syntheticNet(DEEP, 3, [8, 24, 60]);
  const { model, step } = await start(
    DEEP,
    { tensorRates: { l0w: 0, psqt: 0 }, tensorLimits: { l2w: 0.25 }, weightDecay: 1 },
    from,
  );
  for (let t = 1; t <= 10; t++) await step(t, 0.05);
  const { tensors } = NnueNet.read((await model.export(none)).bytes, 'net')!;
  const same = (name) => Buffer.from(tensors[name].buffer).equals(Buffer.from(from.tensors[name].buffer));
  expect(['l0w', 'psqt', 'l0b', 'l1w'].map(same)).toEqual([true, true, false, false]);
  expect(largest(tensors.l2w)).toBe(16);
});

test('at a rate that a float cannot add to a large weight, the steps are saved up', async () => {
  const moves = [];
  for (const saveUpSteps of [false, true]) {
    const from = syntheticNet(SMALL, 3, [1]);
    from.tensors.l1b[0] = 30000;
    const { model, step } = await start(SMALL, { saveUpSteps }, from);
    for (let t = 1; t <= 128; t++) await step(t, 5e-8);
    // The gradient never changes, so each step is as large as the rate.
    moves.push((30000 - model.save().tensors['layer1.bias.own'][0]) / (128 * 5e-8 * 255 * 64));
  }
  expect(moves).toEqual([0, expect.closeTo(1, 1)]);
});

test('averaging ends a stage with the mean of its last steps, also across a checkpoint', async () => {
  const settings = {
    optimiser: 'ranger',
    beta2: 0.9,
    lookaheadSteps: 3,
    pieceFactors: true,
    tensorDecays: { psqt: 2 },
  };
  const plain = await start(DEEP, settings);
  const averaged = await start(DEEP, { ...settings, averaging: 0.25 });
  const seen = [];
  let resumed;
  for (let t = 1; t <= 16; t++) {
    await plain.step(t, 0.01, 16);
    await averaged.step(t, 0.01, 16);
    if (resumed) await averaged.step(t, 0.01, 16, resumed);
    if (t > 12) seen.push(plain.model.save().tensors['layer2.weight.own']);
    if (t === 14)
      resumed = nnueFamily.createModel({ parameters: averaged.parameters, threads: 1, state: averaged.model.save() });
  }
  const last = averaged.model.save().tensors['layer2.weight.own'];
  expect(largest(last.map((value, i) => value - mean(seen.map((weights) => weights[i]))))).toBeLessThan(1e-5);
  expect(largest(last.map((value, i) => value - seen[3][i]))).toBeGreaterThan(0.01);
  expect(sha256((await resumed.export(none)).bytes)).toBe(sha256((await averaged.model.export(none)).bytes));
});

test('with piece factors, a square that no position has learns from the rest of its plane', async () => {
  for (const pieceFactors of [false, true]) {
    const from = syntheticNet(SMALL, 3, [40]);
    const { model, step } = await start(SMALL, { pieceFactors }, from);
    for (let t = 1; t <= 10; t++) await step(t, 0.01);
    const { tensors } = NnueNet.read((await model.export(none)).bytes, 'net', SMALL)!;
    // A pawn on a1.
    expect(String(tensors.l0w.subarray(0, 32)) !== String(from.tensors.l0w.subarray(0, 32))).toBe(pieceFactors);
  }
});

test("a stage's settings hold in that stage alone", async () => {
  const stages = [{ tensorRates: { l0b: 0 } }, { sigmoidScale: 400 }].map((parameters) => ({
    data: [{ set: 0 }],
    parameters,
  }));
  const parameters = await makePlan(nnueFamily, { arch: SMALL, batch: 256, tensorRates: { l1b: 0 } }, stages, [1e6]);
  const model = nnueFamily.createModel({ parameters, threads: 1 });
  const samples = select(parameters, block);
  const biases = () => ['input.bias', 'layer1.bias.own'].map((name) => String(model.save().tensors[name]));
  const first = biases();
  for (const stage of [0, 1]) {
    const validation = await model.loss(samples, 1);
    const loss = await model.step(samples, {
      step: stage + 1,
      stage,
      stageStep: 0,
      stageSteps: 1,
      learningRate: 0.01,
      scoreWeight: 1,
    });
    expect(loss === validation).toBe(stage === 1);
    expect(biases().map((now, i) => now === first[i])).toEqual([stage === 0, true]);
  }
});

test.each([
  [{ lookaheadSteps: 5 }, /"lookaheadSteps" belongs to the optimiser ranger/],
  [{ optimiser: 'ranger', beta2: 0.6 }, /"beta2" is 0.6, but/],
  [{ optimiser: 'muon' }, /optimiser/],
  [{ beta1: 1 }, /beta1/],
  [{ tensorRates: { l2w: 1 } }, /"tensorRates" names "l2w".*but for this net it takes l0w, l0b, l1w, l1b/],
  [{ tensorRates: { l1w: -1 } }, /tensorRates.l1w/],
  [{ tensorRates: { l0w: 0, l0b: 0, l1w: 0, l1b: 0 } }, /freezes every tensor/],
  [{ tensorDecays: { 'l1w.shared': 1 } }, /"tensorDecays" names "l1w.shared"/],
  [{ tensorLimits: { l1w: 3 } }, /"tensorLimits.l1w" is 3, but the net's description allows 1.98/],
  [{ tensorLimits: { l1w: 0.001 } }, /every value would be 0/],
  [{ sparsity: 1, sigmoidScale: 1e5 }, /"sparsity" is 1, but this net's gradients hold/],
])('%j is refused', async (settings, message) => {
  await expect(planFor(SMALL, settings)).rejects.toMatchObject({
    code: 'BAD_PARAMETER',
    message: expect.stringMatching(message),
  });
});
