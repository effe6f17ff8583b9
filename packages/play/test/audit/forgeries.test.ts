// Every way that we know to falsify a data set, each against our own audit.
import { join } from 'node:path';
import { chess, reversi as reversiGame } from '@ign-train/engine';
import { audit, type Game } from '@ign-train/play';
import { readManifest } from '@ign-train/provenance';
import { generate, rescore } from 'ign-train';
import { scratch, systemProgram } from 'test-support';
import { beforeAll, describe, expect, test } from 'vitest';
import { forge, gameOf, type Forgery } from '../../../cli/test/forge.js';
import { newFolder, rowsOf, statementOf } from '../../../cli/test/toy-engine.js';

const engine = { engine: 'builtin', threads: 1, options: { Hash: 1 } };
const usual = { ...engine, seed: 1, depth: 1, maxPlies: 30, repeatTable: 1 };
const honest = newFolder();
beforeAll(async () => {
  await generate({ ...usual, positions: 600, out: honest });
});

/** A single game is replayed, so whatever else is found does not depend on the seed's luck. */
const firstDifference = async (data: string, options = {}, game: Game = chess) =>
  (await audit(game, { data, ...engine, games: 1, seed: 1, ...options })).differences[0]?.message;

const emptied = { moves: '', scores: [] };

describe('generated data', () => {
  test('an honest copy passes', async () => {
    expect(await audit(chess, { data: await forge(honest, {}), ...engine, games: 100 })).toMatchObject({
      passed: true,
      positions: 600,
    });
  });

  test.for<[string, Forgery, string | RegExp]>([
    ['one label', { rows: ({ columns }) => columns.score[333]++ }, 'has the score'],
    ['one best move', { rows: ({ columns }) => (columns.move[333] ^= 1) }, 'has the move'],
    ['one flag', { rows: ({ columns }) => (columns.flags[333] ^= 1) }, 'has the flags'],
    ['the results', { rows: ({ columns }) => columns.result.fill(1) }, 'has the result 1'],
    ['the boards', { rows: ({ columns }) => columns.board.copyWithin(0, 24) }, 'another board'],
    ['one row left out', { pick: (rows) => rows.toSpliced(333, 1) }, 'was left out'],
    [
      'rows chosen by their score',
      { pick: (rows) => rows.filter(({ columns }) => columns.score[0] % 2) },
      'was left out',
    ],
    ['one row twice', { pick: (rows) => rows.toSpliced(333, 0, rows[333]) }, 'is not one that the game gives'],
    ['a game twice', { pick: (rows) => [...rows, ...rows.filter((row) => gameOf(row) === 2)] }, 'in order'],
    ['games in another order', { pick: (rows) => rows.toSorted((a, b) => gameOf(b) - gameOf(a)) }, 'in order'],
    ['a game left out', { pick: (rows) => rows.filter((row) => gameOf(row) !== 3) }, 'game 3: its position'],
    ['the last games left out', { pick: (rows) => rows.slice(0, 400) }, 'was left out'],
    [
      'rows of a game that was never played',
      { rows: ({ columns }) => columns.game.fill(9999, 590) },
      'no readable record',
    ],
    [
      'a game left out, with its record emptied',
      {
        pick: (rows) => rows.filter((row) => gameOf(row) !== 3),
        records: (record) => ({ ...record, ...(record.game === 3 && emptied) }),
      },
      'game 3: ply 1 after the opening is stored as the end',
    ],
    [
      'games left out as having broken the engine',
      {
        pick: (rows) => rows.filter((row) => gameOf(row) % 4),
        records: (record) => ({ ...record, ...(record.game % 4 === 0 && { ...emptied, end: 'failed' }) }),
      },
      'having broken the engine',
    ],
    [
      'labels changed in the rows and the records alike',
      {
        rows: ({ columns }) => columns.score.fill(7),
        records: (record) => ({
          ...record,
          scores: record.scores.map((score) => (typeof score === 'number' ? 7 : score)),
        }),
      },
      'but the replay gives',
    ],
    [
      'openings passed over as lopsided',
      { records: (record) => ({ ...record, attempt: record.attempt + 1 }) },
      'of its draw',
    ],
    [
      'illegal moves',
      { records: (record) => ({ ...record, moves: record.moves.replace(/..../, 'a1a1') }) },
      'illegal move',
    ],
    ['no records', { records: () => ({}) }, 'no readable record'],
    [
      'one game left out, which the statement does not admit',
      {
        pick: (rows) => rows.filter((row) => gameOf(row) !== 3),
        records: (record) => ({ ...record, ...(record.game === 3 && { ...emptied, end: 'failed' }) }),
      },
      'having broken the engine',
    ],
    ['the kind of evaluation', { source: { evaluation: 'nnue' } }, 'but it is hce'],
    [
      'a table for SQL among the names of its sources',
      { details: { sourceLabels: [{ name: 'x', depth: 1 }] } },
      'of its own',
    ],
    ['the seed', { source: { seed: 2 } }, /does not follow from the seed|of its draw/],
    ['the filters', { source: { filters: { minPly: 0, quietOnly: false, repeatTable: 1 } } }, 'was left out'],
    ['the score unit', { index: { scoreUnit: 50 } }, 'another score unit'],
    ['the printed unit', { index: { printedUnit: 50 } }, 'another score unit'],
  ])('%s', async ([, forgery, message]) => {
    expect(await firstDifference(await forge(honest, forgery))).toMatch(message);
  });

  test('a position that an earlier game gave is rightly absent', async () => {
    const data = newFolder();
    const { skipped } = await generate({ ...usual, randomPlies: 1, minPly: 0, maxPlies: 8, positions: 100, out: data });
    expect(skipped.repeated).toBeGreaterThan(10);
    expect(await firstDifference(data)).toBeUndefined();
  });

  test('a limit that the engine ignores is not measured, although it replays', async (context) => {
    const [data, deaf] = [newFolder(), { engine: systemProgram(context, 'ethereal-chess'), options: { Hash: 2 } }];
    await generate({ ...usual, ...deaf, depth: undefined, nodes: 1e6, positions: 30, out: data });
    expect(await firstDifference(data, deaf)).toBeUndefined();
    const asReleased = await forge(data, { source: { grades: undefined } });
    expect(await firstDifference(asReleased, deaf)).toMatch('did not keep to it');
  });

  test('a measured source cannot hide by leaving out its settings', async () => {
    await expect(firstDifference(await forge(honest, { source: { settings: undefined } }))).rejects.toThrow(
      'lacks what a replay needs',
    );
  });
});

