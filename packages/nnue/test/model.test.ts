import { sha256 } from '@ign-train/base/internal';
import { Random } from '@ign-train/core/internal';
import { describe, expect, test } from 'vitest';
import { nnueFamily, NnueNet } from '../src/internal.js';
import { countSaturating } from '../src/train/export-report.js';
import { tensorsOf } from '../src/weights.js';
import { positionOfSample } from '../src/train/samples.js';
import { FIRST_DEFAULTS, labelOf, planFor, randomBlock, select, sigmoid } from './samples.js';
import { syntheticNet } from './synthetic.js';

const architectures = [
  'halfkp_64x2-32-32',
  'halfkav2_32x2-16-32',
  'halfkav2_hm_64x2-8-32',
  'halfkav2_hm_128x2-15-32',
  'chess768_32x2-1',
  'chess768_hm_k00112_64x2-1x4',
];
const block = randomBlock(320);
const none = new Uint32Array();

/** The loss by the book, from any function that gives a position's raw output. */
function meanLoss(net: NnueNet, samples: Uint32Array, offset: number, scoreWeight: number, rawOf) {
  let sum = 0;
  for (let i = 0; i < samples.length / 8; i++) {
    const position = positionOfSample(samples, i);
    const centipawns = rawOf(position) * net.architecture.valueScale * position.factor + offset;
    const target =
      scoreWeight * sigmoid(labelOf(samples, i) / 220) + ((1 - scoreWeight) * (samples[8 * i + 7] & 3)) / 2;
    sum += (sigmoid(centipawns / 220) - target) ** 2;
  }
  return sum / (samples.length / 8);
}

describe.each(architectures)('%s', (arch) => {
  test('training lowers the loss, and that loss is the one of the exported file', async () => {
    const parameters = await planFor(arch, { target: 'igel-2.9.0', kingDecay: 20, mirror: true });
    const samples = select(parameters, block, { random: new Random(1) });
    const model = nnueFamily.createModel({ parameters, threads: 2 });
    const before = await model.loss(samples, 0.7);
    for (let step = 1; step <= 60; step++) {
      await model.step(samples.subarray(8 * (step % 3) * 10, 8 * 200), { step, learningRate: 0.003, scoreWeight: 0.7 });
    }
    const { bytes, report } = await model.export(samples);
    const net = NnueNet.read(bytes, arch)!;
    const exported = meanLoss(net, samples, 20, 0.7, ({ squares, side, pieces }) =>
      net.evaluateSquares(squares, side, pieces),
    );
    expect(await model.loss(samples, 0.7)).toBeCloseTo(exported, 8);
    expect(exported).toBeLessThan(0.6 * before);
    expect(report.meanGap).toBeLessThan(5);
  });

  test('gradients agree with finite differences of the float net', async () => {
    const parameters = await planFor(arch, FIRST_DEFAULTS);
    const samples = select(parameters, block).subarray(0, 8 * 120);
    const net = syntheticNet(arch, 3, arch.includes('768') ? [40] : [8, 24, 60]);
    const model = nnueFamily.createModel({ parameters, threads: 1, from: net });
    await model.step(samples, { step: 1, learningRate: 0, scoreWeight: 0.5 });
    const { tensors } = model.save();

    const { architecture, weights } = net;
    const { width, features, valueScale, activation } = architecture;
    // What one unit of each of the kernel's integer gradients stands for; see the shifts in its backward pass.
    const outputUnit = valueScale / 220 / 32767 / 120;
    const squared = activation === 'squared';
    const inputUnit = squared ? 2 ** 14 / 255 : 32;
    const parts: [string, Int16Array | Int32Array, number][] = [
      ['input.own', weights.rows, inputUnit],
      ['input.bias', weights.bias, inputUnit],
      ['psqt.own', weights.psqt, 0.5],
      ...weights.layers.flatMap(({ weights, biases }, i): typeof parts => [
        [`layer${i + 1}.weight.own`, weights, squared ? 512 / 255 : i < 2 ? 2 : 1],
        [`layer${i + 1}.bias.own`, biases, !squared && i < 2 ? 2 : 1],
      ]),
    ];
    const random = new Random(1);
    for (const [name, values, unit] of parts.filter(([, values]) => values.length)) {
      // After one step the momentum is a tenth of the gradient.
      const gradient = new Float64Array(values.length);
      tensors[`${name}.momentum`].forEach((momentum, i) => {
        const unused =
          name === 'input.own' ? features.unusedRows * (1 + Math.floor(i / width / (64 * features.planeCount))) : 0;
        gradient[i + unused * width] = 10 * momentum * unit * outputUnit;
      });
      const slopeAlong = (direction: Float64Array) => {
        const [low, high] = [-1e-3, 1e-3].map((step) => {
          const moved = direction.map((change, i) => values[i] + step * change);
          const swap = (array) => (array === values ? moved : array);
          const layers = weights.layers.map((layer) => ({ weights: swap(layer.weights), biases: swap(layer.biases) }));
          const shifted = { bias: swap(weights.bias), rows: swap(weights.rows), psqt: swap(weights.psqt), layers };
          return meanLoss(net, samples, 0, 0.5, (position) =>
            net.realOutput(position.squares, position.side, tensorsOf(shifted)),
          );
        });
        return (high - low) / 2e-3;
      };
      // Along the gradient's own signs, on a random half of the values: a wrong sign, place or scale shows.
      const direction = gradient.map((value) =>
        Math.abs(value) > 1e-16 && (values.length < 4 || random.below(2)) ? Math.sign(value) : 0,
      );
      const predicted = gradient.reduce((sum, value, i) => sum + value * direction[i], 0);
      expect(Math.abs(slopeAlong(direction) / predicted - 1), name).toBeLessThan(0.05);
    }
  });

  test('a net comes through a saved state byte for byte', async () => {
    const parameters = await planFor(arch);
    const net = syntheticNet(arch, 8);
    const state = nnueFamily.createModel({ parameters, threads: 1, from: net }).save();
    const { bytes } = await nnueFamily.createModel({ parameters, threads: 1, state }).export(none);
    expect(sha256(bytes)).toBe(sha256(net.toBytes()));
  });
});

