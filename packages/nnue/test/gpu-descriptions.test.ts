// Seeded random nets and settings, through OpenCL.
import { sha256 } from '@ign-train/base/internal';
import { Random } from '@ign-train/core/internal';
import { expect, test, vi } from 'vitest';
import { pocl } from '../../../test-support/gpu.js';
import { loadArchitecture, type NetDescription } from '../src/index.js';
import { nnueFamily } from '../src/internal.js';
import { example } from './kinds.js';
import { planFor, randomBlock, select } from './samples.js';
import { engineRanges, syntheticNet } from './synthetic.js';

/** GPU_SEEDS=100-200 tries more. */
const [first, last] = (process.env.GPU_SEEDS ?? '1-8').split('-').map(Number);
const { threats } = (await example('halogen')).inputs;
const block = randomBlock(300);

const ranges = {
  ...engineRanges(60),
  l2w: 100,
  l3w: 100,
  l4w: 100,
  l4b: 9000,
  psqt: 4000,
  threatPsqt: 4000,
  pairPsqt: 4000,
};

const picker = (random: Random) => (choices) => choices[random.below(choices.length)];

function randomLayers(random: Random) {
  const pick = picker(random);
  const hidden = random.below(4);
  const hasFloats = hidden > 0 && random.below(2) === 0;
  const layers = Array.from({ length: hidden + 1 }, (_, i) => {
    const width = i === hidden ? 1 : pick([2, 6, 8, 16, 34]);
    const numbers = hasFloats
      ? i
        ? { type: 'f32' }
        : { type: 'i8', scale: 64, bias: 'f32' }
      : { type: i ? pick(['i8', 'i16', 'i32']) : pick(['i8', 'i16']), scale: 64, bias: 'i32' };
    if (i === hidden) return { width, ...numbers, ...(i > 1 && random.below(2) && { from: [`l${i}`, 'l1'] }) };
    const activation = hasFloats
      ? { activation: pick(['crelu', 'screlu', 'dual', 'relu', 'pairwise', 'hardswish', 'swiglu']) }
      : pick([
          { activation: 'crelu', shift: 6 },
          { activation: 'relu', shift: 6 },
          { activation: 'dual' },
          { activation: 'screlu' },
        ]);
    return { width, ...numbers, ...activation };
  });
  return layers;
}

function randomDescription(random: Random): NetDescription {
  const pick = picker(random);
  const kingBuckets = Array.from({ length: 8 }, (_, rank) => [0, 1, 2, 3].map((file) => (rank ? 2 : file >> 1)));
  const inputs = {
    pieces: pick([
      {},
      { mirror: 'e-h', firstSquare: 'a8' },
      { mirror: 'a-d', kingBuckets, kings: pick(['apart', 'merged', 'none']) },
    ]),
    ...(random.below(4) === 0 && { threats }),
    ...(random.below(3) === 0 && { pawnPairs: pick([{}, { type: 'i16' }]) }),
    ...(random.below(3) === 0 && { psqt: { scale: 9600 } }),
  };
  const activation = pick([
    { scale: 127, activation: 'crelu' },
    { scale: 255, activation: 'crelu' },
    { scale: 4064, activation: 'crelu', shift: 5 },
    { scale: 255, activation: 'screlu' },
    { scale: 255, activation: 'screlu', shift: 8 },
    { scale: 255, activation: 'pairwise', shift: pick([8, 9, 10]) },
  ]);
  const layers = randomLayers(random);
  const tables = [inputs.threats && 'threats', inputs.pawnPairs && 'pairs'];
  const psqt = inputs.psqt ? ['psqt', inputs.threats && 'threatPsqt', inputs.pawnPairs && 'pairPsqt'] : [];
  return {
    inputs,
    accumulator: { width: inputs.threats ? 16 : pick([16, 48, 80, 144]), ...activation },
    outputBuckets: pick([1, 2, 8]),
    layers,
    value: { scale: 400 },
    file: ['l0w', 'l0b', ...tables, ...psqt, ...layers.flatMap((_, i) => [`l${i + 1}w`, `l${i + 1}b`])].filter(Boolean),
  };
}

function randomSettings(random: Random) {
  const pick = picker(random);
  return {
    batch: pick([33, 130, 256]),
    ...pick([{}, { optimiser: 'ranger', lookaheadSteps: 2 }, { beta1: 0.5, beta2: 0.9 }]),
    ...pick([{}, { lossExponent: 2.5, lossAsymmetry: 0.2, sigmoidOffset: 100 }, { lossExponent: 1 }]),
    ...pick([{}, { sparsity: 0.005 }, { averaging: 0.6 }, { tensorRates: { l0w: 0.5, l1b: 0 } }]),
    packMoments: pick([false, true]),
    pieceFactors: pick([false, true]),
    packGradients: pick([false, true]),
  };
}

/** Not every draw is a net: some of its scales do not fit together. */
async function randomRun(random: Random) {
  for (;;) {
    const architecture = await loadArchitecture(randomDescription(random)).catch((error) => {
      if (error.code !== 'BAD_ARCHITECTURE') throw error;
    });
    if (!architecture) continue;
    const parameters = await planFor(architecture.description, randomSettings(random));
    return { parameters, from: random.below(3) ? undefined : syntheticNet(architecture, 3, ranges) };
  }
}

async function trainOn(device: string, run) {
  await nnueFamily.prepare!({ threads: 1, device });
  const model = nnueFamily.createModel({ ...run, threads: 1, device });
  const samples = select(run.parameters, block, { random: new Random(1) });
  const losses = [];
  for (let step = 1; step <= 7; step++) {
    const batch = samples.subarray(8 * 5 * step).subarray(0, 8 * run.parameters.batch);
    const loss = model.step(batch, { step, stageStep: step - 1, stageSteps: 7, learningRate: 0.004, scoreWeight: 0.8 });
    losses.push(model.stepsInFlight ? loss : await loss);
  }
  const training = await Promise.all(losses);
  const validation = await model.loss(samples, 1);
  const tensors = Object.entries(model.save().tensors).map(([name, { buffer }]) => [
    name,
    sha256(new Uint8Array(buffer)),
  ]);
  model.close!();
  return { training, validation, tensors };
}

test.for(Array.from({ length: last - first + 1 }, (_, i) => first + i))('seed %i', async (seed, context) => {
  for (const [name, value] of Object.entries(pocl(context))) vi.stubEnv(name, value);
  const run = await randomRun(new Random(seed));
  const expected = await trainOn('cpu', run);
  expect(expected.validation).toBeGreaterThan(0);
  expect(await trainOn('opencl', run), JSON.stringify(run.parameters)).toEqual(expected);
});
