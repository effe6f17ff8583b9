// An engine's scores pass the gate for labels.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { generate, rescore } from 'ign-train';
import { expect, test } from 'vitest';
import { newFolder, rowsOf, toyEngine } from './toy-engine.js';

const USUAL = { depth: 1, threads: 1 };
const play = (habits: object, options = {}) =>
  generate({
    ...USUAL,
    engine: toyEngine(habits),
    seed: 1,
    positions: 20,
    repeatTable: 0,
    out: newFolder(),
    ...options,
  });

test.each([
  [[1, -1], /White's side.*--mover-scores/],
  [[-1, 1], /wrong sign/],
  [[100, 100], /--score-unit/],
  [[0.01, 0.01], /--score-unit/],
])('an engine whose scores are %j times the right ones is refused in its trial', async (factors, cause) => {
  await expect(play({ factors })).rejects.toMatchObject({ code: 'BAD_LABELS', message: expect.stringMatching(cause) });
});

test('a flag is obeyed', async () => {
  expect(await play({ factors: [1, -1] }, { moverScores: true })).toMatchObject({ positions: 20 });
});

test("an engine that turns to White's side after its trial gets no data set, in generate or in rescore", async () => {
  const habits = { factors: [1, -1], factorsFrom: 45 };
  const settings = { positions: 1500, winPlies: 0, maxPlies: 150 };
  const out = newFolder();
  await expect(play(habits, { ...settings, out })).rejects.toThrow("White's side");
  expect(existsSync(join(out, 'index.json'))).toBe(false);
  const { out: data } = await play({}, settings);
  await expect(rescore({ ...USUAL, engine: toyEngine(habits), data, out: newFolder() })).rejects.toThrow(
    "White's side",
  );
});

test('a tablebase score is no evaluation', async () => {
  const largest = async (options = {}) =>
    Math.max(
      ...(await rowsOf((await play({ tablebaseAt: 20 }, { quietOnly: false, ...options })).out)).map(
        ({ score }) => score,
      ),
    );
  expect(await largest()).toBeLessThan(10000);
  expect(await largest({ knownWin: 30000 })).toBe(20000);
});
