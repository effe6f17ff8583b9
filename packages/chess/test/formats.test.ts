import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sha256 } from '@ign-train/base/internal';
import { Random, recycleBlock } from '@ign-train/core/internal';
import { scratch, sharedFile, systemProgram } from 'test-support';
import { describe, expect, test } from 'vitest';
import { ChessFiles, START_FEN } from '../src/index.js';
import { IN_CHECK, NO_SCORE, TACTICAL, importChessData, openChessData } from '../src/internal.js';
import { VALIDATION, file, randomGames, read, rowsOf, write } from './data-support.js';

const STOCKFISH = ['plain', 'bin', 'binpack'];

describe("Stockfish's converter", () => {
  test.for(STOCKFISH.flatMap((from) => STOCKFISH.map((to) => [from, to])))(
    '%s to %s gives its bytes',
    async ([from, to], context) => {
      const { bytes } = await write(`out.${to}`, new ChessFiles([sharedFile(context, `golden/data/sample.${from}`)]));
      expect(sha256(bytes)).toBe(sha256(readFileSync(sharedFile(context, `golden/data/sample.${to}`))));
    },
  );
});

test('flags and games agree with the published counts of the Igel games', async () => {
  const input = new ChessFiles([VALIDATION]);
  let quiet = 0;
  for await (const { columns } of input) {
    quiet += columns.score.filter(
      (score, row) => Math.abs(score) <= 10000 && !(columns.flags[row] & (IN_CHECK | TACTICAL)),
    ).length;
  }
  expect([input.positions, input.games, quiet]).toEqual([114386, 1000, 79514]);
});

describe('random games', () => {
  test.each([...STOCKFISH, 'viriformat'])('come back from %s, recognised by content', async (format) => {
    const games = randomGames(1, 40);
    expect(await read((await write('games', games, format)).path)).toMatchObject({
      format,
      games: 40,
      rows: rowsOf(games),
    });
  });

  test.each(['plain', 'viriformat'])('of Chess960 come back from %s', async (format) => {
    const games = randomGames(2, 40, true);
    expect((await read((await write('games', games, format)).path)).rows).toEqual(rowsOf(games));
  });

  test.each(['bin', 'binpack'])('of Chess960 are refused by %s', async (format) => {
    await expect(write('games', randomGames(2, 3, true), format)).rejects.toMatchObject({ code: 'CANNOT_STORE' });
  });

  test("give the same bullet records directly, through bullet's text and through its records", async () => {
    const games = randomGames(3, 20);
    const direct = await write('a.bin', games, 'bullet');
    for (const { path } of [direct, await write('a.txt', games)]) {
      expect(sha256((await write('b.data', new ChessFiles([path]))).bytes)).toBe(sha256(direct.bytes));
    }
    expect(await read(direct.path)).toMatchObject({ format: 'bullet', games: 0 });
  });

  test('are games with plies left out, and no games once shuffled', async () => {
    const records = (await write('a.plain', randomGames(4, 30))).bytes.toString().split(/(?<=\ne\n)/);
    const random = new Random(1);
    expect((await read(file('gaps.plain', records.filter(() => random.below(3)).join('')))).games).toBe(30);
    expect((await read(file('shuffled.plain', random.shuffle(records).join('')))).games).toBe(0);
  });
});

test("a bullet record is from the mover's side", async () => {
  const text = file('a.txt', '8/8/4k3/8/8/4K3/4P3/8 b - - 0 1 | 120 | 1.0\n');
  // The mover's king on e3, the opponent's king on e6 and pawn on e7; -120, a loss, and both kings on square 20.
  const expected = ['0000100000101000', 'd508'.padEnd(32, '0'), '88ff', '00', '1414', '000000'].join('');
  expect((await write('a.data', new ChessFiles([text]))).bytes.toString('hex')).toBe(expected);
});

