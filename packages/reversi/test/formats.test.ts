import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Random } from '@ign-train/core/internal';
import { scratch, sharedFile } from 'test-support';
import { describe, expect, test } from 'vitest';
import { readReversiBook } from '../src/data/book.js';
import { Board, squareName } from '../src/index.js';
import { boardAt, ReversiFiles } from '../src/internal.js';

const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'fixtures', name));

function file(content: string | Uint8Array, name = 'data') {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

async function read(content: string | Uint8Array, name?: string, options = {}) {
  const warnings: string[] = [];
  const input = new ReversiFiles([file(content, name)], { ...options, onWarning: (text) => warnings.push(text) });
  const rows = [];
  for await (const block of input) {
    const { score, result, exact } = block.columns;
    for (let row = 0; row < block.rows; row++)
      rows.push({ obf: String(boardAt(block, row)), score: score[row], result: result[row], exact: exact[row] });
  }
  return { rows, warnings, games: input.games, format: input.files[0].format };
}

describe('GGF', () => {
  const game = fixture('game.ggf').toString().trim();

  test('gives each position before a move, with the disc difference for its mover', async () => {
    const { rows, ...rest } = await read(game);
    expect(rest).toEqual({ format: 'ggf', games: 1, warnings: [] });
    expect(rows).toHaveLength(60);
    for (const { obf, score } of rows) expect(score).toBe(obf.endsWith('X') ? 24 : -24);
  });

  test('as GGS archives it, over several lines, and without its passes', async () => {
    const spaced = game.replace(/BO\[8 (.{64})/, (_, squares) => `BO[8\r\n${squares.replace(/.{8}/g, '$&\r\n')}`);
    const text = `2 ${game}${game.replace('B[PA//1.0]', '')}\r\n\r\n1 ${spaced.replaceAll(']', ']\r\n')}`;
    const { rows } = await read(game);
    expect((await read(Buffer.from(text, 'utf16le'))).rows).toEqual([...rows, ...rows, ...rows]);
  });

  test("warns of the players' scores, and leaves out a game that was resigned", async () => {
    const resigned = game.replace(/B\[F6.*/, ';)');
    expect(await read(`${game.replace('C4//', 'C4/-1.50/')}\n${resigned}`)).toMatchObject({
      games: 1,
      warnings: [expect.stringContaining('own scores in 1 game'), expect.stringContaining('left out 1')],
    });
  });

  test.each([
    ['W[C5', 'B[C5', 'move 2, B[C5], is out of turn'],
    ['W[C5', 'W[PA', 'is not legal'],
    ['TY[8]', 'TY[8a]', 'anti-Othello'],
    ['BO[8', 'BO[10', 'size is 10'],
    [';)', '', 'cut off'],
  ])('is refused where %s became %s', async (from, to, cause) => {
    await expect(read(`${game}\n${game.replace(from, to)}`)).rejects.toThrow(cause);
  });
});

test.each([
  ['as it is', (text: string) => text],
  [
    'from a spreadsheet',
    (text: string) => `\ufeffboard;score\r\n;\r\n${text.replace(/(.*) (.*)\n/g, '"$1";$2,0\r\n')}`,
  ],
  ['packed, with tabs', (text: string) => gzipSync(text.replaceAll(' ', '\t'))],
])("Egaroucid's text %s", async (_, save) => {
  const text = fixture('egaroucid.txt').toString();
  const rows = [4, -3, 10, -12].map((score, n) => ({ obf: `${text.split('\n')[n].slice(0, 64)} X`, score, exact: 0 }));
  expect(await read(save(text), 'a.txt')).toMatchObject({ format: 'egaroucid', games: 0, rows });
});

test('packed files read as the unpacked ones', async (context) => {
  const packed = fixture('transcript.txt.gz');
  expect(await read(packed)).toEqual(await read(gunzipSync(packed)));
  const wthor = readFileSync(sharedFile(context, 'data/wthor/WTH_1977.wtb'));
  expect(await read(gzipSync(wthor))).toEqual(await read(wthor));
});

test('a GGF game of brackets that never close is refused, and not in quadratic time', async () => {
  await expect(read(`(;GM[Othello]${'C['.repeat(450_000)}`)).rejects.toThrow('cut off');
});

test('a format that is not read is named, with those that are', async () => {
  await expect(read('(;GM[2]FF[4]SZ[8];B[f5])')).rejects.toThrow(/in SGF, which is not read. For Reversi.* wthor/);
});

test('a book holds games that stop early and positions without scores', async () => {
  const lines = await readReversiBook(file(gzipSync('f5d6c3\nF5 F6\n')));
  expect([lines.size, lines.line(1).moves.map(squareName)]).toEqual([2, ['f5', 'f6']]);
  expect((await readReversiBook(file(`${Board.start};\n`))).line(0)).toEqual({ start: Board.start, moves: [] });
  await expect(readReversiBook(file('f5d6\nf5d6a1\n'))).rejects.toThrow(/line 2: move 3, a1, is not legal$/);
});

test.each([
  ['othello.pgn', 60],
  ['reversi-games.csv', 60],
  ['board-and-moves.txt', 10],
])('%s holds a game', async (name, positions) => {
  const { rows, games } = await read(fixture(name), name);
  expect([games, rows.length, rows[0].result]).toEqual([1, positions, 10]);
});

test("values that are not the solver's are estimates, and --solve replaces them", async () => {
  const estimates = fixture('estimates.obf');
  expect((await read(estimates)).rows).toMatchObject([0, 20].map((score) => ({ score, exact: 0 })));
  const solved = [-6, 14].map((score) => ({ score, result: score, exact: 1 }));
  expect((await read(estimates, 'a.obf', { solve: 10 })).rows).toMatchObject(solved);
});

test('solving gives the same rows in any number of threads', async () => {
  const games = fixture('reversi-games.csv').toString().split('\n')[1].concat('\n').repeat(300);
  const { rows } = await read(games, 'a.txt', { solve: 9, threads: 2 });
  const alone = await read(fixture('reversi-games.csv'), 'a.txt', { solve: 9, threads: 1 });
  expect(rows).toEqual(Array(300).fill(alone.rows).flat());
  expect(alone.rows.filter(({ exact }) => exact)).toHaveLength(9);
});

test("lone positions are refused with Black's scores or in another unit, unless an option says so", async () => {
  const { rows } = await read(fixture('reversi-games.csv'), 'a.txt', { solve: 8 });
  const text = (written) => rows.map((row) => `${row.obf} ${written(row)}`).join('\n');
  const scores = async (content: string, options = {}) =>
    (await read(content, 'a.txt', options)).rows.map(({ score }) => score);
  const expected = rows.map(({ score }) => score);
  const blacks = text(({ obf, score }) => (obf.endsWith('X') ? score : -score));
  expect(await scores(text(({ score }) => score))).toEqual(expected);
  await expect(scores(blacks)).rejects.toThrow('--black-scores reads them so');
  expect(await scores(blacks, { blackScores: true })).toEqual(expected);
  expect(
    await scores(
      text(({ score }) => 100 * score),
      { scoreUnit: 100 },
    ),
  ).toEqual(expected);
});

describe('random games come back from', () => {
  const random = new Random(1);
  const games = Array.from({ length: 20 }, () => {
    const turns = [];
    let board = Board.start;
    for (let next = board.nextTurn(); next; next = board.nextTurn()) {
      const moves = next.moves();
      turns.push({ board: next, move: moves[random.below(moves.length)] });
      board = next.play(turns.at(-1).move);
    }
    return turns.map((turn) => ({ ...turn, name: squareName(turn.move), score: board.finalScore(turn.board.side) }));
  });
  const names = (turns, gap = '') => turns.map(({ name }) => name).join(gap);
  const lines = (line) => games.map(line).join('\n');
  function wthor() {
    const header = Buffer.alloc(16);
    header.writeUInt32LE(games.length, 4);
    const codes = (turns) => turns.map(({ move }) => 10 * (move >> 3) + (move & 7) + 11);
    return Buffer.concat([
      header,
      ...games.map((turns) => Buffer.concat([Buffer.alloc(8), Buffer.from(codes(turns))], 68)),
    ]);
  }

  test.each([
    ['transcript', lines((turns) => names(turns))],
    ['transcript', `id;moves\n${lines((turns, n) => `${n};"${names(turns, ' ')}";x`)}`],
    ['reversi-pgn', lines((turns) => `[Result "32-32"]\n\n1. ${names(turns, ' {note} ').toUpperCase()}\n`)],
    [
      'ggf',
      lines((turns) => `(;GM[Othello]${turns.map(({ board, name }) => `${'BW'[board.side]}[${name}]`).join('')};)`),
    ],
    ['obf', lines((turns) => `${Board.start} ${names(turns)}`)],
    ['obf', lines((turns) => turns.map(({ board, name, score }) => `${board}; ${name}:${score};`).join('\n'))],
    ['egaroucid', lines((turns) => turns.map(({ board, score }) => `${board} ${score}`).join('\n'))],
    ['wthor', wthor()],
  ])('%s (%#)', async (format, content) => {
    const rows = games.flat().map(({ board, score }) => ({ obf: String(board), score }));
    expect(await read(content, 'a', { scoreUnit: 1 })).toMatchObject({ format, rows });
  });
});
