import { once } from 'node:events';
import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { sha256File } from '@ign-train/base/internal';
import { ChessFiles } from '@ign-train/chess';
import { chess } from '@ign-train/engine';
import { match } from '@ign-train/play';
import { ladder, match as matchWithReport } from 'ign-train';
import { cli, cliJson, scratch, startCli, systemProgram } from 'test-support';
import { expect, test } from 'vitest';
import { fileWith, newFolder, toyEngine } from '../../cli/test/toy-engine.js';

const engine = toyEngine();
const quick = { depth: 1, games: 4, threads: 1, maxPlies: 20 };

test('Stockfish beats the toy, the SPRT stops early, and the PGN reads back', async (context) => {
  const pgn = join(scratch(), 'games.pgn');
  const sides = ['--engine', systemProgram(context, 'stockfish'), '--opponent', toyEngine({ name: 'Toy "quoted"' })];
  const result = await cliJson(['match', ...sides, '--depth', '2', '--sprt', '0,200', '--threads', '1', '--pgn', pgn]);
  expect(result).toMatchObject({ losses: 0, sprt: { accepted: 'H1' } });
  expect(result.games).toBeLessThan(30);
  expect(result.low).toBeGreaterThan(100);

  const files = new ChessFiles([pgn]);
  for await (const block of files) expect(block.rows).toBeGreaterThan(0);
  expect(files.games).toBe(result.games);
  expect(readFileSync(pgn, 'utf8')).toContain('[White "Toy \\"quoted\\""]');
});

test('an engine scores exactly half against itself, and an SPRT that it does not pass exits with 1', async () => {
  const { status, stdout } = await cli([
    'match',
    '--engine',
    engine,
    '--depth',
    '1',
    '--games',
    '6',
    '--sprt',
    '0,5',
    '--json',
  ]);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { pentanomial: [0, 0, 3, 0, 0], elo: 0, sprt: { accepted: null } },
  ]);
});

test('two nets in one engine are told apart, and one that is not loaded is an error', async () => {
  const [loader, a, b] = [toyEngine({ evalFile: true }), fileWith('a.nnue', 'a'), fileWith('b.nnue', 'bb')];
  const result = await match(chess, {
    ...quick,
    first: { engine: loader, net: a },
    second: { engine: loader, net: b },
  });
  expect([result.first.name, result.second.name]).toEqual(['Toy 1.0 (a.nnue)', 'Toy 1.0 (b.nnue)']);
  for (const deaf of [engine, toyEngine({ evalFile: 'ignored' })]) {
    const net = fileWith('net', 'unused weights');
    await expect(match(chess, { ...quick, first: { engine: deaf, net }, second: { engine } })).rejects.toMatchObject({
      code: 'NET_NOT_LOADED',
    });
  }
});

test.for([
  [['--opponent', 'no such engine'], 2, 'no such program'],
  [['--opponent-net', 'missing.nnue'], 2, 'missing.nnue: no such file or folder'],
  [['--games', '3'], 2, 'must be even'],
  [['--tc', '1+1'], 2, 'give one limit'],
  [['--opponent', toyEngine({ fault: 'crash', faultAt: 10 })], 3, 'exited with status 1'],
] as const)('%j fails loudly and shows no rating', async ([flags, expected, message]) => {
  const { status, stdout, stderr } = await cli([
    'match',
    '--engine',
    engine,
    '--depth',
    '1',
    '--threads',
    '1',
    ...flags,
  ]);
  expect([status, stdout, stderr]).toEqual([expected, '', expect.stringContaining(message)]);
});

test('a killed match resumes to the same counts, with each game once in its PGN, and has a report', async () => {
  const out = newFolder();
  const second = { engine: toyEngine({ style: 1 }) };
  const options = { first: { engine }, second, depth: 1, games: 60, threads: 1, maxPlies: 12, maxOpeningScore: 0 };
  const flags = '--depth 1 --games 60 --threads 1 --max-plies 12 --max-opening-score 0'.split(' ');
  const killed = startCli(['match', '--engine', engine, '--opponent', second.engine, ...flags, '--out', out]);
  const ended = once(killed, 'close');
  while (!existsSync(join(out, 'games.pgn')) && killed.exitCode === null) await setTimeout(1);
  killed.kill('SIGKILL');
  await ended;
  const { resumedFrom, ...resumed } = await matchWithReport({ ...options, out });
  expect(resumedFrom).toBeGreaterThan(0);
  expect(resumedFrom).toBeLessThan(60);
  expect(resumed).toEqual(await match(chess, options));
  const rounds = readFileSync(join(out, 'games.pgn'), 'utf8').match(/(?<=Round ").*(?=")/g);
  expect(rounds).toEqual(Array.from({ length: 60 }, (_, game) => `${(game >> 1) + 1}.${(game & 1) + 1}`));
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('Toy 1.0 #1');
});

