import { listMoves, makeUciMove, parseFen, START_FEN, type Board } from '@ign-train/chess';
import { hasLegalMove } from '@ign-train/chess/internal';
import { describe, expect, test } from 'vitest';
import { TreeSearcher, type Predictor } from '../src/internal.js';
import { openNetwork, untrainedBytes } from './support.js';

const isMated = (board: Board) => board.inCheck() && !hasLegalMove(board);

/** By brute force: whether the move just made mates, or forces a mate within this many more moves. */
function forcesMate(board: Board, more: number): boolean {
  const after = (move: number, holds: () => boolean) => {
    board.make(move);
    const result = holds();
    board.unmake();
    return result;
  };
  if (more === 0 || !hasLegalMove(board)) return isMated(board);
  return listMoves(board).every((reply) =>
    after(reply, () => listMoves(board).some((move) => after(move, () => forcesMate(board, more - 1)))),
  );
}

describe.each([1, 2, 3])('with the untrained net of seed %i', async (seed) => {
  const net = await openNetwork(await untrainedBytes(seed));
  const search = (board: Board, simulations: number) => new TreeSearcher(net).search(board, { simulations });

  test.each([
    [1, '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1'],
    [1, 'rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2'],
    [1, '6br/5Ppk/6pp/8/8/8/8/K7 w - - 0 1'],
    [2, 'kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1'],
    [2, 'r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10'],
    [2, '6k1/pp4p1/2p5/2bp4/8/P5Pb/1P3rrP/2BRRN1K b - - 0 1'],
    [2, '7k/8/8/8/8/8/R7/1R2K3 w - - 0 1'],
  ])('it finds the mate in %i in %s', async (moves, fen) => {
    const board = parseFen(fen);
    const { line, score } = await search(board, 800);
    expect(score).toEqual({ unit: 'mate', value: moves });
    board.make(line[0]);
    expect(forcesMate(board, moves - 1)).toBe(true);
  });

  test.each(['7k/8/8/6Q1/8/8/8/K7 w - - 0 1', 'k7/8/8/8/6q1/8/8/7K b - - 0 1', 'k7/2P5/8/1K6/8/8/8/8 w - - 0 1'])(
    'it does not stalemate in %s',
    async (fen) => {
      const board = parseFen(fen);
      const stalemates = listMoves(board).filter((move) => {
        const after = board.clone();
        after.make(move);
        return !after.inCheck() && !hasLegalMove(after);
      });
      expect(stalemates).not.toEqual([]);
      for (const simulations of [40, 800]) expect(stalemates).not.toContain((await search(board, simulations)).line[0]);
    },
  );
});

const flat = (value: (board: Board) => number = () => 0): Predictor => ({
  predict: async (board) => ({ policy: new Float32Array(1968), value: value(board) }),
});
const total = (visits: [number, number][]) => visits.reduce((sum, [, count]) => sum + count, 0);

test('a game that is over has no move', async () => {
  const search = (fen: string) => new TreeSearcher(flat()).search(parseFen(fen), { simulations: 10 });
  expect(await search('R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1')).toMatchObject({
    line: [],
    score: { unit: 'mate', value: 0 },
  });
  expect(await search('7k/8/6Q1/8/8/8/8/K7 b - - 0 1')).toMatchObject({ line: [], score: { unit: 'cp', value: 0 } });
});

test('the tree of the move that was played is kept, until a new game', async () => {
  const [searcher, board] = [new TreeSearcher(flat()), parseFen(START_FEN)];
  const { line, visits } = await searcher.search(board, { simulations: 2000 });
  expect(total(visits)).toBe(1999);
  board.make(line[0]);
  expect(total((await searcher.search(board, { simulations: 100 })).visits)).toBe(visits[0][1] - 1 + 100);
  searcher.newGame();
  expect(total((await searcher.search(board, { simulations: 100 })).visits)).toBe(99);
});

test('noise and temperature each vary the games of self-play, and the names of a game decide it', async () => {
  async function firstMoves(settings: object) {
    const searcher = new TreeSearcher(flat(), settings);
    const moves = [];
    for (let game = 0; game < 20; game++) {
      searcher.newGame([1, game]);
      moves.push(makeUciMove((await searcher.search(parseFen(START_FEN), { simulations: 50 })).line[0]));
    }
    return moves;
  }
  expect(new Set(await firstMoves({ Noise: 0, Temperature: 0 })).size).toBe(1);
  expect(new Set(await firstMoves({ Noise: 0 })).size).toBeGreaterThan(6);
  expect(new Set(await firstMoves({ Temperature: 0 })).size).toBeGreaterThan(6);
  expect(await firstMoves({})).toEqual(await firstMoves({}));
});

test('most lost games of self-play are resigned, and no other game is', async () => {
  const searcher = new TreeSearcher(flat((board) => (board.side === 0 ? -0.99 : 0.99)));
  const resigns = async (names?: number[]) => {
    searcher.newGame(names);
    return (await searcher.search(parseFen(START_FEN), { simulations: 30 })).resigns;
  };
  let resigned = 0;
  for (let game = 0; game < 100; game++) resigned += Number(await resigns([1, game]));
  expect(resigned).toBeGreaterThan(65);
  expect(resigned).toBeLessThan(95);
  expect(await resigns()).toBe(false);
});

test('the lines of a search begin with its choice, hold all its visits, and do not change it', async () => {
  const drawish: Predictor = {
    predict: async () => ({ policy: new Float32Array(1968), value: 0, wdl: Float32Array.of(0.2, 0.6, 0.2) }),
  };
  const search = (lines?: number) => new TreeSearcher(drawish).search(parseFen(START_FEN), { simulations: 90, lines });
  const { lines, ...analysis } = await search(Infinity);
  expect(analysis).toEqual(await search());
  expect(lines![0]).toMatchObject({ line: analysis.line, score: analysis.score });
  expect(lines!.map(({ line, visits }) => [line[0], visits])).toEqual(analysis.visits);
  expect(lines![0].wdl).toEqual([0.2, 0.6, 0.2].map((chance) => expect.closeTo(chance, 1)));
  expect((await search(3)).lines).toEqual(lines!.slice(0, 3));
});

test('a move that allows a mate is listed last, with its own score', async () => {
  const board = parseFen('rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2');
  const last = (await new TreeSearcher(flat()).search(board, { simulations: 100, lines: 99 })).lines!.at(-1)!;
  expect(last.line.map((move) => makeUciMove(move))).toEqual(['g2g4', 'd8h4']);
  expect([last.score, last.wdl]).toEqual([{ unit: 'mate', value: -1 }, undefined]);
});