describe('rescored data', () => {
  const folder = scratch();
  const [parent, rescored, foreign] = ['parent', 'rescored', 'foreign'].map((name) => join(folder, name));
  beforeAll(async () => {
    await generate({ ...usual, positions: 200, out: parent });
    await rescore({ ...engine, depth: 2, data: parent, out: rescored });
    await generate({ ...usual, positions: 200, seed: 9, out: foreign });
    await rescore({ ...engine, depth: 2, data: foreign, out: `${foreign}-rescored` });
  });
  const forged = async (from: string, forgery: Forgery) =>
    forge(from, { ...forgery, claims: { parents: [await readManifest(parent)] } });

  test('passes with the parent beside it, and says so where there is none', async () => {
    expect(await audit(chess, { data: rescored, ...engine })).toMatchObject({ passed: true, notes: [] });
    expect(await audit(chess, { data: await forged(rescored, {}), ...engine })).toMatchObject({
      passed: true,
      unchecked: [expect.stringContaining('parent')],
    });
    await expect(audit(chess, { data: rescored, ...engine, parent: foreign })).rejects.toMatchObject({
      code: 'DATA_CHANGED',
    });
  });

  test.for<[string, Forgery, string | RegExp]>([
    [
      'one result',
      { rows: ({ columns }) => (columns.result[150] = columns.result[150] ? 0 : 1) },
      'row 150 has another result',
    ],
    ['rows left out', { pick: (rows) => rows.slice(0, 128) }, 'another number of positions'],
    ['the labels', { rows: ({ columns }) => columns.score.fill(7) }, 'has the score 7'],
  ])('%s', async ([, forgery, message]) => {
    expect(await firstDifference(await forged(rescored, forgery), { parent })).toMatch(message);
  });

  test("another set's positions, honestly labelled", async () => {
    expect(await rowsOf(foreign)).not.toEqual(await rowsOf(parent));
    const data = await forged(`${foreign}-rescored`, {});
    expect(await firstDifference(data, { parent })).toMatch('than in the parent');
  });
});

test('Reversi data is held to the same', async () => {
  const data = newFolder();
  const reversi = { engine: 'builtin', threads: 1, options: undefined };
  await generate({ ...reversi, game: 'reversi', seed: 1, depth: 1, positions: 300, out: data });
  expect((await statementOf(data)).game).toBe('reversi');
  expect(await firstDifference(await forge(data, {}), reversi, reversiGame)).toBeUndefined();
  expect(
    await firstDifference(await forge(data, { pick: (rows) => rows.toSpliced(100, 1) }), reversi, reversiGame),
  ).toMatch('was left out');
  expect(
    await firstDifference(await forge(data, { rows: ({ columns }) => columns.score[100]++ }), reversi, reversiGame),
  ).toMatch('has the score');
});
