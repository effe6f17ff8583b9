import { Chess } from 'chessops/chess';
import * as theirFen from 'chessops/fen';
import * as theirSan from 'chessops/san';
import { describe, expect, test } from 'vitest';
import { START_FEN, listMoves, makeFen, makeSan, makeUciMove, parseFen, parseSan, parseUciMove } from '../src/index.js';
import {
  MAX_MOVES,
  NO_MOVE,
  chess960Fen,
  givesCheck,
  isInsufficientMaterial,
  isLegal,
  isTactical,
  perft,
  isPseudoLegal,
  pseudoLegalMoves,
  tacticalMoves,
} from '../src/internal.js';

const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';

// Published counts, from the Chess Programming Wiki.
test.each([
  [START_FEN, 4, 197281],
  [KIWIPETE, 4, 4085603],
  ['8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1', 5, 674624],
  ['r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1', 4, 422333],
  ['rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8', 3, 62379],
  ['bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9', 4, 326672],
  ['2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9', 4, 667366],
  ['b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9', 4, 273318],
])('perft of %s at depth %i', (fen, depth, nodes) => {
  expect(perft(parseFen(fen), depth)).toBe(nodes);
});

const sorted = (moves: Iterable<number>) => [...moves].sort((a, b) => a - b);

test('random games of double Chess960 agree with chessops at every move', () => {
  let seed = 1;
  const below = (n: number) => (seed = (seed * 48271) % 2147483647) % n;
  const list = new Uint16Array(MAX_MOVES);
  for (let game = 0; game < 40; game++) {
    const start = game % 4 === 0 ? KIWIPETE : chess960Fen(below(960), below(960));
    const board = parseFen(start);
    const oracle = Chess.fromSetup(theirFen.parseFen(start).unwrap()).unwrap();
    const fens = [];
    for (let moves; (moves = listMoves(board)).length > 0 && fens.length < 150;) {
      const fen = makeFen(board);
      expect(fen).toBe(theirFen.makeFen(oracle.toSetup()));
      const fresh = parseFen(makeFen(board, { shredder: true }));
      expect([board.keyLo, board.keyHi]).toEqual([fresh.keyLo, fresh.keyHi]);
      expect(isInsufficientMaterial(board)).toBe(oracle.isInsufficientMaterial());

      const theirs = [...oracle.allDests()].flatMap(([from, targets]) => [...targets].map((to) => from * 64 + to));
      expect(sorted(new Set(moves.map((move) => move & 0xfff)))).toEqual(sorted(theirs));
      const pseudo = list.slice(0, pseudoLegalMoves(board, list));
      expect(sorted(pseudo.filter((move) => isLegal(board, move)))).toEqual(sorted(moves));
      expect(sorted(list.subarray(0, tacticalMoves(board, list)))).toEqual(
        sorted(moves.filter((move) => isTactical(board, move))),
      );
      if (below(60) === 0) {
        const everyMove = Array.from({ length: 65536 }, (_, move) => move);
        expect(everyMove.filter((move) => isPseudoLegal(board, move))).toEqual(sorted(pseudo));
      }

      const move = moves[below(moves.length)];
      const san = makeSan(board, move);
      expect(theirSan.makeSanAndPlay(oracle, theirSan.parseSan(oracle, san)!)).toBe(san);
      expect(givesCheck(board, move)).toBe(oracle.isCheck());
      expect([
        parseSan(board, san),
        parseUciMove(board, makeUciMove(move)),
        parseUciMove(board, makeUciMove(move, true)),
      ]).toEqual([move, move, move]);
      fens.push(fen);
      board.make(move);
    }
    while (fens.length > 0) {
      board.unmake();
      expect(makeFen(board)).toBe(fens.pop());
    }
  }
});

describe('FEN', () => {
  test.each([
    ['8/8/8/2k5/3Pp3/8/8/4K3 b - d3 0 1', 'd3'],
    ['8/8/8/8/k2Pp2Q/8/8/4K3 b - d3 0 1', '-'],
    ['4k3/8/8/8/3Pp3/8/8/K3R3 b - d3 0 1', '-'],
    ['4k3/8/8/8/2pPp3/8/8/K3R3 b - d3 0 1', 'd3'],
    ['8/8/8/8/3Pp3/8/R6k/K7 b - d3 0 1', '-'],
    ['4k3/8/8/8/3P4/8/8/K7 b - d3 0 1', '-'],
  ])('keeps an en passant square only for a legal capture: %s', (fen, square) => {
    expect(makeFen(parseFen(fen)).split(' ')[3]).toBe(square);
  });

  test.each([
    ['', 'fields'],
    ['8/8/8/8/8/8/8/K7 w', 'Black has no king'],
    ['k7/8/8/8/8/8/K7 w', '8 ranks'],
    ['k7/8/8/8/8/8/8/K7/8 w', '8 ranks'],
    ['k8/8/8/8/8/8/8/K7 w', 'rank 8 has 9 squares'],
    ['kx6/8/8/8/8/8/8/K7 w', '"x" is not a piece'],
    ['k6P/8/8/8/8/8/8/K7 w', 'pawn on the first or last rank'],
    ['k6R/8/8/8/8/8/8/K7 w', 'Black is in check but not to move'],
    ['k7/8/8/8/8/8/8/K7 w K', 'no rook'],
    ['k7/8/8/8/8/8/K7/7R w K', 'left the back rank'],
    ['k7/8/8/8/8/8/8/K7 w - e6', 'en passant'],
    ['k7/8/8/8/8/8/8/K7 w - - -1 1', 'move counter'],
  ])('refuses "%s"', (fen, cause) => {
    expect(() => parseFen(fen)).toThrow(cause);
  });

  test('numbers the Chess960 starts', () => {
    expect(chess960Fen(518)).toBe(START_FEN);
    expect(chess960Fen(0)).toMatch(/^bbqnnrkr/);
    expect(new Set(Array.from({ length: 960 }, (_, index) => chess960Fen(index))).size).toBe(960);
  });
});

test('counts repetitions, but not across a null move', () => {
  const board = parseFen(START_FEN);
  for (const san of 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8'.split(' ')) board.make(parseSan(board, san));
  expect(board.clone().repetitions()).toBe(2);
  board.make(NO_MOVE);
  board.make(NO_MOVE);
  expect(board.repetitions()).toBe(0);
  board.unmake();
  board.unmake();
  expect(board.repetitions()).toBe(2);
});

test('an ambiguous or illegal move is no move', () => {
  const board = parseFen('4k3/8/8/8/8/8/4K3/R6R w - - 0 1');
  expect(['Rd1', 'O-O', 'e4', ''].map((san) => parseSan(board, san))).toEqual([0, 0, 0, 0]);
  expect(['a1b2', 'a1a8q', 'e8e7', 'a1'].map((uci) => parseUciMove(board, uci))).toEqual([0, 0, 0, 0]);
});
