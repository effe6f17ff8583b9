import { describe, expect, test } from 'vitest';
import { Random } from '@ign-train/core/internal';
import { MatchTally, type GamePoints } from '../src/internal.js';
import { estimateElo, sprt, type Pentanomial } from '../src/index.js';

// The expected figures are those that fastchess publishes in its test suite (github.com/Disservin/fastchess).
describe('agrees with fastchess', () => {
  test.for<[Pentanomial, number, number]>([
    [[34, 54, 63, 64, 75], 55.58, 27.65],
    [[332, 433, 498, 333, 334], -8.64, 10.33],
    [[7895, 8757, 5685, 568, 9999], -21.04, 2.95],
  ])('Elo of %j', ([pentanomial, elo, margin]) => {
    const estimate = estimateElo(pentanomial);
    expect(estimate.elo).toBeCloseTo(elo, 1);
    expect((estimate.high - estimate.low) / 2).toBeCloseTo(margin, 1);
  });

  test.for<[Pentanomial, 'logistic' | 'normalized', number, number, number, string | null]>([
    [[365, 16618, 36229, 16974, 390], 'normalized', 0, 2, 2.25, null],
    [[127, 4883, 10712, 5150, 104], 'normalized', -1.75, 0.25, 3.01, 'H1'],
    [[223, 9863, 21279, 10037, 246], 'logistic', 0.5, 2.5, -3.07, 'H0'],
    [[871, 26175, 55983, 26678, 821], 'logistic', 0, 2, -4.98, 'H0'],
  ])('LLR of %j, %s', ([pentanomial, model, elo0, elo1, llr, accepted]) => {
    const state = sprt(pentanomial, { elo0, elo1, model });
    expect(Math.abs(state.llr - llr)).toBeLessThan(0.01);
    expect(state.accepted).toBe(accepted);
    expect(state.upper).toBeCloseTo(2.94);
  });
});

describe('in simulation', () => {
  /** Each opening favours one colour, so that the games of a pair are not independent. */
  function playPair(random: Random, elo: number): [GamePoints, GamePoints] {
    const score = 1 / (1 + 10 ** (-elo / 400));
    const bias = 0.25 * random.float();
    const game = (expected: number): GamePoints => {
      const roll = random.float();
      return roll < 0.3 ? 0.5 : roll < 0.15 + expected ? 1 : 0;
    };
    return [game(score + bias), game(score - bias)];
  }

  test('the interval holds the true Elo 95% of the time', () => {
    const random = new Random(1);
    let held = 0;
    for (let match = 0; match < 2000; match++) {
      const tally = new MatchTally();
      for (let pair = 0; pair < 100; pair++) tally.addPair(...playPair(random, 40));
      const { low, high } = tally.summary();
      if (low <= 40 && 40 <= high) held++;
    }
    expect(held / 2000).toBeGreaterThan(0.935);
    expect(held / 2000).toBeLessThan(0.965);
  });

  test.for([
    [0, 'H1'],
    [60, 'H0'],
  ] as const)('at %d Elo the SPRT wrongly accepts %s about 5% of the time', ([elo, wrong]) => {
    const random = new Random(2, elo);
    let errors = 0;
    for (let match = 0; match < 300; match++) {
      const tally = new MatchTally({ elo0: 0, elo1: 60 });
      do tally.addPair(...playPair(random, elo));
      while (!tally.summary().sprt!.accepted);
      if (tally.summary().sprt!.accepted === wrong) errors++;
    }
    expect(errors / 300).toBeGreaterThan(0.015);
    expect(errors / 300).toBeLessThan(0.08);
  });
});

test('a sweep or a run of draws gives finite figures and an open interval', () => {
  expect(estimateElo([0, 0, 0, 0, 5]).elo).toBeCloseTo(1200, 0);
  expect(estimateElo([0, 0, 0, 0, 5]).low).toBeCloseTo(147, 0);
  expect(estimateElo([0, 0, 5, 0, 0]).high).toBeGreaterThan(100);
  for (const model of ['logistic', 'normalized'] as const) {
    expect(sprt([0, 0, 0, 0, 1], { elo0: 0, elo1: 5, model }).accepted).toBeNull();
    expect(sprt([0, 0, 0, 0, 900], { elo0: 0, elo1: 5, model }).accepted).toBe('H1');
    expect(sprt([900, 0, 0, 0, 0], { elo0: -200, elo1: 200, model }).accepted).toBe('H0');
  }
});

test('there is no rating without games, and no test with bad bounds', () => {
  expect(() => new MatchTally().summary()).toThrow('at least one pair');
  expect(() => new MatchTally({ elo0: 5, elo1: 0 })).toThrow('must rise');
});
