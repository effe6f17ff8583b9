import { expect, test } from 'vitest';
import { gatherSamples, onLargePages, referenceGather } from '../src/gather.js';
import { availableBackends } from '../src/index.js';

test.each([1, 5, 8, 131])('a batch holds the samples that the order names, of %i words each', (words) => {
  const samples = onLargePages(new Uint32Array(new SharedArrayBuffer(4000 * words)));
  samples.forEach((_, i) => (samples[i] = i + 1));
  const order = Uint32Array.from({ length: 77 }, (_, i) => (999 + i * i * 31) % 1000);
  const expected = [...order].flatMap((number) => Array.from({ length: words }, (_, i) => number * words + i + 1));
  for (const gather of [gatherSamples, referenceGather]) {
    const batch = new Uint32Array(77 * words + 2);
    gather(samples, order, words, batch.subarray(1));
    expect([...batch]).toEqual([0, ...expected, 0]);
  }
});

test.skipIf(availableBackends().length === 1)('the addon neither reads nor writes outside the arrays', () => {
  const samples = new Uint32Array(20);
  expect(() => gatherSamples(samples, Uint32Array.of(0, 4), 5, new Uint32Array(10))).toThrow(/out of range/);
  expect(() => gatherSamples(samples, Uint32Array.of(0, 3), 5, new Uint32Array(9))).toThrow(/wrong length/);
  expect(() => gatherSamples(samples, Uint32Array.of(0), 0, new Uint32Array(9))).toThrow(/out of range/);
});
