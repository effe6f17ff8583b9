import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { IgnError } from '@ign-train/base';
import { Random } from '@ign-train/core/internal';
import { type Adjudication, playMatch, Playout, RepeatTable, toRecord } from '@ign-train/play/internal';
import { parsePgn, startingPosition } from 'chessops/pgn';
import { parseSan } from 'chessops/san';
import { scratch } from 'test-support';
import { describe, expect, test } from 'vitest';
import { listMoves, makeUciMove, parseFen, parseUciMove, selfPlay, START_FEN } from '../src/index.js';
import type { Player } from '../src/index.js';
import {
  CASTLING,
  moveKind,
  chessGame,
  readBook,
  generateSettings,
  type Score,
  type SearchRequest,
  type SearchResult,
} from '../src/internal.js';
import { PositionFilter } from '../src/play/filter.js';
import { drawOpening } from '../src/play/openings.js';
import { chessRules } from '../src/play/rules.js';

const settings = generateSettings({ depth: 1 }, false);
const cp = (value: number): Score => ({ unit: 'cp', value });

function playerOf(search: (request: SearchRequest) => SearchResult | Promise<SearchResult>): Player {
  return { name: 'Script', newGame: async () => {}, close: async () => {}, search: async (request) => search(request) };
}

function firstMove({ fen, moves }: SearchRequest): string {
  const board = parseFen(fen);
  for (const move of moves) board.play(parseUciMove(board, move));
  return makeUciMove(listMoves(board)[0]);
}

async function play(fen: string, moves: string, scores: (Score | undefined)[] = [], rules: Partial<Adjudication> = {}) {
  const game = new Playout(chessRules, { fen, moves: [] }, { ...settings, ...rules });
  const player = playerOf((request) => ({
    move: moves.split(' ')[request.moves.length],
    score: scores[request.moves.length],
  }));
  while (!game.outcome) await game.playTurn(player, { depth: 1 });
  return game;
}

describe('a game ends', () => {
  const shuffle = 'g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8 e2e4';

  test.for([
    [START_FEN, 'f2f3 e7e5 g2g4 d8h4', '0-1', 'checkmate', 4],
    ['7k/8/6K1/8/8/8/8/5Q2 w - - 0 1', 'f1f7', '1/2-1/2', 'stalemate', 1],
    [START_FEN, shuffle, '1/2-1/2', 'repetition', 8],
    ['7k/8/8/8/8/8/8/KR6 w - - 98 70', 'b1b2 h8h7 b2b3', '1/2-1/2', 'fifty moves', 2],
    ['7k/8/6K1/8/8/8/8/1R6 w - - 99 70', 'b1b8', '1-0', 'checkmate', 1],
    ['7k/8/8/8/8/8/r7/KN6 w - - 0 1', 'a1a2 h8h7', '1/2-1/2', 'material', 1],
    [START_FEN, 'e2e4', '1/2-1/2', 'claimed draw', 1],
  ] as const)('%s, %s: %s by %s', async ([fen, moves, result, end, plies]) => {
    const game = await play(fen, moves);
    expect([game.outcome, game.turns.length]).toEqual([{ result, end }, plies]);
  });

  test('as a win only when both sides agree, across a move without a score', async () => {
    const rules = { winScore: 500, winPlies: 3 };
    const agreed = await play(
      START_FEN,
      shuffle,
      [cp(600), cp(600), undefined, { unit: 'mate', value: 9 }, cp(-500)],
      rules,
    );
    expect([agreed.outcome, agreed.turns.length]).toEqual([{ result: '0-1', end: 'adjudicated win' }, 5]);
    expect((await play(START_FEN, shuffle, Array(8).fill(cp(600)), rules)).outcome?.end).toBe('repetition');
  });

  test('as a draw only after the set ply', async () => {
    const game = await play(START_FEN, shuffle, Array(8).fill(cp(3)), { drawAfter: 2, drawPlies: 4 });
    expect([game.outcome?.end, game.turns.length]).toEqual(['adjudicated draw', 6]);
  });
});

