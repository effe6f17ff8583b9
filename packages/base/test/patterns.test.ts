import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { expandPath, expandPaths } from '../src/patterns.js';

const home = scratch();
const FILES = [
  'games (old)/b.pgn',
  'games (old)/a (1).pgn',
  'games (old)/.hidden.pgn',
  'games (old)/c.bin',
  '[2020] {x} !+@/d.pgn',
  'e[1].pgn',
  'e1.pgn',
];
for (const file of FILES) {
  mkdirSync(dirname(join(home, file)), { recursive: true });
  writeFileSync(join(home, file), '');
}

test.each([
  ['games (old)/*.pgn', ['games (old)/a (1).pgn', 'games (old)/b.pgn']],
  ['games (old)/?.{pgn,bin}', ['games (old)/b.pgn', 'games (old)/c.bin']],
  ['* (old)/*(1).pgn', ['games (old)/a (1).pgn']],
  ['**/*.@(bin|epd)', ['games (old)/c.bin']],
  ['[2020] {x} !+@/*', ['[2020] {x} !+@/d.pgn']],
  ['games*', ['games (old)']],
  ['e[1].pgn', ['e[1].pgn']],
  ['absent.pgn', ['absent.pgn']],
])('%s', async (pattern, names) => {
  for (const folder of [home, relative('.', home)])
    expect(await expandPaths([join(folder, pattern)])).toEqual(names.map((name) => join(folder, name)));
});

test('a pattern that matches nothing is an error', async () => {
  await expect(expandPaths([join(home, 'absent/*.pgn')])).rejects.toMatchObject({ code: 'NO_MATCH' });
});

test('a pattern in the place of one path must not match two', async () => {
  const inGames = (name: string) => join(home, 'games (old)', name);
  expect(await expandPath(inGames('*.bin'))).toBe(inGames('c.bin'));
  expect(await expandPath(inGames('*.absent'))).toBe(inGames('*.absent'));
  await expect(expandPath(inGames('*.pgn'))).rejects.toThrow(/matches both .*a \(1\)\.pgn and .*b\.pgn/);
});
