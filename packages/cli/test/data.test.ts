import { copyFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256, sha256File } from '@ign-train/base/internal';
import { readManifest } from '@ign-train/provenance';
import { cli, cliJson, repository, scratch, sharedFile } from 'test-support';
import { beforeAll, describe, expect, test } from 'vitest';
import { sideOfFormat } from '../src/data/convert.js';
import { convertData, importData, inspectData, queryData, sampleData } from '../src/index.js';

const GAMES = join(repository, 'examples/data/validation.binpack');
const FIXTURES = join(import.meta.dirname, 'fixtures/data');
const cwd = scratch();
const data = (...args: string[]) => cliJson(['data', ...args], { cwd });
const at = (name: string) => join(cwd, name);
const failure = (...args: string[]) => cli(['data', ...args], { cwd });

async function sourcesOf(folder: string) {
  const { statements } = await readManifest(join(cwd, folder));
  return [...statements.values()].flatMap((statement) =>
    statement.kind === 'data-set' ? statement.predicate.sources : [],
  );
}

beforeAll(async () => {
  await data('import', GAMES, '--out', 'igel', '--source', 'Igel 2.6.0', '--depth', '5', '--eval', 'hce');
  await data(
    'import',
    join(FIXTURES, 'game.pgn'),
    '--out',
    'banned',
    '--source',
    "Igel 2.7.0 'x'",
    '--score-unit',
    '50',
  );
});

test('import declares a source, with counts from the data', async () => {
  expect(await sourcesOf('igel')).toEqual([
    {
      evidence: 'declared',
      engine: { name: 'Igel 2.6.0' },
      evaluation: 'hce',
      depth: 5,
      scoreUnit: 100,
      positions: 114386,
      games: 1000,
      files: [{ name: 'validation.binpack', sha256: await sha256File(GAMES) }],
    },
  ]);
});

test('import names a teacher net by its digest', async () => {
  writeFileSync(join(cwd, 'teacher.nnue'), 'weights');
  await data(
    'import',
    join(FIXTURES, 'game.pgn'),
    '--out',
    'taught',
    '--source',
    'Igel 2.9.0',
    '--net',
    'teacher.nnue',
  );
  expect(await sourcesOf('taught')).toMatchObject([
    { evaluation: 'nnue', teacher: { evidence: 'declared', sha256: sha256('weights') } },
  ]);
});

test.each([
  ['import', 'banned', '--source', 'Igel 2.6.0', '--out'],
  ['import', 'banned', join(FIXTURES, 'game.pgn'), '--source', 'Igel 2.6.0', '--out'],
  ['convert', 'banned'],
  ['sample', 'igel', 'banned', '--mix', '1,0', '--positions', '5', '--out'],
])('%s %s keeps a source in the lineage (%#)', async (...args) => {
  const out = join(scratch(), 'out');
  await data(...args, out);
  const { statements } = await readManifest(out);
  expect(JSON.stringify([...statements.values()])).toContain('Igel 2.7.0');
});

test("a mix keeps each row's source, and brings scores to one unit", async () => {
  await data('sample', 'igel', 'banned', '--out', 'mix', '--where', 'depth IS NULL OR game = 0');
  await data('sample', 'mix', '--out', 'mix again', '--shuffle');
  const sql =
    'SELECT source, depth, count(DISTINCT game) AS games, max(score) FILTER (ply = 0) AS first FROM positions GROUP BY ALL ORDER BY 1';
  expect(await data('query', 'mix again', sql)).toEqual([
    { source: 'Igel 2.6.0', depth: 5, games: 1, first: null },
    { source: "Igel 2.7.0 'x'", depth: null, games: 1, first: 60 },
  ]);
});

test('SQL and inspect agree with the published counts', async () => {
  const sql = `SELECT count(*) AS positions, count(*) - count(score) AS withoutScore, count(*) - count(DISTINCT key) AS duplicates,
    count(*) - count(DISTINCT split(fen, ' ')[1:4]) AS repeatedFens,
    count(*) FILTER (abs(score) <= 10000 AND NOT in_check AND NOT tactical) AS quiet FROM positions`;
  const [{ quiet, repeatedFens, ...counts }] = await data('query', 'igel', sql);
  expect([counts.positions, counts.withoutScore, quiet, repeatedFens]).toEqual([
    114386,
    2051,
    79514,
    counts.duplicates,
  ]);
  expect(await data('inspect', 'igel')).toMatchObject({ ...counts, games: 1000, warnings: [] });
});

