// Labels are right by default, or refused with the flag that settles them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, sharedFile } from 'test-support';
import { beforeAll, describe, expect, test } from 'vitest';
import { NO_SCORE } from '../src/data/columns.js';
import { importChessData } from '../src/data/import.js';
import { openChessData } from '../src/data/in-place.js';
import { ChessFiles } from '../src/data/read.js';
import { writeChessFile } from '../src/data/write.js';
import { readBook } from '../src/play/book.js';
import { VALIDATION, file, read, rowsOf, write } from './data-support.js';

const at = (name: string) => join(import.meta.dirname, 'fixtures/cases', name);
const textOf = (name: string) => readFileSync(at(name), 'utf8');
const scoresOf = async (path: string, options = {}) =>
  (await read(path, options)).rows.map(({ score }) => (score === NO_SCORE ? null : score));
const refusal = (...parts: string[]) => ({
  code: 'BAD_LABELS',
  message: expect.stringMatching(new RegExp(parts.join('.*'))),
});

const LOPSIDED = [510, -880, 530, 940, -750, -740];
const SICILIAN = [31, -36, 40, -44, 52, -47];
const ROOK_UP = [500, -497, 506, -491, 512, -485];

test.each([
  ['mover.csv', {}, LOPSIDED],
  ['decimal-centipawns.csv', {}, LOPSIDED],
  ['several-lines.csv', {}, [-25]],
  ['typed-mates.csv', {}, [31, 31997]],
  ['exponent.csv', {}, [31, -36]],
  ['time-only.pgn', {}, [31, -36, 40, null, 52, -47]],
  ['bot.pgn', {}, [31, null, 40, null, 52, null]],
  ['arena-mates.pgn', {}, [31997, -31998, 31999]],
  ['fritz-book.pgn', { whiteScores: true }, [null, null, null, null, 44, -52]],
  ['white-scores.pgn', { whiteScores: true }, SICILIAN],
  ['white-scores.pgn', { moverScores: true }, SICILIAN.map(Math.abs)],
  ['one-white-engine.pgn', { whiteEngines: ['Whiteview'] }, [...ROOK_UP, ...ROOK_UP]],
  ['keyed.epd', { columns: 'score=score,result=outcome' }, SICILIAN],
  ['keyed.epd', { columns: 'none' }, Array(6).fill(null)],
  ['mates.epd', {}, [31997, -31998]],
  ['ce-and-bracket.epd', {}, [56]],
])('%s with %j', async (name, options, scores) => {
  expect(await scoresOf(at(name), options)).toEqual(scores);
});

test.each([
  ['white-scores.pgn', ["White's side", '--white-scores']],
  ['one-white-engine.pgn', ['Whiteview: ', '--white-engine "Whiteview"']],
  ['keyed.epd', ['"score 31"', '--columns']],
  ['fritz-book.pgn', ['--white-scores or --mover-scores']],
])('%s is refused, also where bad records are skipped', async (name, parts) => {
  await expect(read(at(name), { skipBad: true })).rejects.toMatchObject(refusal(...parts));
});

test('mates are counted as the game shows, without the line that Arena puts first', async () => {
  const text = textOf('arena-mates.pgn').replace(/\(.*?\) /g, '');
  expect(await scoresOf(file('a.pgn', text))).toEqual([31997, -31998, 31999]);
  expect(await scoresOf(file('a.pgn', text.replace('+M2', '+M3').replace('-M1', '-M2')))).toEqual([
    31997, -31998, 31999,
  ]);
});

test('the best line of the deepest search is taken in any order', async () => {
  const [header, ...lines] = textOf('several-lines.csv').trim().split('\n');
  const shallow = lines[0].replace('30,900,25', '12,900,-80');
  expect(await scoresOf(file('a.csv', [header, shallow, ...lines.reverse()].join('\n')))).toEqual([-25]);
});

test('so it is in an export as JSON, and a kind of score is read without a header', async () => {
  const lines = textOf('several-lines.csv')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
  const objects = lines.map(([fen, line, depth, , cp]) =>
    JSON.stringify({ fen, line, depth, cp: Number(cp), mate: null }),
  );
  expect(await scoresOf(file('a.jsonl', objects.join('\n')))).toEqual([-25]);
  expect(await scoresOf(file('a.csv', textOf('typed-mates.csv').replace(/.*\n/, '')), { format: 'csv' })).toEqual([
    31, 31997,
  ]);
});