test("bullet's text needs only the first two fields of a FEN", async () => {
  const { rows } = await read(file('a.txt', '4k3/8/8/8/8/8/8/R3K3 b KQkq - 0 1|50|0\n4k3/8/8/8/8/8/8/R3K3 w|7|[0.5]'));
  expect(rows).toMatchObject([
    { score: -50, result: 1 },
    { score: 7, result: 0 },
  ]);
});

test('a .bin file that fits none of its three formats asks for one', async () => {
  await expect(read(file('a.bin', Buffer.alloc(160)))).rejects.toThrow(/offset 0: .*--format/);
});

test("the example in viriformat's specification reads and writes back", async () => {
  const hex =
    'ffff00000000ffff1642256100000000888888889ecaade940000100000002000c070a0034091400c309e2ff3c0dff7f2709ff7f00000000';
  const path = file('game.bin', Buffer.from(hex, 'hex'));
  const { rows } = await read(path);
  expect(rows.map(({ move, score, result }) => `${move} ${score} ${result}`)).toEqual([
    'e2e4 10 1',
    'e7e5 -20 -1',
    'd1h5 -30 1',
    'e8e7 -32767 -1',
    'h5e5 32767 1',
  ]);
  expect((await write('game.vf', new ChessFiles([path]))).bytes.toString('hex')).toBe(hex);
});

describe('compression', () => {
  test('gzip is written and read, and the digest is that of the file', async () => {
    const games = randomGames(5, 10);
    const { path, bytes } = await write('a.binpack.gz', games);
    expect(bytes.toString('hex', 0, 2)).toBe('1f8b');
    expect(await read(path)).toMatchObject({ rows: rowsOf(games), sha256: sha256(bytes) });
  });

  test('bzip2 is read, in several streams too', async (context) => {
    const packed = execFileSync(systemProgram(context, 'bzip2'), {
      input: (await write('a.plain', randomGames(5, 10))).bytes,
    });
    const { positions } = await read(file('a.plain.bz2', packed));
    expect(positions).toBe(randomGames(5, 10).rows);
    expect((await read(file('b.plain.bz2', Buffer.concat([packed, packed])))).positions).toBe(2 * positions);
    await expect(read(file('c.plain.bz2', packed.subarray(0, -100)))).rejects.toThrow('cut off or damaged');
  });

  test('a cut-off stream is an error', async () => {
    const packed = gzipSync((await write('a.bin', randomGames(5, 10))).bytes);
    await expect(read(file('a.bin.gz', packed.subarray(0, -4)))).rejects.toThrow('cut off or damaged');
  });
});

describe.each([...STOCKFISH, 'viriformat', 'bullet', 'bullet-text'])('damage in %s', (format) => {
  const games = randomGames(6, 30);

  test.each([
    ['cut off', (bytes: Buffer) => bytes.subarray(0, -7)],
    ['zeroed', (bytes: Buffer) => bytes.fill(0, bytes.length >> 1, (bytes.length >> 1) + 400)],
  ])('%s: named with its offset, or skipped and counted', async (_, damage) => {
    const path = file('damaged', damage((await write('a', games, format)).bytes));
    await expect(read(path)).rejects.toMatchObject({
      code: 'BAD_RECORD',
      message: expect.stringMatching(/damaged: .*offset \d+: /),
    });
    const { skipped, positions, warnings } = await read(path, { skipBad: true });
    expect(skipped).toBeGreaterThan(0);
    expect(positions).toBeLessThan(games.rows);
    expect(positions).toBeGreaterThan(0.85 * games.rows);
    expect(warnings[0]).toContain(`skipped ${skipped} bad`);
  });

  test('random bytes never give an illegal position or an unexpected error', async () => {
    const { path, bytes } = await write('a', randomGames(7, 6), format);
    const random = new Random(8);
    for (let trial = 0; trial < 12; trial++) {
      const changed = Buffer.from(bytes);
      for (let i = 0; i < 3; i++) changed[8 + random.below(bytes.length - 8)] = random.below(256);
      writeFileSync(path, changed);
      expect((await read(path, { format, skipBad: true })).rows.length).toBeGreaterThan(0);
    }
  });
});