test('a wild learning rate leaves every weight where its file and its accumulator can hold it', async () => {
  const parameters = await planFor('halfkav2_hm_64x2-8-32', { weightLimit: 64, kingDecay: 0 });
  const samples = select(parameters, block).subarray(0, 8 * 200);
  const model = nnueFamily.createModel({ parameters, threads: 1 });
  for (let step = 1; step <= 20; step++) await model.step(samples, { step, learningRate: 50, scoreWeight: 1 });
  const { weights } = NnueNet.read((await model.export(none)).bytes, 'net')!;
  const largest = (values: Int16Array) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  expect(32 * largest(weights.rows) + largest(weights.bias)).toBe(32767);
  expect(weights.layers.map((layer) => largest(layer.weights))).toEqual([64, 64, 64]);
});

test("weight decay does not wear a starting net's own rows away", async () => {
  const parameters = await planFor('halfkp_32x2-8-8', { kingDecay: 1e7 });
  const from = syntheticNet(parameters.arch, 1);
  const model = nnueFamily.createModel({ parameters, threads: 1, from });
  await model.step(select(parameters, block).subarray(0, 800), { step: 1, learningRate: 1e-6, scoreWeight: 1 });
  expect(sha256(new Uint8Array(NnueNet.read((await model.export(none)).bytes, 'net')!.weights.rows.buffer))).toBe(
    sha256(new Uint8Array(from.weights.rows.buffer)),
  );
});

test('saturation is found with large weights, and cannot happen within 64', async () => {
  const samples = select(await planFor('halfkav2_hm_192x2-15-32'), block);
  expect(countSaturating(syntheticNet('halfkav2_hm_192x2-15-32', 1, [127, 127, 127]), samples)).toBeGreaterThan(0);
  expect(countSaturating(syntheticNet('halfkav2_hm_192x2-15-32', 1, [64, 64, 127]), samples)).toBe(0);
});
