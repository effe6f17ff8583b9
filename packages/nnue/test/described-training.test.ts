import { sha256 } from '@ign-train/base/internal';
import { Random } from '@ign-train/core/internal';
import { describe, expect, test } from 'vitest';
import { loadArchitecture } from '../src/index.js';
import { nnueFamily, NnueNet, parseArchitecture } from '../src/internal.js';
import { programOf } from '../src/train/program.js';
import { foldTensors } from '../src/train/fold.js';
import { positionOfSample } from '../src/train/samples.js';
import { descriptionOf, example, KINDS } from './kinds.js';
import { FIRST_DEFAULTS, labelOf, planFor, randomBlock, select, sigmoid } from './samples.js';
import { engineRanges, syntheticNet } from './synthetic.js';

const block = randomBlock(160);
const none = new Uint32Array();

const caissa = await example('caissa');
caissa.inputs.pieces.factoriser = false;

const clippedLayer = (layer = {}) =>
  loadArchitecture({
    inputs: { pieces: {} },
    accumulator: { width: 48, scale: 255, activation: 'crelu' },
    layers: [{ width: 1, type: 'i16', scale: 64, ...layer }],
    value: { scale: 400 },
    file: ['l0w', 'l0b', 'l1w', 'l1b'],
  });

const architectures = {
  'no factoriser': await loadArchitecture(caissa),
  'one clipped layer of 255ths': await clippedLayer(),
  "Stockfish 19's": parseArchitecture('halfkav2_hm_threats_pairs_16x2-8-8'),
};
for (const kind of KINDS) architectures[kind] = await loadArchitecture(descriptionOf(kind));

function meanLoss({ architecture }: NnueNet, samples: Uint32Array, exponent: number, rawOf) {
  let sum = 0;
  for (let i = 0; i < samples.length / 8; i++) {
    const centipawns = rawOf(positionOfSample(samples, i)) * architecture.valueScale;
    sum += Math.abs(sigmoid(centipawns / 220) - sigmoid(labelOf(samples, i) / 220)) ** exponent;
  }
  return sum / (samples.length / 8);
}

describe.each(Object.entries(architectures))('%s', (_, architecture) => {
  const arch = architecture.description;

  test("training lowers the exported file's loss, along the gradients of the net in real numbers", async () => {
    const parameters = await planFor(arch, { ...FIRST_DEFAULTS, lossExponent: 2.5, mirror: true });
    const samples = select(parameters, block, { random: new Random(1) });
    const model = nnueFamily.createModel({ parameters, threads: 2 });
    const before = await model.loss(samples, 1);
    for (let step = 1; step <= 40; step++) await model.step(samples, { step, learningRate: 0.005, scoreWeight: 1 });
    const net = NnueNet.read((await model.export(none)).bytes, 'net', arch)!;
    const after = meanLoss(net, samples, 2.5, (at) => net.evaluateSquares(at.squares, at.side, at.pieces));
    expect(await model.loss(samples, 1)).toBeCloseTo(after, 8);
    expect(after).toBeLessThan(0.6 * before);
    // Other weights need a higher `numerics`, or a stored net would no longer reproduce.
    const weights = Buffer.concat(Object.values(net.tensors).map(({ buffer }) => new Uint8Array(buffer)));
    expect(`${nnueFamily.numerics} ${sha256(weights).slice(0, 16)}`).toMatchSnapshot();

    // On labels that it has not seen, so that the errors are larger than any rounding.
    const unseen = select(parameters, randomBlock(30, 2));
    const probe = nnueFamily.createModel({ parameters, threads: 1, from: net });
    await probe.step(unseen, { step: 1, learningRate: 0, scoreWeight: 1 });
    const state = probe.save().tensors;
    const floats = Object.fromEntries(Object.entries(net.tensors).map(([name, x]) => [name, Float32Array.from(x)]));
    // After one step the momentum is a tenth of the gradient. Folding puts it where the net has its weights.
    const momenta = (name) =>
      /shared|base/.test(name) ? undefined : (state[`${name}.momentum`] ?? state[`${name}.moments`] ?? state[name]);
    const gradients = foldTensors(architecture, programOf(architecture, parameters, false), momenta);
    for (const { name, scale } of Object.values(architecture.tensors)) {
      const momentum = gradients[name];
      const largest: number[] = [];
      for (let i = 0; i < momentum.length; i++) if (Math.abs(momentum[i]) > 1e-6) largest.push(i);
      const picked = largest.sort((a, b) => Math.abs(momentum[b]) - Math.abs(momentum[a])).slice(0, 6);
      const slopes = picked.map((at) => {
        const [low, high] = [-1, 1].map((sign) => {
          floats[name][at] = net.tensors[name][at] + (sign * scale) / 1024;
          return meanLoss(net, unseen, 2.5, ({ squares, side }) => net.realOutput(squares, side, floats));
        });
        floats[name][at] = net.tensors[name][at];
        return high - low;
      });
      const ours = picked.map((at) => momentum[at]);
      const cosine = ours.reduce((sum, x, i) => sum + x * slopes[i], 0) / Math.hypot(...ours) / Math.hypot(...slopes);
      expect(cosine, name).toBeGreaterThan(0.95);
    }
  });

  test('a net comes through a saved state byte for byte', async () => {
    const parameters = await planFor(arch);
    const net = syntheticNet(architecture, 8, { ...engineRanges(9, 9000), l2w: 100, l3w: 100, l2b: 9000, l3b: 9000 });
    const state = nnueFamily.createModel({ parameters, threads: 1, from: net }).save();
    const { bytes } = await nnueFamily.createModel({ parameters, threads: 1, state }).export(none);
    expect(sha256(bytes)).toBe(sha256(net.toBytes()));
  });
});

test('biases with more digits than a float come through a saved state, and a net past its limits is named', async () => {
  const parameters = await planFor(architectures['ReLU, shifts and squares from a8'].description);
  const net = syntheticNet(architectures['ReLU, shifts and squares from a8'], 1, { l2w: 30000 });
  const warnings: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  nnueFamily.createModel({ parameters, threads: 1, from: net, onWarning });
  expect(warnings).toEqual([expect.stringMatching(/limits of l2w \(±127\), which/)]);

  const wide = await clippedLayer({ bias: { type: 'i32', limit: 2 ** 26 } });
  const from = syntheticNet(wide, 1, { l1b: [2 ** 25 + 1, 2 ** 25 + 1] });
  const options = { parameters: await planFor(wide.description), threads: 1 };
  const state = nnueFamily.createModel({ ...options, from }).save();
  const { bytes } = await nnueFamily.createModel({ ...options, state }).export(none);
  expect(NnueNet.read(bytes, 'net', wide.description)!.tensors.l1b[0]).toBe(2 ** 25 + 1);
});