test('labels are exact scores, and results are the mover’s', async () => {
  const scores: Score[] = [
    cp(10),
    cp(-20),
    { ...cp(5), bound: 'lower' },
    { unit: 'mate', value: 2 },
    cp(31990),
    cp(60),
  ];
  const game = await play(START_FEN, 'a2a3 a7a6 f2f3 e7e5 h2h3 h7h6 g2g4 d8h4', scores);
  const filter = new PositionFilter({ minPly: 0, quietOnly: true, repeatTable: 1 });
  const { score, result } = filter.rowsOf(toRecord(0, 0, game)).columns;
  expect([[...score], [...result]]).toEqual([
    [10, -20, 60],
    [-1, 1, 1],
  ]);
  expect(filter.skipped).toMatchObject({ bound: 1, mate: 2, missing: 2 });
});

test('the repeat table misses nothing until it is crowded, and then still answers', () => {
  const table = new RepeatTable(1);
  const keys = (seed: number, count: number) => {
    const random = new Random(seed);
    return Array.from({ length: count }, () => table.add({ keyLo: random.uint32() | 0, keyHi: random.uint32() | 0 }));
  };
  expect(keys(1, 65_000)).not.toContain(false);
  expect(keys(1, 65_000)).not.toContain(true);
  expect(keys(2, 100_000)).not.toContain(false);
});

describe('openings', () => {
  function bookOf(name: string, content: string | Buffer) {
    const path = join(scratch(), name);
    writeFileSync(path, content);
    return readBook(path);
  }
  const afterE4 = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -';

  test('come from EPD and PGN as people save them', async () => {
    const epd = await bookOf('b.epd', `\ufeff# mine\r\n\r\n  ${afterE4} id "one";\r\n${START_FEN}\r\n`);
    expect([epd.size, epd.line(0)]).toEqual([2, { fen: `${afterE4} 0 1`, moves: [] }]);
    const pgn = await bookOf(
      'b.pgn.gz',
      gzipSync(`1. e4 e5 {x} 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O *\n\n[FEN "${afterE4} 0 1"]\n\n*\n`),
    );
    const opening = (bookPlies: number) =>
      drawOpening({ ...settings, randomPlies: 0, bookPlies }, new Random(1), pgn.line(0));
    expect([opening(30).moves.at(-1), opening(2).moves]).toEqual(['e1g1', ['e2e4', 'e7e5']]);
    expect(pgn.line(1)).toEqual({ fen: `${afterE4} 0 1`, moves: [] });
  });

  test('a bad book is named with its line', async () => {
    await expect(bookOf('b.epd', `${START_FEN}\n8/8/8/8/8/8/8/8 w - -\n`)).rejects.toThrow(/b\.epd: line 2.*no king/);
    await expect(bookOf('b.pgn', '')).rejects.toThrow('no openings');
    await expect(bookOf('notes', 'hello')).rejects.toThrow('EPD or PGN');
  });

  test('a seed keeps its openings for ever, as stored data is audited by them', () => {
    const opening = (variant: 'standard' | 'chess960' | 'dfrc') =>
      drawOpening({ ...settings, variant, randomPlies: 3 }, new Random(1, 0, 0));
    expect([opening('standard').moves, opening('chess960').fen, opening('dfrc').fen]).toMatchInlineSnapshot(`
      [
        [
          "e2e3",
          "f7f5",
          "f1b5",
        ],
        "rqnbkrbn/pppppppp/8/8/8/8/PPPPPPPP/RQNBKRBN w FAfa - 0 1",
        "rqnbbknr/pppppppp/8/8/8/8/PPPPPPPP/RQNBKRBN w FAha - 0 1",
      ]
    `);
  });

  test('lopsided ones are dropped, until it is plain that all are', async () => {
    const firstGame = (score: (request: SearchRequest) => number) => {
      const player = async () => playerOf((request) => ({ move: firstMove(request), score: cp(score(request)) }));
      return collect(selfPlay({ player, settings, threads: 1, first: 0, end: 1 }));
    };
    let searches = 0;
    expect(await firstGame(() => (searches++ < 3 ? -901 : 900))).toMatchObject([{ attempt: 3 }]);
    await expect(firstGame(() => 901)).rejects.toMatchObject({ code: 'NO_OPENING' });
  });
});