test.for([
  [
    'its PGN is cut inside the last game',
    'games.pgn',
    (path: string) => truncateSync(path, readFileSync(path).length - 9),
    4,
  ],
  ['its PGN is empty', 'games.pgn', (path: string) => truncateSync(path), 0],
  [
    'a result in its PGN is changed',
    'games.pgn',
    (path: string) => writeFileSync(path, readFileSync(path, 'utf8').replace('Round "2.1', 'Round "9.1')),
    2,
  ],
  ['its list of pairs is cut', 'pairs.jsonl', (path: string) => truncateSync(path, readFileSync(path).length - 9), 4],
] as const)('where %s, a match plays those games again', async ([, name, damage, kept]) => {
  const out = newFolder();
  const options = { first: { engine }, second: { engine }, ...quick, games: 6, maxPlies: 6, maxOpeningScore: 0, out };
  const rounds = () => readFileSync(join(out, 'games.pgn'), 'utf8').match(/(?<=Round ").*(?=")/g);
  await match(chess, options);
  damage(join(out, name));
  expect(await match(chess, options)).toMatchObject({ games: 6, resumedFrom: kept });
  expect(rounds()).toEqual(['1.1', '1.2', '2.1', '2.2', '3.1', '3.2']);
});

test('an engine that crashes once forfeits that game, and the PGN tells of that and of the clock', async () => {
  const pgn = join(scratch(), 'games.pgn');
  const second = { engine: toyEngine({ fault: 'crash', faultAt: 3, once: join(scratch(), 'crashed') }) };
  const settings = { tc: '40/1:00+0.5', games: 2, threads: 1, maxPlies: 8, maxOpeningScore: 0, pgn };
  expect(await match(chess, { first: { engine }, second, ...settings })).toMatchObject({
    ...{ wins: 1, draws: 1, ends: { crash: 1, 'ply limit': 1 } },
    forfeits: { first: 0, second: 1 },
  });
  expect(readFileSync(pgn, 'utf8')).toContain('[TimeControl "40/60+0.5"]\n[Termination "abandoned"]');
});

test('the ladder climbs, saves its progress and stops at a level that is not won', async (context) => {
  const stockfish = systemProgram(context, 'stockfish');
  // The toy stands in for a Stockfish that is sure to lose, and then is the climber that is sure to.
  const beaten = {
    engine: stockfish,
    stockfish: toyEngine({ levels: true }),
    out: newFolder(),
    games: 2,
    moveTime: 5,
    threads: 1,
  };
  expect(await ladder({ ...beaten, maxLevel: 0 })).toMatchObject({ level: 0, next: null });
  const tasks = new Set<string>();
  expect(await ladder({ ...beaten, maxLevel: 1, onProgress: ({ task }) => tasks.add(task) })).toMatchObject({
    level: 1,
  });
  expect([...tasks]).toEqual(['level 1']);
  await expect(ladder({ ...beaten, moveTime: 6 })).rejects.toMatchObject({ code: 'OTHER_RUN' });

  const out = newFolder();
  const { stdout } = await cli([
    'ladder',
    '--engine',
    engine,
    '--games',
    '2',
    '--move-time',
    '1',
    '--threads',
    '1',
    '--out',
    out,
  ]);
  expect(stdout).toContain('no level, 0% won against 0');
  expect(readFileSync(join(out, 'ladder.svg'), 'utf8')).toContain('>no level, 0% won against 0<');
});

test('saved progress of format 1 is read: 60% won passes, and draws count for nothing', async () => {
  const saved = readFileSync(new URL('../../cli/test/fixtures/ladder-v1.json', import.meta.url), 'utf8');
  const out = dirname(fileWith('ladder.json', saved.replace('DIGEST', await sha256File(engine))));
  const result = await ladder({ engine, stockfish: toyEngine({ levels: true }), out });
  expect(result).toMatchObject({ level: 0, next: { level: 1, percentWon: 50 } });
});