describe('.plain', () => {
  const record = `fen ${START_FEN}\nmove e2e4\nscore 35\nply 0\nresult 1\ne\n`;

  test.each([
    ['a BOM and CRLF', `\ufeff${record.replaceAll('\n', '\r\n')}`],
    ['CR', record.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${record}`, 'utf16le')],
    ['blank lines, comments and spaces', `# data\n\n${record.replaceAll(' ', ' \t').replaceAll('\n', '  \n\n ')}`],
    ['other key order and no last line end', `score +35\nRESULT 1\nnodes 9\nmove E2E4\nfen ${START_FEN}\ne`],
  ])('reads with %s', async (_, content) => {
    expect((await read(file('a.plain', content))).rows).toEqual([
      { fen: START_FEN, move: 'e2e4', score: 35, result: 1, ply: 0, game: 0 },
    ]);
  });

  test.each([
    ['e2e4', 'e2e5', 'the move "e2e5" is illegal'],
    ['35', '40000', 'the score "40000"'],
    ['result 1', 'result 2', 'the result "2"'],
    ['RNBQKBNR', 'RNBQQBNR', 'White has no king'],
  ])('names the place where %s became %s', async (from, to, cause) => {
    const path = file('a.plain', record + record.replace(from, to));
    await expect(read(path)).rejects.toThrow(new RegExp(`a.plain: line 7, offset ${record.length}: .*${cause}`));
  });

  test("results from White's side are noticed and corrected", async () => {
    const games = randomGames(9, 10);
    const expected = rowsOf(games);
    games.columns.side.forEach((side, row) => side && (games.columns.result[row] *= -1));
    const { path } = await write('igel.plain', games);
    await expect(read(path)).rejects.toThrow("results are from White's side");
    expect(await read(path, { whiteResults: true })).toMatchObject({ rows: expected, warnings: [] });
  });
});

describe('PGN', () => {
  const scores = async (text: string) => (await read(file('a.pgn', text))).rows.map(({ score }) => score);

  test("engines' comments give the mover's score", async () => {
    const text =
      '1. e4 {book} e5 {-0.25/12 0.5s} 2. Nf3 {+1.10 12/20 123 4567} Nc6 {0.51s} 3. Bb5 {+M5/9 0.1s, n=4}\na6 {-M4/8\n0.2s, White wins} 1-0';
    expect(await scores(text)).toEqual([NO_SCORE, -25, 110, NO_SCORE, 31995, -31996]);
  });

  test("[%eval] is White's score after the move", async () => {
    expect(await scores('1. e4 { [%eval 0.3] } 1... f6 { [%eval #2] } 2. d4 *')).toEqual([NO_SCORE, -30, 31997]);
  });

  test('variations, glyphs, set-up positions and unfinished games', async () => {
    const text = `[Event "a ]"]\n[Result "0-1"]\n\n1.f3?! $2 (1.e4 {a ) b} e5 (1...c5)) 1...e5 ; rest\n2.g4 Qh4# 0-1\n\n[FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 9"]\n9. 0-0-0 Ke7 *`;
    const { rows } = await read(file('a', text));
    expect(rows.map(({ move, result, ply, game }) => `${move} ${result} ${ply} ${game}`)).toEqual([
      'f2f3 -1 0 0',
      'e7e5 1 1 0',
      'g2g4 -1 2 0',
      'd8h4 1 3 0',
      'e1c1 null 16 1',
      'e8e7 null 17 1',
    ]);
  });

  test.each([
    ['1. e4 e5 2. Ke3 1-0', 'move 2, "Ke3"'],
    ['[Result "1-0"]\n1. e4 e5', 'cut off'],
    ['1. e4 {never closed', 'never closed'],
    ['[Variant "Atomic"]\n1. e4 *', 'Atomic'],
  ])('refuses %s', async (text, cause) => {
    const path = file('a.pgn', `1. d4 d5 1/2-1/2\n\n${text}`);
    await expect(read(path)).rejects.toThrow(cause);
    expect(await read(path, { skipBad: true })).toMatchObject({ positions: 2, skipped: 1 });
  });
});

test('EPD gives moves, scores, counters and results', async () => {
  const start = START_FEN.slice(0, -4);
  const lines = [
    start,
    `${start} bm Nf3; id "a;b"; ce -12; hmvc 3; fmvn 7;`,
    '4k3/8/8/8/8/8/8/R3K3 b - - c9 "1-0";',
    `${START_FEN} [0.5]`,
  ];
  expect((await read(file('a.epd', lines.join('\n')))).rows).toMatchObject([
    { fen: START_FEN, move: '0000', score: NO_SCORE, result: null },
    { fen: `${start} 3 7`, move: 'g1f3', score: -12, ply: 12 },
    { result: -1 },
    { result: 0 },
  ]);
});

test('labels in columns that no format has are refused, not dropped', async () => {
  await expect(read(file('a.epd', `${START_FEN} bm e4;72;1.0`))).rejects.toThrow('"72" is not an EPD operation');
});

describe('import', () => {
  async function columnsOf(paths: string[], inPlace: boolean) {
    const folder = join(scratch(), 'set');
    const { index } = await importChessData(paths, folder, { inPlace });
    const columns: Record<string, Buffer[]> = {};
    for await (const block of await openChessData(folder)) {
      for (const [name, values] of Object.entries(block.columns)) {
        (columns[name] ??= []).push(Buffer.copyBytesFrom(values));
      }
      recycleBlock(block);
    }
    return {
      games: index.games,
      digests: Object.values(columns).map((parts) => sha256(Buffer.concat(parts))),
      files: readdirSync(folder),
    };
  }

  test('in place gives the same columns as a copy', async () => {
    const paths = [VALIDATION, (await write('a.vf', randomGames(10, 160, true))).path];
    expect(await columnsOf(paths, true)).toEqual({
      ...(await columnsOf(paths, false)),
      games: 1160,
      files: ['index.json', 'places.json'],
    });
  });

  test('in place opens behind a symbolic link, keeps the side of its scores, and notices a change', async () => {
    const [{ path }, home] = [await write('a.binpack', randomGames(1, 2)), scratch()];
    mkdirSync(join(home, 'deep/down'), { recursive: true });
    symlinkSync(join(home, 'deep/down'), join(home, 'link'), 'junction');
    const { index } = await importChessData([path], join(home, 'link/set'), { inPlace: true, whiteScores: true });
    expect(index.shards[0].file).toMatch(/^(\.\.\/){4}[^\\]+$/);
    const set = await openChessData(join(home, 'link/set'));
    expect(rowsOf(await set.readBlock(0))).toEqual((await read(path, { whiteScores: true })).rows);
    // The first score: what is left still decodes.
    writeFileSync(path, readFileSync(path).fill(1, 34, 36));
    await expect(set.readBlock(0)).rejects.toThrow('the file has changed since the data set');
  });

  test('in place writes a version that no earlier release would misread', async () => {
    const { path } = await write('a.binpack', randomGames(1, 2));
    const { index } = await importChessData([path], join(scratch(), 'set'), { inPlace: true, whiteScores: true });
    expect(index.version).toBe(3);
  });

  test('leaves no data set after an empty or bad file', async () => {
    const folder = join(scratch(), 'set');
    await expect(importChessData([file('a.binpack', '')], folder)).rejects.toMatchObject({ code: 'NO_POSITIONS' });
    await expect(importChessData([VALIDATION, file('a.binpack', 'x')], folder)).rejects.toMatchObject({
      code: 'BAD_RECORD',
    });
    expect(existsSync(join(folder, 'index.json'))).toBe(false);
  });
});
