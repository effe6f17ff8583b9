import { Random } from '@ign-train/core';
import { expect, test } from 'vitest';
import { netSimilarity, NnueNet, parseArchitecture } from '../src/index.js';
import { allocateTensors, weightsOf } from '../src/weights.js';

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
