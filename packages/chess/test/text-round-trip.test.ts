// Random games, written here in each text format that is only read, come back as they were.
import { sha256 } from '@ign-train/base/internal';
import { describe, expect, test } from 'vitest';
import { makeSan } from '../src/board/san.js';
import { loadRow } from '../src/data/columns.js';
import { ChessFiles } from '../src/data/read.js';
import { file, randomGames, read, rowsOf, write } from './data-support.js';

const block = randomGames(11, 12, true);
block.columns.score.forEach((score, row) => (block.columns.score[row] = score % 3000));
const rows = rowsOf(block).map((row, at) => {
  const board = loadRow(block, at);
  const sign = 1 - 2 * board.side;
  const points = ['0-1', '1/2-1/2', '1-0'][1 + sign * row.result!];
  return { ...row, san: makeSan(board, block.columns.move[at]), whites: sign * row.score, points };
});
type Row = (typeof rows)[number];
const lines = (line: (row: Row) => string) => `${rows.map(line).join('\n')}\n`;

function pgn(comment: (row: Row) => string) {
  return lines((row) => {
    const isLast = rows[rows.indexOf(row) + 1]?.game !== row.game;
    const tags = row.ply === 0 ? `[FEN "${row.fen}"]\n[Result "${row.points}"]\n\n` : '';
    const number = row.ply % 2 === 0 ? `${row.ply / 2 + 1}. ` : '';
    return `${tags}${number}${row.san} {${comment(row)}}${isLast ? ` ${row.points}\n` : ''}`;
  });
}
const pawns = (score: number) => `${score < 0 ? '' : '+'}${(score / 100).toFixed(2)}`;
const EVERYTHING = ['fen', 'move', 'score', 'result', 'ply'];

const TEXTS: [string, string, string[]][] = [
  ['pgn', pgn(({ score }) => `${pawns(score)}/9 0.1s`), EVERYTHING],
  ['pgn', pgn(({ score }) => `${score}/9 20ms`), EVERYTHING],
  ['pgn', pgn(({ whites }) => `d=9,\nwv=${pawns(whites)},`), EVERYTHING],
  ['epd', lines(({ fen, san, score, points }) => `${fen} bm ${san}; ce ${score}; c9 "${points}";`), EVERYTHING],
  ['tuning', lines(({ fen, points, whites }) => `${fen} [${points}] ${whites}`), ['fen', 'score', 'result']],
  ['csv', lines(({ fen, score, result }) => `${fen},${score},${result! + 1}`), ['fen', 'score', 'result']],
  [
    'csv',
    `result;note;fen;white_score;move\n${lines((row) => `${row.points};"a;\nb";${row.fen};${row.whites};${row.san}`)}`,
    EVERYTHING,
  ],
  [
    'lichess-evals',
    lines(({ fen, san, whites }) => JSON.stringify({ fen, evals: [{ pvs: [{ cp: whites, line: san }] }] })),
    ['fen', 'move', 'score'],
  ],
];

test.each(TEXTS)('%s (%#)', async (format, text, fields) => {
  const pick = (row) => fields.map((field) => String(row[field])).join();
  const found = await read(file('games', text));
  expect([found.format, found.rows.map(pick)]).toEqual([format, rows.map(pick)]);
});

describe('a file of many chunks', () => {
  async function digestOf(path: string, threads: number) {
    const warnings: string[] = [];
    const input = new ChessFiles([path], { threads, skipBad: true, onWarning: (text) => warnings.push(text) });
    const digests = [];
    for await (const { columns } of input)
      for (const column of Object.values(columns)) digests.push(sha256(Buffer.copyBytesFrom(column)));
    return { digest: sha256(digests.join()), positions: input.positions, games: input.games, warnings };
  }
  /** Long comments make many chunks of few records. */
  const PADDING = `# ${'x'.repeat(300_000)}\n`;

  test.each([
    ['pgn', () => TEXTS[0][1], '1. e5 *\n\n'],
    ['csv', () => TEXTS[6][1], '1-0;;8/8/8/8/8/8/8/8 w - -;1;\n'],
    ['plain', async () => (await write('a.plain', block)).bytes.toString(), 'score 1\ne\n'],
  ])('of %s gives the same rows and warnings in any number of threads', async (format, text, bad) => {
    const copy = `${await text()}${PADDING}`;
    const before = copy.repeat(32);
    const path = file(`a.${format}`, before + bad + copy.repeat(6));
    const alone = await digestOf(path, 1);
    const place = `line ${before.split('\n').length}, offset ${before.length}`;
    expect(alone).toMatchObject({ positions: 38 * rows.length, warnings: [expect.stringContaining(place)] });
    expect(await digestOf(path, 2)).toEqual(alone);
  });
});
