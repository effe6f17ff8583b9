import { Random } from '@ign-train/core/internal';
import { expect, test } from 'vitest';
import { netSimilarity, nnueFamily, NnueNet, parseArchitecture } from '../src/internal.js';
import { allocateTensors, weightsOf } from '../src/weights.js';
import { planFor } from './samples.js';

const ROWS = 768;

function noise(seed: number, length: number): number[] {
  const random = new Random(seed);
  return Array.from({ length }, () => random.float() - 0.5);
}

/** Neurons that are all mixtures of the same 24 patterns, as those of nets that learnt from the same data are. */
function learntNeurons(seed: number, width: number): number[][] {
  const patterns = Array.from({ length: 24 }, (_, i) => noise(i, ROWS));
  return Array.from({ length: width }, (_, neuron) => {
    const mix = noise(1000 * seed + neuron, patterns.length).map((share, i) => (400 * share) / (1 + i));
    return patterns[0].map((_, row) => patterns.reduce((sum, pattern, i) => sum + mix[i] * pattern[row], 0));
  });
}

function netOf(neurons: number[][]): NnueNet {
  const architecture = parseArchitecture(`chess768_${neurons.length}x2-1`);
  const weights = weightsOf(architecture, allocateTensors(architecture));
  neurons.forEach((neuron, i) =>
    neuron.forEach((weight, row) => (weights.rows[row * neurons.length + i] = Math.round(weight))),
  );
  return new NnueNet(architecture, weights);
}

const parent = learntNeurons(1, 128);

test('nets that share their patterns but not their neurons are not related, though they match well by chance', () => {
  const { related, match } = netSimilarity(netOf(parent), netOf(learntNeurons(2, 128)));
  expect(match).toBeGreaterThan(0.5);
  expect(related).toBe(false);
});

test('a copy is related after its neurons are shuffled, scaled, disturbed, duplicated and padded', () => {
  const disturbed = parent.map((neuron, i) => {
    const change = noise(5000 + i, ROWS);
    return neuron.map((weight, row) => (i % 2 ? -2 : 1) * (weight + 10 * change[row]));
  });
  const disguised = new Random(3).shuffle([...disturbed, ...disturbed, ...learntNeurons(4, 64)]);
  expect(netSimilarity(netOf(disguised), netOf(parent))).toMatchObject({ related: true, neurons: 128 });
});

test('an empty net is an error, not a verdict', () => {
  expect(() => netSimilarity(netOf(parent), netOf(Array(32).fill([])))).toThrow('fewer than 8 neurons');
});

test('noise in rows that games do not use hides nothing', () => {
  const original = netOf(parent);
  const architecture = parseArchitecture(`chess768_k${'0'.repeat(16)}1_128x2-1`);
  const weights = weightsOf(architecture, allocateTensors(architecture));
  const random = new Random(9);
  weights.rows.forEach((_, at, rows) => {
    const row = Math.floor(at / 128);
    // Kings that have left their two ranks, pawns on the end ranks, and a knight in the far corner.
    const isUnused = row >= ROWS || (row % 384 < 64 && (row % 64 < 8 || row % 64 >= 56)) || row === 64 + 56;
    rows[at] = isUnused ? random.below(60000) - 30000 : original.weights.rows[at];
  });
  expect(netSimilarity(original, new NnueNet(architecture, weights)).score).toBeGreaterThan(0.95);
});

test('runs that share only their seed are not related, but a child of one is', async () => {
  const model = nnueFamily.createModel({ parameters: await planFor('chess768_32x2-1', { seed: 5 }), threads: 1 });
  const start = NnueNet.read((await model.export(new Uint32Array())).bytes, 'net')!;
  const learn = (net: NnueNet, ...seeds: number[]) => {
    const changes = seeds.map((seed) => noise(100 + seed, 32 * ROWS));
    const rows = net.weights.rows.map((weight, i) =>
      Math.round(changes.reduce((sum, change) => sum + 10 * change[i], weight)),
    );
    return new NnueNet(net.architecture, { ...net.weights, rows });
  };
  const [first, second] = [learn(start, 1, 2), learn(start, 1, 3)];
  const twins = netSimilarity(first, second, [5]);
  expect(twins).toMatchObject({ related: false, sharedStart: { seed: 5 } });
  expect(twins.score).toBeGreaterThan(0.7);
  expect(netSimilarity(first, learn(first, 4, 6), [5])).toMatchObject({ related: true, sharedStart: { seed: 5 } });
});
