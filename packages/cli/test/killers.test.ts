// Check evasions in the quiescence search once read a killer move from the thread's earlier game.
import { join } from 'node:path';
import { audit, generate, openDataSet } from 'ign-train';
import { expect, test } from 'vitest';
import { newFolder, recordsOf } from './toy-engine.js';

const [net, book, stored] = ['net.bin', 'killer.epd', 'first-release'].map((name) =>
  join(import.meta.dirname, 'fixtures/killers', name),
);
const shardOf = async (folder: string) => (await openDataSet(folder)).index.shards[0].sha256;
const secondEndOf = async (folder: string) => (await recordsOf(folder))[1].end;

test('no game depends on the one before, so a set of the first release in which one did is not this engine’s', async () => {
  const run = { engine: 'builtin', net, book, options: { Hash: 1 }, depth: 3, randomPlies: 0, seed: 3, positions: 150 };
  const [one, two] = [
    await generate({ ...run, threads: 1, out: newFolder() }),
    await generate({ ...run, threads: 2, out: newFolder() }),
  ];
  expect(await shardOf(one.out)).toBe(await shardOf(two.out));
  expect([await secondEndOf(one.out), await secondEndOf(stored)]).toEqual(['checkmate', 'material']);
  expect(await audit({ data: stored, engine: 'builtin', net, book, threads: 2 })).toMatchObject({
    passed: false,
    differences: [{ game: 1 }, { game: 7 }],
  });
});
