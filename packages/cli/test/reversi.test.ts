import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { sha256File } from '@ign-train/base/internal';
import { readManifest } from '@ign-train/provenance';
import { Board } from '@ign-train/reversi';
import { exactScore } from '@ign-train/reversi/internal';
import {
  audit,
  generate as generateData,
  importData,
  inspectData,
  match,
  queryData,
  rescore,
  sampleData,
} from 'ign-train';
import { cli, cliJson, repository, scratch, sharedFile, startCli, systemProgram } from 'test-support';
import { beforeAll, describe, expect, test } from 'vitest';
import { randomGame } from '../../reversi/test/support.js';

const folder = scratch();
const at = (name: string): string => join(folder, name);
const run = (line: string) => cliJson(line.split(' '), { cwd: folder });
const refusal = async (line: string): Promise<string> => {
  const { status, stderr } = await cli(line.split(' '), { cwd: folder });
  expect(status).toBe(2);
  return stderr;
};
const rowsOf = async (path: string, sql: string) => (await queryData(path, sql)).rows;

function write(name: string, content: string | Uint8Array): string {
  writeFileSync(at(name), content);
  return at(name);
}

describe('import', () => {
  const games = Array.from({ length: 30 }, (_, seed) => randomGame(seed));
  const transcripts = games.map(({ transcript }) => transcript);
  const everything = 'SELECT obf, move, score, result, game FROM positions';

  test('transcripts give each position before a move, however they are typed', async () => {
    const rows = await rowsOf(write('plain.txt', transcripts.join('\n')), everything);
    expect(rows.map(({ obf, result }) => [obf, result])).toEqual(
      games.flatMap(({ boards, end }) => boards.map((board) => [board.toString(), end.finalScore(board.side)])),
    );
    expect(games.some(({ boards }) => boards.some((board) => board.side !== board.ply % 2))).toBe(true);
    const typed = transcripts.map((line) => `1. ${line.toUpperCase().match(/../g)!.join(', ')}  33-31`);
    const text = `\ufeff# club night\r\n\r\n${typed.join('\r\n')}\r\nf5d6\r\n`;
    expect(await rowsOf(write('typed.games', Buffer.from(text, 'utf16le')), everything)).toEqual(rows);
  });

  test('a bad record is named and leaves nothing, unless it is skipped', async () => {
    const path = write('bad.txt', `${transcripts[0]}\n\nf5d6a1\n`);
    await expect(importData([path], at('bad'))).rejects.toThrow('bad.txt: line 3: move 3, a1, is not legal');
    expect(existsSync(at('bad/index.json'))).toBe(false);
    expect(await importData([path], at('bad'), { skipBad: true })).toMatchObject({ games: 1, skipped: 1 });
    await expect(inspectData(write('bare.obf', `${Board.start}\n`))).rejects.toThrow('line 1: no score');
    await expect(inspectData(write('huge.obf', `${Board.start}; F5:+66;`))).rejects.toThrow(
      'line 1: the score 66 is not from -64 to 64',
    );
  });

  test('--solve gives late positions their exact value, and earlier ones the next exact value', async () => {
    await run(`data import plain.txt --out solved --solve 8`);
    const rows = await rowsOf(at('solved'), 'SELECT obf, score, exact, game FROM positions WHERE game < 5');
    for (const { obf, score, exact, game } of rows) {
      const board = Board.parse(obf as string);
      const solved = board.empties > 8 ? games[Number(game)].boards[52] : board;
      expect(exact).toBe(solved === board);
      expect(score).toBe(solved.side === board.side ? exactScore(solved) : 0 - exactScore(solved));
    }
    const late = await sampleData([at('solved')], at('late'), { where: 'exact' });
    expect(await inspectData(late.folder)).toMatchObject({
      game: 'reversi',
      exactScores: late.positions,
      ply: { min: 52 },
    });
  });

  test('rescoring with --solve alone solves the endings, keeps all else, and passes an audit', async () => {
    await importData([at('plain.txt')], at('played'));
    await rescore({ data: at('played'), engine: 'builtin', solve: 6, out: at('endings'), threads: 1 });
    const expected = (await rowsOf(at('played'), everything)).map((row) => {
      const board = Board.parse(row.obf as string);
      return board.empties > 6 ? row : { ...row, score: exactScore(board) };
    });
    expect(await rowsOf(at('endings'), everything)).toEqual(expected);
    expect((await readManifest(at('endings'))).head.predicate).toMatchObject({
      sources: [{ evaluation: 'solver', supplies: 'scores', solvedEmpties: 6 }],
    });
    expect(await audit({ data: at('endings'), engine: 'builtin', threads: 1 })).toMatchObject({ passed: true });
  });

  test('a WTHOR file gives the results that it stores', async (context) => {
    const path = sharedFile(context, 'data/wthor/WTH_2021.wtb');
    const bytes = readFileSync(path);
    const stored = (offset: number): number[] =>
      Array.from({ length: bytes.readUInt32LE(4) }, (_, game) => 2 * bytes[16 + 68 * game + offset] - 64);
    await importData([path], at('wthor'), { solve: 0 });
    const rows = await rowsOf(at('wthor'), 'SELECT result, score FROM positions WHERE ply = 0');
    expect(rows.map(({ result }) => result)).toEqual(stored(6));
    expect(rows.map(({ score }) => score)).toEqual(stored(7));
    await expect(inspectData(write('cut.wtb', bytes.subarray(0, 1000)))).rejects.toThrow('but found 1000');
  });

  test('OBF positions take their best entry', async (context) => {
    const rows = await rowsOf(sharedFile(context, 'data/ffo/fforum-1-19.obf'), everything);
    expect(rows).toHaveLength(19);
    expect(rows[0]).toMatchObject({ move: 'g8', score: 18, result: 18 });
  });
});

