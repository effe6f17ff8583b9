import { expect, test } from 'vitest';
import { Random, cos, exp, log, wholePower } from '../src/internal.js';
import { parseCount } from '@ign-train/base';
import { formatCount } from '@ign-train/base/internal';

test("our own functions agree with the runtime's", () => {
  const random = new Random(1);
  for (let i = 0; i < 2000; i++) {
    const x = 2 * random.float() - 1;
    expect(exp(50 * x) / Math.exp(50 * x)).toBeCloseTo(1, 12);
    expect(log(Math.exp(50 * x))).toBeCloseTo(50 * x, 12);
    expect(cos(Math.PI * x)).toBeCloseTo(Math.cos(Math.PI * x), 12);
    expect(wholePower(0.999, i) / 0.999 ** i).toBeCloseTo(1, 11);
  }
});

test('neighbouring names give unrelated, uniform streams', () => {
  const firsts = new Set<number>();
  const bins = Array(10).fill(0);
  for (let seed = 0; seed < 100; seed++) {
    for (let game = 0; game < 100; game++) {
      firsts.add(new Random(seed, game).uint32());
      bins[new Random(seed, game).below(10)]++;
    }
  }
  expect(firsts.size).toBe(10000);
  expect(Math.min(...bins)).toBeGreaterThan(900);
  expect(new Random(2 ** 32).uint32()).not.toBe(new Random(0).uint32());
});

test('counts read as people write them', () => {
  const counts = ['500m', '2.3B', '1e6', '1_000_000', '1,000', ' 16384', '4.35k'].map(parseCount);
  expect(counts).toEqual([5e8, 2.3e9, 1e6, 1e6, 1000, 16384, 4350]);
  for (const bad of ['', '-1', '1.5', '1,5', 'ten', '1e99'])
    expect(() => parseCount(bad)).toThrow(/not a whole number/);
  expect([812, 45100, 999999, 2.3e9].map(formatCount)).toEqual(['812', '45.1k', '1m', '2.3b']);
});
