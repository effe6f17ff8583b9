import { join } from 'node:path';
import { DataSet } from '@ign-train/core';
import { BLOCK_ROWS, writeDataSet } from '@ign-train/core/internal';
import { scratch } from 'test-support';
import { expect, test, vi } from 'vitest';
import { sampleGames, type GameSample } from '../../src/audit/sample.js';
import { storedGames } from '../../src/audit/stored.js';

const GAME_ROWS = 1000;
const ROWS = 6 * BLOCK_ROWS;

test('only the blocks of the games to compare are read again, and the games come whole', async () => {
  // The odd games have no rows.
  const game = Uint32Array.from({ length: ROWS }, (_, row) => 2 * Math.floor(row / GAME_ROWS));
  const last = game.at(-1)!;
  const folder = join(scratch(), 'games');
  const kind = { game: 'toy', columns: { game: { type: 'uint32' } }, scoreUnit: 1 } as const;
  await writeDataSet(folder, kind, (writer) => writer.append({ rows: ROWS, columns: { game } }).then(() => last + 2));
  const dataSet = await DataSet.open(folder);
  const { lastGames } = (await sampleGames(dataSet, { replayed: 1, compared: 1 }, 1, {})) as GameSample;

  const read = vi.spyOn(dataSet, 'readBlock');
  const found = [];
  for await (const { game, parts, firstRow } of storedGames(dataSet, { compared: [32, 111, last + 1], lastGames }))
    found.push([game, firstRow, parts.map(({ rows }) => rows)]);
  expect(found).toEqual([
    [32, 16_000, [384, 616]],
    [111, 56_000, []],
    [last + 1, ROWS, []],
  ]);
  expect(read.mock.calls.map(([number]) => number)).toEqual([0, 1, 3]);
});