test('a stored data set and a stored checkpoint still open', async () => {
  const fixtures = join(repository, 'packages/fm/test/fixtures');
  expect(await inspectData(join(fixtures, 'games'))).toMatchObject({ positions: 180, games: 3, exactScores: 18 });
  write('stored.ckpt', gunzipSync(readFileSync(join(fixtures, 'edax-fm-8.ckpt.gz'))));
  const { sha256 } = await run('export stored.ckpt --out stored.dat');
  expect(sha256).toBe('e171155465d338e31a4c084c74c949eb00808b5683f44a7857db4ae3c7b2791a');
});

test('GRhino plays over GTP, at the depth that is asked for', async (context) => {
  const sides = { first: { engine: 'builtin' }, second: { engine: systemProgram(context, 'gtp-rhino') } };
  expect(await match({ ...sides, game: 'reversi', depth: 1, games: 6, threads: 1 })).toMatchObject({
    second: { engine: { name: expect.stringContaining('GRhino') }, limit: { depth: 1, solve: 2 } },
    ends: { 'no moves': 6 },
  });
});

test.for(['gtp', 'nboard'])('the built-in engine plays the same moves over %s', async (protocol) => {
  const args = `"${join(repository, 'packages/cli/dist/bin.js')}" engine --game reversi --depth 1`;
  const second = { engine: process.execPath, options: { protocol, args } };
  const settings = { game: 'reversi', depth: 1, games: 12, threads: 1, maxOpeningScore: 0 } as const;
  expect(await match({ first: { engine: 'builtin' }, second, ...settings })).toMatchObject({
    pentanomial: [0, 0, 6, 0, 0],
    discs: 0,
  });
});

