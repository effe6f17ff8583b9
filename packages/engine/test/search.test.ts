import {
  HandcraftedEvaluator,
  Searcher,
  START_FEN,
  listMoves,
  makeFen,
  makeUciMove,
  parseFen,
  parseUciMove,
  type Board,
} from '@ign-train/chess';
import { type Limit, hasLegalMove } from '@ign-train/chess/internal';
import { describe, expect, test } from 'vitest';
import { exchangeGains } from '../../chess/src/search/exchange.js';
import { KIWIPETE, randomPositions } from './positions.js';

const evaluator = new HandcraftedEvaluator();
const analyse = (fen: string, limit: Limit) => new Searcher(evaluator, 1).analyse(parseFen(fen), limit);

function play(board: Board, moves: string): Board {
  for (const text of moves.split(' ')) board.make(parseUciMove(board, text));
  return board;
}

describe('the handcrafted evaluation', () => {
  test('is the same with the colours swapped', () => {
    const swapCase = (text: string) => text.replace(/[a-z]/gi, (c) => (c < 'a' ? c.toLowerCase() : c.toUpperCase()));
    for (const board of randomPositions(1, 2000)) {
      const [pieces, side] = makeFen(board).split(' ');
      const flipped = parseFen(`${swapCase(pieces).split('/').reverse().join('/')} ${side === 'w' ? 'b' : 'w'}`);
      expect(evaluator.evaluate(flipped), makeFen(board)).toBe(evaluator.evaluate(board));
    }
  });

  test('counts in centipawns for the side to move', () => {
    const queenUp = 'rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';
    expect(evaluator.evaluate(parseFen(`${queenUp} w`)) / 1000).toBeCloseTo(1, 1);
    expect(evaluator.evaluate(parseFen(`${queenUp} b`)) / 1000).toBeCloseTo(-1, 1);
  });
});

test.for([
  ['4k3/8/8/3p4/4P3/8/8/4K3 w', 'e4d5', 100],
  ['4k3/8/2p5/3p4/8/8/8/3RK3 w', 'd1d5', -400],
  ['3rk3/8/8/3p4/8/8/3R4/3RK3 w', 'd2d5', 100],
  ['3qk3/3r4/8/3p4/8/8/3R4/3RK3 w', 'd2d5', -400],
  ['4k3/3p4/8/8/8/8/3R4/3RK3 w', 'd2d7', 100],
  ['4k3/3p4/8/8/8/8/8/3RK3 w', 'd1d7', -400],
  ['4k3/8/2p5/8/8/2N5/8/4K3 w', 'c3d5', -320],
] as const)('the exchange in %s after %s is worth %i', ([fen, text, value]) => {
  const board = parseFen(fen);
  const move = parseUciMove(board, text);
  expect([exchangeGains(board, move, value), exchangeGains(board, move, value + 1)]).toEqual([true, false]);
});

describe('the search', () => {
  test.for([
    ['6k1/5ppp/8/8/8/8/8/R3K3 w', 'a1a8', 1],
    ['r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq', 'd5f6', 2],
    ['r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq', 'f8c5', 3],
    ['7k/R7/1R6/8/8/8/8/K7 b', 'h8g8', -1],
  ] as const)('finds the mate in %s', ([fen, move, value]) => {
    const { line, score } = analyse(fen, { depth: 12 });
    expect([makeUciMove(line[0]), score]).toEqual([move, { unit: 'mate', value }]);
  });

  test('gives no move when the game is over', () => {
    expect(analyse('R5k1/5ppp/8/8/8/8/8/4K3 b', { depth: 3 })).toMatchObject({
      line: [],
      score: { unit: 'mate', value: 0 },
    });
    expect(analyse('7k/5Q2/8/8/8/8/8/4K3 b', { depth: 3 })).toMatchObject({
      line: [],
      score: { unit: 'cp', value: 0 },
    });
  });

  test('knows the fifty-move rule, and that mate overrides it', () => {
    expect(analyse('8/8/8/4k3/8/8/8/R3K3 w - - 99 80', { depth: 4 }).score.value).toBe(0);
    expect(analyse('6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80', { depth: 4 }).score).toEqual({ unit: 'mate', value: 1 });
  });

  test('saves a lost game by repeating a position from before the search', () => {
    const board = play(parseFen('rn2k3/q7/8/8/8/8/8/4K1N1 b'), 'b8c6 g1f3 c6b8 f3g1 b8c6 g1f3 c6b8');
    const { line, score } = new Searcher(evaluator, 1).analyse(board, { depth: 5 });
    expect([makeUciMove(line[0]), score.value]).toEqual(['f3g1', 0]);
  });

  test('mates with a rook, whatever the evaluation', () => {
    const searcher = new Searcher({ evaluate: () => 0 }, 1);
    const board = parseFen('8/8/8/4k3/8/8/8/R3K3 w');
    while (hasLegalMove(board) && board.halfmove < 100) board.make(searcher.analyse(board, { nodes: 5000 }).line[0]);
    expect([hasLegalMove(board), board.inCheck()]).toEqual([false, true]);
  });

  test('gives legal lines and keeps to a node limit, in standard chess and Chess960', () => {
    const searcher = new Searcher(evaluator, 1);
    for (const position of randomPositions(2, 300)) {
      const depthOne = new Searcher(evaluator, 1).analyse(position, { nodes: 1 });
      expect(depthOne.line.length > 0).toBe(hasLegalMove(position));
      const { line, nodes, depth } = searcher.analyse(position, { nodes: 2000 });
      if (depth > 1) expect(nodes).toBeLessThanOrEqual(2000);
      const board = position.clone();
      for (const move of line) {
        expect(listMoves(board)).toContain(move);
        board.make(move);
      }
    }
  });

  test.for([{ depth: 7 }, { nodes: 20_000 }])('repeats itself after a new game, at %o', (limit) => {
    const searcher = new Searcher(evaluator, 1);
    searcher.analyse(parseFen(START_FEN), limit);
    searcher.analyse(parseFen(KIWIPETE), { depth: 5 });
    searcher.newGame();
    const again = searcher.analyse(parseFen(KIWIPETE), limit);
    expect(again).toEqual({ ...analyse(KIWIPETE, limit), timeMs: again.timeMs });
  });
});

test.each(['w', 'b'])('a board crowded with queens does not outlast a limit or a stop (%s)', (side) => {
  const board = parseFen(`1k6/2q1B1Q1/1r1Rqq1B/2QNqNr1/1q1QqQ1q/2qnQnQ1/1b1R1Q1Q/2b1q1QK ${side} - - 0 1`);
  for (const [limit, shouldStop] of [[{ nodes: 1000 }], [{ moveTimeMs: 0 }], [{}, () => true]]) {
    const { line, nodes } = new Searcher(evaluator, 1).analyse(board, limit, { shouldStop });
    expect(nodes).toBeLessThanOrEqual(limit.nodes ? 100_000 : 10_000);
    expect(listMoves(board)).toContain(line[0]);
  }
});
