import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sha256 } from '@ign-train/base/internal';
import { Random } from '@ign-train/core/internal';
import { chess } from '@ign-train/engine';
import { audit } from '@ign-train/play';
import { generate } from 'ign-train';
import { cli } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { forge as forgeFrom, type Forgery } from '../../../cli/test/forge.js';
import { fileWith, newFolder, statementOf, toyEngine } from '../../../cli/test/toy-engine.js';

const engine = toyEngine();
const usual = { engine, seed: 1, depth: 2, positions: 1200, maxPlies: 40, threads: 1, repeatTable: 1 };
const honest = newFolder();
beforeAll(() => generate({ ...usual, out: honest }).then(() => {}));

const forge = (changes: Forgery, from = honest) => forgeFrom(from, changes);

async function firstDifference(data: string, options = {}) {
  return (await audit(chess, { data, engine, games: 5, seed: 1, threads: 1, ...options })).differences[0]?.message;
}

test('honest data passes, with the confidence that the sample gives', async () => {
  const { status, stdout } = await cli(['audit', honest, '--engine', engine, '--games', '20', '--seed', '3']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/all 20 replayed games.*\n.*95% confidence, under 13.9%/),
  ]);
  expect(await firstDifference(await forge({}))).toBeUndefined();
});

test('data of another engine or depth, passed off as this one’s, fails', async () => {
  const other = newFolder();
  await generate({ ...usual, positions: 200, out: other, engine: toyEngine({ name: 'Stronger 9', style: 7 }) });
  const passedOff = await forge({ source: { engine: (await statementOf(honest)).sources[0].engine } }, other);
  const { status, stdout } = await cli(['audit', passedOff, '--engine', engine]);
  expect([status, stdout]).toEqual([1, expect.stringContaining('ply 1 after the opening is stored as')]);
  expect(await firstDifference(await forge({ source: { depth: 3 } }))).toMatch('but the replay gives');
  expect(await firstDifference(other)).toMatch('names Stronger 9, but this engine is Toy 1.0');
});

test('swapping 5% of the labels is caught, though the game records are untouched', async () => {
  const random = new Random(1);
  const data = await forge({
    rows({ rows, columns: { score } }) {
      for (let swap = 0; swap < rows / 40; swap++) {
        const [a, b] = [random.below(rows), random.below(rows)];
        [score[a], score[b]] = [score[b], score[a]];
      }
    },
  });
  for (const seed of [1, 2, 3])
    expect(await firstDifference(data, { seed })).toMatch(/stored position at ply \d+ has the score/);
});

test('a changed shard or index fails before any replay', async () => {
  for (const [file, message] of [
    ['shard-00001.games', 'shard-00001.games differs'],
    ['index.json', 'was changed'],
  ]) {
    const data = newFolder();
    cpSync(honest, data, { recursive: true });
    appendFileSync(join(data, file), ' ');
    expect(await firstDifference(data)).toMatch(message);
  }
});

test('text in a statement never reaches the engine, and a net must be the stated one', async () => {
  const logging = await forge({ source: { engine: { name: 'Toy 1.0', options: { 'Log File': 'important.txt' } } } });
  await expect(firstDifference(logging)).rejects.toMatchObject({ code: 'OPTION_NEEDED' });

  const [data, loader, net] = [newFolder(), toyEngine({ evalFile: true }), fileWith('net', 'weights')];
  await generate({ ...usual, positions: 50, out: data, engine: loader, net });
  await expect(firstDifference(data, { engine: loader })).rejects.toMatchObject({ code: 'NET_NEEDED' });
  expect(await firstDifference(data, { engine: loader, net: fileWith('net', 'WEIGHTS') })).toMatch('but this one is');
  expect(await firstDifference(data, { engine: loader, net })).toBeUndefined();
});

test('a net that is said to be embedded is looked for in the auditor’s binary', async () => {
  const data = await forge({ source: { teacher: { evidence: 'binary', sha256: sha256('fine weights') } } });
  const net = fileWith('net', 'fine weights');
  expect(await firstDifference(data, { net })).toMatch('neither loads nor holds it');
  expect(await firstDifference(data, { net, engine: toyEngine({}, 'fine weights'), games: 1 })).toBeUndefined();
});

test('openings from a book are checked when the book is at hand', async () => {
  const [data, book] = [newFolder(), fileWith('book.pgn', '1. e4 e5 *\n\n1. d4 d5 *\n')];
  await generate({ ...usual, positions: 200, out: data, book });
  const reseeded = await forge({ source: { seed: 2 } }, data);
  expect(await audit(chess, { data: reseeded, engine })).toMatchObject({
    passed: true,
    notes: [expect.stringContaining('book')],
  });
  expect(await firstDifference(data, { book })).toBeUndefined();
  expect(await firstDifference(reseeded, { book })).toMatch('does not follow from the seed');
});

test('a stored data set of format 1 still replays', async () => {
  const data = fileURLToPath(new URL('../../../cli/test/fixtures/generated-v1', import.meta.url));
  expect(await audit(chess, { data, engine, threads: 1 })).toMatchObject({ passed: true, positions: 40 });
});