async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

test('a range of games is the same wherever it starts, and a game that always breaks the engine is left out', async () => {
  const sound = async () => playerOf((request) => ({ move: firstMove(request), score: cp(0) }));
  const games = await collect(selfPlay({ player: sound, settings, threads: 3, first: 0, end: 6 }));
  const brittle = async () =>
    playerOf((request) => {
      if (request.moves.join(' ') === games[4].opening)
        throw new IgnError('ENGINE_CRASHED', 'gone', { kind: 'failure' });
      return { move: firstMove(request), score: cp(0) };
    });
  const part = await collect(selfPlay({ player: brittle, settings, threads: 1, first: 3, end: 6 }));
  expect(part).toEqual([games[3], expect.objectContaining({ game: 4, end: 'failed', moves: '' }), games[5]]);
});

test('on a clock, time is charged and added, and a slow player loses', async () => {
  const clocks: number[] = [];
  const timeControl = { baseMs: 60_000, incrementMs: 30_000 };
  const fast = playerOf((request) => (clocks.push(request.limit.clock!.whiteMs), { move: firstMove(request) }));
  const slow = playerOf((request) => new Promise((resolve) => setTimeout(resolve, 150, { move: firstMove(request) })));
  const result = await playMatch(chessGame(), {
    ...{ games: 2, threads: 1, maxOpeningScore: 0 },
    contestants: [
      { name: 'fast', player: async () => fast, limit: { timeControl } },
      { name: 'slow', player: async () => slow, limit: { timeControl: { baseMs: 100, incrementMs: 0 } } },
    ],
  });
  expect(result).toMatchObject({ wins: 2, ends: { 'time forfeit': 2 } });
  expect(clocks[0]).toBe(60_000);
  expect(clocks[1]).toBeGreaterThan(80_000);
  expect(clocks[1]).toBeLessThan(90_000);
});

test('chessops reads a match’s PGN of double Chess960, and agrees on how each game ended', async () => {
  const random = new Random(4);
  const player = async () =>
    playerOf(({ fen, moves }) => {
      const board = parseFen(fen);
      for (const move of moves) board.play(parseUciMove(board, move));
      const legal = listMoves(board);
      const castling = legal.find((move) => moveKind(move) === CASTLING);
      return { move: makeUciMove(castling ?? legal[random.below(legal.length)], true), score: cp(0) };
    });
  let pgn = '';
  const side = { name: 'Dice', player, limit: { depth: 1 } };
  const onPgn = async (text: string) => void (pgn += text);
  const { ends } = await playMatch(chessGame(), {
    contestants: [side, side],
    games: 20,
    threads: 1,
    variant: 'dfrc',
    drawPlies: 0,
    onPgn,
  });

  const lastPositions = parsePgn(pgn).map(({ headers, moves }) => {
    const position = startingPosition(headers).unwrap();
    for (const { san } of moves.mainline()) position.play(parseSan(position, san)!);
    const winner = position.outcome()?.winner;
    expect(headers.get('Result')).toBe(winner ? (winner === 'white' ? '1-0' : '0-1') : '1/2-1/2');
    return position;
  });
  expect(lastPositions).toHaveLength(20);
  expect(pgn).toContain('O-O');
  expect(lastPositions.filter((position) => position.isCheckmate())).toHaveLength(ends.checkmate!);
  expect(lastPositions.filter((position) => position.isInsufficientMaterial())).toHaveLength(ends.material!);
});
