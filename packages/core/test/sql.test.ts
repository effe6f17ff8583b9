import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from 'test-support';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { DataSet } from '../src/index.js';
import {
  DataSetWriter,
  Random,
  queryDataSet,
  sampleDataSets,
  type GameTable,
  type SampleSettings,
  DistinctCounter,
  allocateBlock,
  positionKeys,
} from '../src/internal.js';
import { pickEvenly } from '../src/sql/picks.js';
import { Shuffler } from '../src/sql/serial-shuffle.js';

const columns = { n: { type: 'uint32' }, cell: { type: 'uint16' }, game: { type: 'uint32' } } as const;
let cellsRead = 0;
const table: GameTable = {
  columns: {
    n: { type: 'INTEGER', value: (block, row) => block.columns.n[row] },
    cell: { type: 'INTEGER', value: (block, row) => (cellsRead++, block.columns.cell[row]) },
  },
  keyColumns: ['cell'],
};

/** Games of ten rows. `n` counts up from `first`, and `cell` repeats every thousand rows. */
function numbered(rows: number, first = 0) {
  const block = allocateBlock(columns, rows);
  for (let row = 0; row < rows; row++) {
    block.columns.n[row] = first + row;
    block.columns.cell[row] = row % 1000;
    block.columns.game[row] = Math.floor(row / 10);
  }
  return block;
}

async function dataSet(rows: number, first = 0) {
  const folder = join(scratch(), "it's");
  const writer = DataSetWriter.create(folder, { game: 'toy', columns, scoreUnit: 1 });
  await writer.append(numbered(rows, first));
  await writer.commit({ games: rows / 10 });
  return DataSet.open(folder);
}

async function column(folder: string, name = 'n') {
  const values = [];
  for await (const block of await DataSet.open(folder)) values.push(...block.columns[name]);
  return values;
}

const ascending = (values: number[]) => values.toSorted((a, b) => a - b);
const range = (length: number) => Array.from({ length }, (_, n) => n);

let large: DataSet;
let small: DataSet;
beforeAll(async () => {
  [large, small] = [await dataSet(40000), await dataSet(2000, 100000)];
});

describe('a query', () => {
  const rows = async (sql: string) => (await queryDataSet(large, table, sql)).rows;

  test('gives JSON numbers, and copies only the columns that it reads', async () => {
    cellsRead = 0;
    expect(await rows('SELECT count(*) AS rows, sum(n) AS sum, max(id) AS id, 1.5 AS half FROM positions;')).toEqual([
      { rows: 40000, sum: 799980000, id: 39999, half: 1.5 },
    ]);
    expect(cellsRead).toBe(0);
  });

  test('sees columns that it does not name', async () => {
    expect(await rows('SELECT p FROM positions p ORDER BY id DESC LIMIT 1')).toMatchObject([
      { p: { n: 39999, cell: 999, game: 3999 } },
    ]);
  });

  test('keeps its order, and with a LIMIT reads only as far as it must', async () => {
    expect(await rows('SELECT n % 3 AS r FROM positions GROUP BY 1 ORDER BY 1 DESC')).toEqual([
      { r: 2 },
      { r: 1 },
      { r: 0 },
    ]);
    cellsRead = 0;
    expect(await rows('SELECT cell FROM positions LIMIT 1 OFFSET 5')).toEqual([{ cell: 5 }]);
    expect(cellsRead).toBeLessThan(40000);
    expect(await rows('SELECT n FROM positions WHERE n IN (3, 39000) LIMIT 2')).toEqual([{ n: 3 }, { n: 39000 }]);
  });

  test.each([
    '',
    'SELEC 1',
    'SELECT nothing FROM positions',
    'SELECT 1; SELECT 2',
    'DROP TABLE positions',
    "SELECT error('no')",
  ])('refuses "%s"', async (sql) => {
    await expect(rows(sql)).rejects.toMatchObject({ code: 'BAD_SQL' });
  });

  test('spills what is over its memory limit, and names the flag where that does not help', async () => {
    const within = (sql: string, memoryLimit: string) => queryDataSet(small, table, sql, { memoryLimit });
    // 2 million different texts take about 100 MB.
    const spilled =
      'SELECT count(DISTINCT concat(a.n, $$ and then $$, b.n)) AS pairs FROM positions a, positions b WHERE a.n % 2 = 0';
    expect((await within(spilled, '64m')).rows).toEqual([{ pairs: 2_000_000 }]);
    const whole = 'SELECT len(list(a.n)) FROM positions a, positions b';
    await expect(within(whole, '8MB')).rejects.toThrow(/does not fit in 8MB.*--memory-limit/);
    await expect(within(whole, 'plenty')).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
  });

  test('counts from the index', async () => {
    const shards = Array(30_000).fill({ ...large.index.shards[0], rows: 1e6 });
    const huge = new DataSet(large.folder, { ...large.index, shards, positions: 3e10 }, large.sha256);
    expect((await queryDataSet(huge, table, 'SELECT count(*) AS n FROM positions')).rows).toEqual([{ n: 3e10 }]);
    expect(await rows('SELECT count(*) FILTER (id < 7) AS n FROM positions')).toEqual([{ n: 7 }]);
    expect(await rows('SELECT count(*) + 1 AS n FROM positions WHERE id % 2 = 0')).toEqual([{ n: 20001 }]);
  });

  test('refuses a result of too many bytes', async () => {
    await expect(rows("SELECT repeat('x', 9000) FROM positions")).rejects.toThrow(/over the limit of 256 MB/);
  });

  test('cannot read files', async () => {
    const path = join(large.folder, 'index.json').replaceAll("'", "''");
    await expect(rows(`SELECT * FROM read_text('${path}')`)).rejects.toThrow('disabled');
  });
});