describe('from self-play to a match', () => {
  let first: { net: string; checkpoint: string; sha256: string; accepted: boolean };

  beforeAll(async () => {
    const recipe = readFileSync(join(repository, 'examples/reversi.yaml'), 'utf8');
    // The digest that is pinned below is of a net whose linear part does not stand alone.
    const arch = 'edax-fm-8\n  standalone: 0';
    write('recipe.yaml', recipe.replace('positions: 2m', 'positions: 120k').replace('edax-fm-32', arch));
    first = await run('run recipe.yaml --out run');
  });

  test('the example recipe gives an accepted net that beats the search it learnt from', async () => {
    expect(first.accepted).toBe(true);
    expect(await run(`net info ${first.net}`)).toMatchObject({ arch: 'edax-fm-8', sha256: first.sha256 });
    const result = await run(`match --engine builtin --net ${first.net} --depth 1 --games 300`);
    expect(result.low).toBeGreaterThan(0);
  });

  test('a net against itself is exactly level', async () => {
    const result = await run(
      `match --engine builtin --net ${first.net} --opponent-net ${first.net} --depth 2 --games 20`,
    );
    expect(result).toMatchObject({ pentanomial: [0, 0, 10, 0, 0], discs: 0 });
  });

  test('self-play gives the same data on any threads, resumes, and names its teacher', async () => {
    const generate = `generate --engine builtin --net ${first.net} --depth 2 --positions 20k --seed 1`;
    await run(`${generate} --out one --threads 1`);
    const killed = startCli(`${generate} --out three --threads 1`.split(' '), { cwd: folder });
    const ended = once(killed, 'close');
    const journalled = () =>
      (existsSync(at('three')) ? readdirSync(at('three')) : [])
        .filter((name) => name.startsWith('unfinished-'))
        .flatMap((name) => readFileSync(at(`three/${name}`), 'utf8').split('\n')).length;
    while (journalled() < 10 && killed.exitCode === null) await setTimeout(5);
    killed.kill('SIGKILL');
    expect(await ended).toEqual([null, 'SIGKILL']);
    const progress: number[] = [];
    const again = { engine: 'builtin', net: at(first.net), depth: 2, positions: 20_000, out: at('three'), threads: 3 };
    await generateData({ ...again, onProgress: ({ task, done }) => task === 'generating' && progress.push(done) });
    expect(progress[0]).toBeGreaterThan(200);
    expect(progress[0]).toBeLessThan(20_000);
    expect(await sha256File(at('one/index.json'))).toBe(await sha256File(at('three/index.json')));
    expect(await refusal(`${generate} --out one --seed 2`)).toContain('seed was 1 and is now 2');
    expect((await readManifest(at('one'))).head.predicate).toMatchObject({
      sources: [{ evidence: 'measured', teacher: { sha256: first.sha256, statement: expect.any(String) } }],
    });
  });

  test('latents trained on top of a net leave its linear part and name it; the bytes are pinned', async () => {
    write('few.txt', Array.from({ length: 40 }, (_, seed) => randomGame(seed).transcript).join('\n'));
    const { net, sha256 } = await run(
      `train --arch edax-fm-16 --data few.txt --from ${first.net} --freeze-linear --out top`,
    );
    const linearPart = (path: string): Buffer => readFileSync(at(path)).subarray(0, 13952436);
    expect(linearPart(net).equals(linearPart(first.net))).toBe(true);
    expect((await readManifest(at(net))).head.predicate).toMatchObject({ startingWeights: { sha256: first.sha256 } });
    // When this changes on purpose, raise `numerics` in the family.
    expect(sha256).toMatchInlineSnapshot(`"0a033fc2f530cb429d1faa6e68b0d87eaf5e42946dca0f5fe58398980aea7d5d"`);
  });

  test('a recipe runs Reversi generations', async () => {
    const generations = {
      rounds: 1,
      engine: 'builtin',
      generate: { depth: 1, positions: 2000, solve: 4 },
      match: { depth: 1, games: 4 },
    };
    write('rounds.json', JSON.stringify({ version: 1, generations, train: { arch: 'edax-linear' } }));
    const { stdout } = await cli(['run', 'rounds.json', '--json'], { cwd: folder });
    expect(JSON.parse(stdout).generations.rounds).toMatchObject([{ arch: 'edax-linear', match: { games: 4 } }]);
  });

  test('an Edax is driven through its console, away from any edax.ini', async () => {
    // Answers as Edax 4.6 does, always with the first legal move.
    write(
      'edax.mjs',
      `#!${process.execPath}
      import { existsSync } from 'node:fs';
      import { createInterface } from 'node:readline';
      import { Board, squareName } from ${JSON.stringify(join(repository, 'packages/reversi/dist/index.js'))};
      if (existsSync('edax.ini')) process.exit(1);
      if (process.argv.includes('-version')) console.error('Edax version 4.6 Jan  1 2025 00:00:00 for Linux');
      let board;
      for await (const line of createInterface({ input: process.stdin })) {
        if (line === 'quit') process.exit();
        if (line.startsWith('setboard')) board = Board.parse(line.slice(9));
        else console.log('>\\n    8@73%   -04        0:00.005         22587    4517400 ' + squareName(board.moves()[0]) + ' E3');
      }`,
    );
    chmodSync(at('edax.mjs'), 0o755);
    write('edax.ini', 'game-time 1');
    const result = await run(
      `generate --engine ./edax.mjs --net ${first.net} --depth 1 --positions 50 --lookahead 0 --out edax`,
    );
    expect(result.engine).toBe('Edax 4.6');
    expect(await rowsOf(at('edax'), 'SELECT DISTINCT score FROM positions')).toEqual([{ score: -4 }]);
  });

  test("the other game's flags are refused", async () => {
    expect(await refusal(`match --engine builtin --net ${first.net} --depth 1 --pgn a.pgn`)).toContain(
      '--pgn does not apply',
    );
    expect(await refusal('generate --engine builtin --depth 1 --positions 9 --out x --solve 4')).toContain('--solve');
  });
});