describe('inspect notices', () => {
  test('0 for a missing score', async (context) => {
    const found = await inspectData(sharedFile(context, 'data/stockfish-small.binpack'));
    expect(found).toMatchObject({
      positions: 434921,
      withoutScore: 10200,
      zeroScores: 109138,
      scoreUnit: 208,
      warnings: [expect.stringContaining('208 score units'), expect.stringContaining('missing score')],
    });
    expect(found.pieces.mean).toBeCloseTo(19.4, 1);
  });

  test('a wrong unit, and so does an import', async () => {
    const warnings: string[] = [];
    await importData([GAMES], at('wrong unit'), {
      scoreUnit: 10,
      inPlace: true,
      onWarning: (text) => warnings.push(text),
    });
    expect(warnings).toEqual([expect.stringMatching(/score unit is about 110, not 10/)]);
  });

  test('a wrong unit, and wrong signs in data without games', async () => {
    expect((await data('inspect', GAMES, '--score-unit', '10')).warnings).toEqual([
      expect.stringContaining('score unit'),
    ]);
    await sampleData([at('igel')], at('shuffled'), { shuffle: true, positions: 3000 });
    await convertData(at('shuffled'), at('shuffled.plain'));
    const text = readFileSync(join(cwd, 'shuffled.plain'), 'utf8');
    writeFileSync(
      join(cwd, 'negated.plain'),
      text.replace(/^result (.*)/gm, (_, result) => `result ${0 - result}`),
    );
    await expect(inspectData(at('negated.plain'))).rejects.toThrow('wrong sign');
    const negated = await inspectData(at('negated.plain'), { moverScores: true });
    expect(negated).toMatchObject({ games: 0, warnings: [expect.stringContaining('wrong sign')] });
    expect(negated.scale).toBeLessThan(-150);
    expect((await data('inspect', 'shuffled.plain', '--white-results')).warnings[0]).toContain("from the mover's side");
  });
});

describe('convert', () => {
  test.for([
    ['plain', '27af085a99a4ba355ae8c26ad8db0786b1b0fd97a1aecaa28d170b26475072d0'],
    ['bin', 'cbbed95b180253fa173edc169ca93c2f8cb192b19698e1af2c4590037ef53a8c'],
  ])("gives the bytes of Stockfish's converter, to %s and back", async ([format, digest], context) => {
    const original = sharedFile(context, 'data/stockfish-small.binpack');
    await convertData(original, at(`small.${format}`));
    await convertData(at(`small.${format}`), at('back.binpack'), { force: true });
    expect(await sha256File(join(cwd, `small.${format}`))).toBe(digest);
    expect(await sha256File(join(cwd, 'back.binpack'))).toBe(await sha256File(original));
  });

  test('gives a file back from its data set, and writes Parquet', async () => {
    await data('convert', 'igel', 'again.binpack');
    expect(await sha256File(join(cwd, 'again.binpack'))).toBe(await sha256File(GAMES));
    expect(await data('convert', 'banned', 'out.parquet')).toEqual({ format: 'parquet', positions: 4 });
    expect(readFileSync(join(cwd, 'out.parquet'), 'latin1')).toMatch(/^PAR1.*PAR1$/s);
  });

  test.each(['kept.plain', 'kept.parquet'])('keeps an older %s unless it is forced', async (name) => {
    const game = join(FIXTURES, 'game.pgn');
    writeFileSync(at(name), 'replaced');
    await convertData(game, at(name), { force: true });
    expect(existsSync(at(`${name}.bak`))).toBe(false);
    writeFileSync(at(name), 'mine');
    await convertData(game, at(name));
    expect(readFileSync(at(`${name}.bak`), 'utf8')).toBe('mine');
  });

  test.each([
    ['a.plain', 'b.bin', 'bullet', 'to'],
    ['a.bin', 'b.bin', 'viriformat', 'to'],
    ['a.bin', 'b.plain', 'bullet', 'from'],
    ['a.bin', 'igel-2.6.0', 'bullet', 'from'],
    ['a.plain', 'bare', 'bullet', 'to'],
    ['a.xyz', 'b.binpack', 'plain', 'from'],
  ])('%s to %s: --format %s means --%s', (input, output, format, side) => {
    writeFileSync(join(cwd, input), '');
    expect(sideOfFormat(join(cwd, input), join(cwd, output), format)).toBe(side);
  });
});