describe('a sample', () => {
  async function sample(settings: SampleSettings & { piling?: { rows: number; maxPiles: number } }, inputs = [large]) {
    const folder = join(scratch(), 'out');
    const { index } = await sampleDataSets(inputs, table, folder, settings);
    return { folder, index, n: await column(folder) };
  }

  test('filters over the whole table, keeps the order and numbers games afresh', async () => {
    const { folder, index, n } = await sample({ where: 'n > (SELECT max(n) - 25 FROM positions) -- the end' });
    expect(n).toEqual(range(25).map((row) => 39975 + row));
    expect([index.games, ...new Set(await column(folder, 'game'))]).toEqual([3, 0, 1, 2]);
    expect(readdirSync(folder)).toEqual(['index.json', 'shard-00000.arrow']);
  });

  test('meets the weights of its strata exactly, evenly within each, as its seed decides', async () => {
    const strata = [
      { where: 'n < 10000', weight: 0.5 },
      { where: 'n < 20000', weight: 2 },
      { where: 'n >= 30000', weight: 0 },
    ];
    const { n } = await sample({ strata, seed: 1 });
    expect(range(4).map((part) => n.filter((value) => Math.floor(value / 10000) === part).length)).toEqual([
      2500, 10000, 5000, 0,
    ]);
    expect(Math.abs(n.filter((value) => value < 5000).length - 1250)).toBeLessThan(90);
    expect((await sample({ strata, seed: 1 })).n).toEqual(n);
    expect((await sample({ strata, seed: 2 })).n).not.toEqual(n);
  });

  test('mixes by share, to an exact size', async () => {
    const fromSmall = ({ n }: { n: number[] }) => [n.length, n.filter((value) => value >= 100000).length];
    expect(fromSmall(await sample({ mix: [3, 1] }, [large, small]))).toEqual([8000, 2000]);
    expect(fromSmall(await sample({ mix: [1, 1], positions: 500, where: 'cell < 500' }, [large, small]))).toEqual([
      500, 250,
    ]);
  });

  test('keeps the first of each position, across inputs', async () => {
    expect((await sample({ dedupe: true }, [large, small])).n).toEqual(range(1000));
  });

  test('splits by whole games', async () => {
    const validationOut = join(scratch(), 'validation');
    const { n } = await sample({ validationOut, validationShare: 0.25, shuffle: true });
    const held = await column(validationOut);
    expect(ascending([...n, ...held])).toEqual(range(40000));
    expect(10 * new Set(held.map((value) => Math.floor(value / 10))).size).toBe(held.length);
    expect(Math.abs(held.length - 10000)).toBeLessThan(1100);
    expect(n).not.toEqual(ascending(n));
  });

  test('of a few rows reads a few blocks, and gives each row the same chance', async () => {
    const input = await dataSet(150_000);
    const reads = vi.spyOn(input, 'readBlock');
    expect([(await sample({ positions: 70 }, [input])).n.length, reads.mock.calls.length <= 3]).toEqual([70, true]);
    const takenOf = range(input.blockCount).fill(0);
    for (const seed of range(600))
      for (const { block, count } of pickEvenly([input], [70], new Random(seed, 0))) takenOf[block] += count;
    for (const [block, taken] of takenOf.entries())
      expect(Math.abs(taken / (600 * 70) - input.blockRows(block) / 150_000)).toBeLessThan(0.025);
    expect(new Set((await sample({ positions: 30_000 }, [input])).n).size).toBe(30_000);
  });

  test.each([256, 3])('shuffles evenly through at most %i piles, and keeps rows whole', async (maxPiles) => {
    const { folder, n } = await sample({ shuffle: true, piling: { rows: 5000, maxPiles } });
    expect(ascending(n)).toEqual(range(40000));
    expect(await column(folder, 'cell')).toEqual(n.map((value) => value % 1000));
    expect(Math.abs(n.slice(0, 20000).filter((value) => value < 20000).length - 10000)).toBeLessThan(200);
    expect(Math.abs(n.filter((value, row) => value > n[row - 1]).length - 20000)).toBeLessThan(230);
    expect(readdirSync(folder).filter((name) => !/^(shard-|index)/.test(name))).toEqual([]);
  });

  test.each([
    'random() < 0.5',
    "now() > '2020-01-01'",
    'n < year(current_date)',
    "current_setting('threads') = n",
    "ago(INTERVAL 1 DAY) > '2020-01-01'",
    'n IN (SELECT n FROM positions USING SAMPLE 10% (bernoulli))',
    'n IN (SELECT n FROM positions LIMIT 100 * random())',
    'n < (SELECT count(*) FROM duckdb_settings())',
    'n < (SELECT count(*) FROM duckdb_tables)',
    "n < (SELECT count(*) FROM glob('*'))",
    "len(repeat('x', n)) > 9",
  ])('refuses SQL that a verifier could not repeat: %s', async (where) => {
    await expect(sample({ strata: [{ where, weight: 2 }] }, [small]).then(() => {})).rejects.toThrow(
      'a sample cannot use',
    );
  });

  test('of sampler 1 has the digest that the release which stored it gave', async () => {
    const digestOf = async (settings: SampleSettings) =>
      (await DataSet.open((await sample({ ...settings, sampler: 1 }, [large, small])).folder)).sha256.slice(0, 16);
    expect(await digestOf({ positions: 40, seed: 3 })).toBe('36c6f42379b601f0');
    const validationOut = join(scratch(), 'validation');
    expect(await digestOf({ where: 'random() < 0.5', shuffle: true, mix: [3, 1], validationOut })).toBe(
      '6e4c9744c66215db',
    );
  });

  test('of sampler 1 may use chance and come short, but reads no files', async () => {
    const { n } = await sample({ where: 'random() < 0.5', positions: 1900, sampler: 1 }, [small]);
    expect(Math.abs(n.length - 1000)).toBeLessThan(100);
    await expect(sample({ where: "EXISTS (FROM read_text('x'))", sampler: 1 })).rejects.toThrow('cannot use read_text');
  });

  test.each([
    [{ positions: 40001 }, 'NO_POSITIONS'],
    [{ positions: 30000, strata: [{ where: 'n < 10', weight: 2 }] }, 'NO_POSITIONS'],
    [{ where: 'n < 0' }, 'NO_POSITIONS'],
    [{ where: 'true); DROP TABLE positions; SELECT (1' }, 'BAD_SQL'],
    [{ mix: [1, 2] }, 'BAD_ARGUMENT'],
    [{ strata: [{ where: 'true', weight: -1 }] }, 'BAD_ARGUMENT'],
  ])('refuses %j', async (settings, code) => {
    await expect(sample(settings)).rejects.toMatchObject({ code });
  });
});