test.each(['{+0.31}', 'wdl 500 300 200', 'c0 "+0.31/12";', 'score=31'])('EPD with %s is refused', async (operation) => {
  const text = textOf('mates.epd').replace(/bm .*/g, operation);
  await expect(read(file('a.epd', text))).rejects.toMatchObject(refusal('--columns'));
});

test('a table that shows no side is refused, unless the side makes no difference', async () => {
  const level = ['4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -,20', '4k3/4pppp/8/8/8/8/4PPPP/4K3 b - -,35'];
  const path = file('a.csv', ['fen,score', ...level].join('\n'));
  await expect(read(path)).rejects.toMatchObject(refusal('nothing shows', '--white-scores or --mover-scores'));
  expect(await scoresOf(path, { whiteScores: true })).toEqual([20, -35]);
  expect(await scoresOf(file('a.csv', `fen,score\n${level[0]}`))).toEqual([20]);
});

describe('a result that did not come from play is unknown', () => {
  test('in the words of XBoard, and after the marker', async () => {
    expect(await read(at('forfeits.pgn'))).toMatchObject({ forfeits: 3, rows: Array(6).fill({ result: null }) });
  });

  test('in no words at all, where both engines saw the loser winning', async () => {
    const { rows } = await read(file('a.pgn', textOf('forfeit-to-draw.pgn').replace(/\[Termination.*\n/, '')));
    expect(rows.map(({ result }) => result)).toEqual([null, null, null, null, 1, -1]);
  });

  test.each(['txt', 'data', 'marlin', 'vf', 'plain', 'bin', 'binpack'])('and is no draw in .%s', async (extension) => {
    const { path } = await write(`a.${extension}`, new ChessFiles([at('forfeit-to-draw.pgn')]));
    expect((await read(path)).rows.map(({ result }) => result)).toEqual([1, -1]);
  });

  test('unless that is asked for', async () => {
    const path = join(scratch(), 'a.txt');
    await expect(writeChessFile(path, new ChessFiles([at('mover.csv')]))).rejects.toThrow('--assume-draws');
    expect(await writeChessFile(path, new ChessFiles([at('mover.csv')]), { assumeDraws: true })).toMatchObject({
      positions: 6,
    });
  });
});

test('typed games without markers stay apart, and books keep their moves', async () => {
  expect(await read(at('no-markers.pgn'))).toMatchObject({ games: 3, positions: 6 });
  expect(await read(file('a.pgn', 'e4 e5\n\nd4 d5\n'), { format: 'pgn' })).toMatchObject({ games: 2 });
  await expect(read(file('a.pgn', '1. e4 e5 1. d4 d5 *'))).rejects.toThrow('start again');
  const sizes = ['no-markers.pgn', 'mates.epd', 'keyed.epd', 'fritz-book.pgn', 'return-in-tag.pgn'].map(
    async (name) => (await readBook(at(name))).size,
  );
  expect(await Promise.all(sizes)).toEqual([3, 2, 6, 1, 1]);
  const afterE4E5 = 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2';
  for (const path of [at('fen-moves.epd'), file('a.txt', 'position startpos moves e2e4 e7e5\n')])
    expect((await readBook(path)).line(0)).toEqual({ fen: afterE4E5, moves: [] });
});

describe('zeros that stand for no score', () => {
  const path = at('placeholder-zeros.binpack');

  test("are left out of bullet's formats, and kept in Stockfish's", async () => {
    expect(await read((await write('a.txt', new ChessFiles([path]))).path)).toMatchObject({
      positions: 761,
      warnings: [],
    });
    expect((await write('a.binpack', new ChessFiles([path]))).bytes.equals(readFileSync(path))).toBe(true);
    expect((await scoresOf(path, { zeros: 'scores' })).filter((score) => score === 0)).toHaveLength(439);
  });

  test.each([false, true])('are no scores in a data set (in place: %s)', async (inPlace) => {
    const folder = join(scratch(), 'set');
    await importChessData([path], folder, { inPlace });
    const rows = rowsOf(await (await openChessData(folder)).readBlock(0));
    expect(rows.filter(({ score }) => score === NO_SCORE)).toHaveLength(439);
  });
});

describe('the unit', () => {
  async function unitOf(path: string, options = {}) {
    const input = new ChessFiles([path], options);
    for await (const block of input) expect(block.rows).toBeGreaterThan(0);
    return input.unit.scoreUnit;
  }

  test("is Stockfish's where the board shows that", async (context) => {
    const paths = [at('units-208.plain'), sharedFile(context, 'data/stockfish-small.binpack'), VALIDATION];
    expect(await Promise.all(paths.map((path) => unitOf(path)))).toEqual([208, 208, 100]);
  });

  test.each(['txt', 'data', 'marlin', 'vf', 'plain', 'binpack.gz'])('survives in .%s', async (extension) => {
    for (const scoreUnit of [undefined, 361]) {
      const { path } = await write(`a.${extension}`, new ChessFiles([at('units-208.plain')], { scoreUnit }));
      expect([await unitOf(path), (await scoresOf(path))[0]]).toEqual([scoreUnit ?? 208, 1040]);
    }
  });

  test('is one for all the files of an import', async () => {
    const paths = [at('mover.csv'), at('units-208.plain')];
    await expect(importChessData(paths, join(scratch(), 'set'))).rejects.toMatchObject(refusal('208', '100'));
  });
});

describe('real games', () => {
  type Row = ReturnType<typeof rowsOf>[number];
  let games: Row[];
  beforeAll(async () => {
    for await (const block of new ChessFiles([VALIDATION])) {
      games = rowsOf(block).filter(({ score }) => Math.abs(score) < 3000);
      break;
    }
  });
  const whites = ({ fen }: Row, label: number) => (fen.includes(' b ') ? 0 - label : label);
  const same = (_: Row, label: number) => label;
  const plain = (rows: Row[], score = same, result = same) =>
    rows
      .map(
        (row) =>
          `fen ${row.fen}\nmove ${row.move}\nscore ${score(row, row.score)}\nply ${row.ply}\nresult ${result(row, row.result)}\ne\n`,
      )
      .join('');
  const scattered = (count: number, first = 0) =>
    Array.from({ length: count }, (_, n) => games[((first + n) * 7919) % games.length]);

  test('pass in any short stretch, in order or scattered', async () => {
    for (let n = 0; n < 60; n++) {
      const rows = n % 2 ? games.slice(250 * n, 250 * n + 4 * n) : scattered(2 + 3 * n, 200 * n);
      expect((await read(file('a.plain', plain(rows)))).positions).toBe(rows.length);
    }
  });

  test.each([
    ['in order', () => games.slice(0, 300)],
    ['scattered', () => scattered(300)],
  ])('are refused with a wrong side or unit, %s', async (_, rows) => {
    const reading = (score, result = same) => read(file('a.plain', plain(rows(), score, result)));
    await expect(reading(whites)).rejects.toMatchObject(refusal('; --white-scores reads'));
    await expect(reading(same, whites)).rejects.toMatchObject(refusal('; --white-results reads'));
    await expect(reading(whites, whites)).rejects.toMatchObject(refusal('; --white-scores --white-results reads'));
    await expect(reading((_, score) => 10 * score)).rejects.toMatchObject(refusal('--score-unit'));
    await expect(reading((_, score) => Math.round(score / 10))).rejects.toMatchObject(refusal('--score-unit'));
    expect((await reading(() => 0)).rows.every(({ score }) => score === NO_SCORE)).toBe(true);
  });

  test.each([
    [same, same],
    [whites, same],
    [same, whites],
    [whites, whites],
  ])('in a table are read from whichever side they have (%#)', async (score, result) => {
    const rows = scattered(200);
    const lines = rows.map((row) => `${row.fen},${score(row, row.score)},${result(row, row.result)}`);
    const found = await read(file('a.csv', ['fen,score,result', ...lines].join('\n')));
    expect(found.rows).toMatchObject(rows.map(({ score, result }) => ({ score, result })));
  });

  test('are refused where two short files with different sides were joined', async () => {
    const text = plain(games.slice(0, 600)) + plain(games.slice(600, 1200), whites);
    await expect(read(file('a.plain', text))).rejects.toMatchObject(refusal('some scores'));
  });

  test('are refused where the second half of a file is from the other side', async () => {
    const text = plain(games).repeat(4) + plain(games, whites).repeat(5);
    await expect(read(file('a.plain', text), { threads: 1 })).rejects.toMatchObject(refusal('in a part of it'));
  });
});

test("a game whose only scores are ChessBase's list is refused, and not read without them", async () => {
  const path = file('listed.pgn', '[Result "1-0"]\n\n{[%evp 0,2,19,31,36]} 1. e4 c5 1-0\n');
  await expect(read(path)).rejects.toMatchObject(refusal('evp', '--comments none'));
  expect(await scoresOf(path, { comments: 'none' })).toEqual([null, null]);
});