test.each(['arrow', 'in-place'])('a stored data set opens: %s', async (name) => {
  const [last] = await data('query', join(FIXTURES, name), 'SELECT * FROM positions WHERE ply = 3');
  expect(last).toMatchObject({
    fen: 'rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2',
    move: 'd8h4',
    score: 31999,
    result: 1,
    pieces: 32,
    source: 'Example 1.0',
  });
});

test('visits are a column in SQL, and a sample mixes data with and without them', async () => {
  const zero = join(FIXTURES, '../zero-v1/games');
  const sql = 'SELECT move, visits FROM positions';
  const { rows } = await queryData(zero, sql);
  for (const { move, visits } of rows)
    expect(` ${visits}`).toMatch(new RegExp(`^( \\w+:\\d+)* ${move}:\\d+( \\w+:\\d+)*$`));
  await sampleData([join(FIXTURES, 'arrow'), zero], at('both'));
  const without = ['f2f3', 'e7e5', 'g2g4', 'd8h4'].map((move) => ({ move, visits: null }));
  expect((await queryData(at('both'), sql)).rows).toEqual([...without, ...rows]);
});

test('every reader notices a file that changed after its import in place', async () => {
  copyFileSync(join(FIXTURES, 'game.binpack'), join(cwd, 'mine.binpack'));
  await data('import', 'mine.binpack', '--out', 'mine', '--in-place');
  // Another first score, in a file of the same size.
  writeFileSync(at('mine.binpack'), readFileSync(at('mine.binpack')).fill(1, 34, 36));
  for (const read of [
    () => queryData(at('mine'), 'SELECT count(score) FROM positions'),
    () => queryData(at('mine'), 'SELECT score FROM positions LIMIT 1'),
    () => inspectData(at('mine')),
    () => convertData(at('mine'), at('never.plain')),
  ])
    await expect(read()).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
  expect(await failure('sample', 'mine', '--out', 'never')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('SHARD_CHANGED'),
  });
});

test.each([
  [['import', 'missing.bin', '--out', 'never'], 'missing.bin: no such file'],
  [['import', join(FIXTURES, 'game.pgn'), '--out', 'never', '--in-place'], 'only uncompressed .binpack and viriformat'],
  [['import', GAMES, '--out', 'igel'], 'already holds a data set'],
  [['import', GAMES, '--out', 'never', '--format', 'bullet'], 'offset 0'],
  [['convert', GAMES, 'never', '--to', 'binpak'], 'did you mean "binpack"'],
  [['convert', 'igel', 'never', '--white-results'], 'applies to files'],
  [['sample', 'igel', '--out', 'never', '--where', 'plie > 3'], '"plie" not found'],
])('%j is refused', async (args, cause) => {
  expect(await failure(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(existsSync(join(cwd, 'never'))).toBe(false);
});

test('an import that was killed before its manifest only adds that, unless it is another import', async () => {
  const game = join(FIXTURES, 'game.pgn');
  const { sha256: whole, manifest } = await importData([game], at('unsigned'), { source: 'Igel 2.6.0' });
  const written = statSync(at('unsigned/index.json')).mtimeMs;
  rmSync(manifest);
  await expect(importData([GAMES], at('unsigned'))).rejects.toThrow('already holds a data set');
  await expect(importData([game], at('unsigned'), { scoreUnit: 50 })).rejects.toThrow('already holds a data set');
  expect(await importData([game], at('unsigned'), { source: 'Igel 2.6.0' })).toMatchObject({ sha256: whole });
  expect([existsSync(manifest), statSync(at('unsigned/index.json')).mtimeMs]).toEqual([true, written]);
});

test('a unit goes from a data set through a file to the next data set', async () => {
  await convertData(at('banned'), at('noted/games.txt'));
  await importData([at('noted/*')], at('noted again'));
  expect(await inspectData(at('noted again'))).toMatchObject({ scoreUnit: 50, positions: 4 });
});
