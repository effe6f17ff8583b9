import { Random, type Sampler } from '@ign-train/core/internal';
import { generate, openDataSet } from 'ign-train';
import { expect, test } from 'vitest';
import { chanceOfCatching, drawRows } from '../../src/verify/draws.js';
import { newFolder } from '../toy-engine.js';
import { playing } from './author.js';

test('rows are drawn evenly among those that pass the filters, however few they are', async () => {
  const set = await openDataSet((await generate({ ...playing, out: newFolder() })).out);
  const only = (passes: (row: number) => boolean): Sampler => ({
    words: 1,
    keyWords: 1,
    select: ({ rows }) => Number(passes(rows[0])),
  });
  const rare = await drawRows(
    set,
    5,
    new Random(1),
    only((row) => row % 200 === 7),
  );
  expect([rare.rows.sort((a, b) => a - b), rare.passing]).toEqual([[7, 207], 2]);
  const counts = new Array(8).fill(0);
  for (let seed = 0; seed < 30; seed++)
    for (const row of (
      await drawRows(
        set,
        40,
        new Random(seed),
        only((row) => row % 2 === 0),
      )
    ).rows)
      counts[Math.floor(row / 50)] += 1 - 1000 * (row % 2);
  // Four standard deviations.
  for (const count of counts) expect(Math.abs(count - 150)).toBeLessThan(46);
});

test('the chance is that of the worst place for the false rows', () => {
  expect(chanceOfCatching([{ share: 1, evenness: 1 }], 0.01, 300)).toBeCloseTo(0.951, 3);
  const parts = [
    { share: 0.996, evenness: 1 },
    { share: 0.004, evenness: 0.25 },
  ];
  expect(chanceOfCatching(parts, 0.01, 1)).toBeCloseTo(0.006 + 0.001, 9);
});
