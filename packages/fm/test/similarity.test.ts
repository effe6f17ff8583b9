import { Random } from '@ign-train/core/internal';
import { EvalFile } from '@ign-train/fm';
import { expect, test } from 'vitest';
import { ROWS, WEIGHTS } from '../../reversi/test/support.js';
import { fmSimilarity } from '../src/internal.js';

const LEARNT = 3000;
const rowOf = (number: number): number => 251 * number;

function net(vectors: number[][], seed: number): EvalFile {
  const [random, width] = [new Random(seed), vectors[0].length];
  const [weights, latents] = [new Int16Array(WEIGHTS), new Int8Array(ROWS * width)];
  for (let at = 0; at < WEIGHTS; at += 97) weights[at] = random.below(200) - 100;
  vectors.forEach((vector, number) => latents.set(vector.map(Math.round), rowOf(number) * width));
  return new EvalFile(weights, latents);
}

function vectorsOf(seed: number): number[][] {
  const random = new Random(seed);
  return Array.from({ length: LEARNT }, () => Array.from({ length: 8 }, () => random.below(61) - 30));
}

/** A series of turns in random planes, the same for every vector. */
function rotated(vectors: number[][]): number[][] {
  const random = new Random(9);
  const turned = vectors.map((vector) => [...vector]);
  const width = vectors[0].length;
  for (let turn = 0; turn < 100; turn++) {
    const [i, angle] = [random.below(width), 6 * random.float()];
    const j = (i + 1 + random.below(width - 1)) % width;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    for (const v of turned) [v[i], v[j]] = [cos * v[i] - sin * v[j], sin * v[i] + cos * v[j]];
  }
  return turned;
}

const [own, others] = [vectorsOf(1), vectorsOf(2)];
const original = net(own, 1);

test('latents that were padded with new lanes and rotated are found, whatever the linear weights', () => {
  const copy = net(rotated(own.map((vector, row) => [...vector, ...others[row]])), 2);
  const found = fmSimilarity(copy, original);
  expect(found).toMatchObject({ related: true, part: 'latents', neurons: 8 });
  expect(found.match).toBeGreaterThan(0.99);
});

test('other weights are not related, and a borrowed linear part is', () => {
  expect(fmSimilarity(net(others, 2), original)).toMatchObject({ related: false, score: 0 });
  expect(fmSimilarity(new EvalFile(original.weights), original)).toMatchObject({ related: true, part: 'linear' });
  expect(() => fmSimilarity(new EvalFile(new Int16Array(WEIGHTS)), original)).toThrow('no part');
});