test('a shuffle through piles on disk, dealt more than once, keeps rows whole and mixes them evenly', async () => {
  const folder = scratch();
  const shuffler = new Shuffler(columns, new Random(1), join(folder, 'pile'), allocateBlock(columns, 90));
  await shuffler.append(numbered(9000));
  const n = [];
  for await (const block of shuffler.drain()) {
    expect([...block.columns.cell]).toEqual([...block.columns.n].map((value) => value % 1000));
    n.push(...block.columns.n);
  }
  expect(ascending(n)).toEqual(range(9000));
  expect(Math.abs(n.slice(0, 4500).filter((value) => value < 4500).length - 2250)).toBeLessThan(100);
  expect(Math.abs(n.filter((value, row) => value > n[row - 1]).length - 4500)).toBeLessThan(110);
  expect(readdirSync(folder)).toEqual([]);
});

test('distinct keys are counted exactly, then estimated', () => {
  const counter = new DistinctCounter(1 << 14);
  const add = (rows: number) => counter.add(positionKeys(numbered(rows), ['n']));
  [5000, 10000].forEach(add);
  expect([counter.count, counter.exact]).toEqual([10000, true]);
  add(200000);
  expect(counter.exact).toBe(false);
  expect(Math.abs(counter.count / 200000 - 1)).toBeLessThan(0.05);
});
