import { readFileSync } from 'node:fs';
import { Random } from '@ign-train/core/internal';
import { Board, Searcher, squareName } from '@ign-train/reversi';
import { exactScore, perft, solve } from '@ign-train/reversi/internal';
import { sharedFile } from 'test-support';
import { expect, test } from 'vitest';
import { randomGame, syntheticNet } from './support.js';

test('perft gives the published counts, which include passes and finished games from depth 9', () => {
  const counts = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284];
  expect(counts.map((_, depth) => perft(Board.start, depth + 1))).toEqual(counts);
});

test('moves and flips agree with a walk over the squares, on arbitrary boards', () => {
  const random = new Random(1);
  for (let trial = 0; trial < 1500; trial++) {
    const letters = ['XO-', 'XOOOOO-', 'XOO---'][trial % 3];
    const squares = Array.from({ length: 64 }, () => letters[random.below(letters.length)]);
    const board = Board.parse(`${squares.join('')} X`);
    const walked = squares.map((letter, square) => {
      const turned: number[] = [];
      for (let direction = 0; direction < 9 && letter === '-'; direction++) {
        const run = [];
        for (let file = square & 7, rank = square >> 3; ;) {
          file += (direction % 3) - 1;
          rank += Math.floor(direction / 3) - 1;
          const found = (file | rank) >>> 3 ? '-' : squares[8 * rank + file];
          if (found === 'X') turned.push(...run);
          if (found !== 'O') break;
          run.push(8 * rank + file);
        }
      }
      const after = squares.map((old, at) => (at === square || turned.includes(at) ? 'X' : old));
      return turned.length ? `${after.join('')} O` : undefined;
    });
    expect(squares.map((_, square) => board.play(square)?.toString())).toEqual(walked);
    expect(board.moves()).toEqual([...walked.keys()].filter((square) => walked[square]));
  }
});

test('a bad position says what is wrong with it', () => {
  const start = Board.start.toString();
  expect(Board.parse(start.toLowerCase().replaceAll('-', '.')).toString()).toBe(start);
  expect(() => Board.parse(start.slice(1))).toThrow('found 64 characters');
  expect(() => Board.parse(`-?${start.slice(2)}`)).toThrow('b1 holds "?"');
  expect(() => Board.parse(`${start.slice(0, 65)}Y`)).toThrow('the side to move is "Y"');
  expect(() => Board.parse(`${'-'.repeat(64)} X`)).toThrow('fewer than four discs');
});

function minimax(board: Board, depth: number, leaf: (board: Board) => number): number {
  if (depth === 0) return leaf(board);
  if (!board.nextTurn()) return board.finalScore();
  if (!board.canMove()) return 0 - minimax(board.pass(), depth, leaf);
  return Math.max(...board.moves().map((move) => 0 - minimax(board.play(move)!, depth - 1, leaf)));
}

test('the solver equals plain minimax, from any guess', () => {
  const exact = (board: Board): number => minimax(board, 60, () => NaN);
  for (let seed = 0; seed < 60; seed++) {
    const { boards, end } = randomGame(seed);
    const late = boards.at(-1 - (seed % 9))!;
    for (const board of [late, late.pass(), end]) expect(exactScore(board, 3 * seed - 90)).toBe(exact(board));
    const { move, score } = solve(late);
    expect(0 - exact(late.play(move!)!)).toBe(score);
  }
});

test('the solver finds the score and a best move of the FForum problems with up to 18 empty squares', (context) => {
  const files = ['1-19', '20-39'].map((range) => sharedFile(context, `data/ffo/fforum-${range}.obf`));
  const lines = files.flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'));
  const problems = lines.filter((line) => Board.parse(line).empties <= 18);
  expect(problems).toHaveLength(23);
  for (const line of problems) {
    const { move, score } = solve(Board.parse(line));
    expect(score).toBe(Number(/:([+-]\d+)/.exec(line)![1]));
    expect(line).toContain(`${squareName(move!).toUpperCase()}:${score < 0 ? '' : '+'}${score};`);
  }
});

test('the search equals plain minimax over the file’s values', () => {
  const net = syntheticNet(7, 8);
  const searcher = new Searcher(net);
  const leaf = (board: Board): number => Math.max(-63, Math.min(63, net.raw(board) / 128));
  for (let seed = 0; seed < 12; seed++) {
    const depth = seed < 9 ? 1 + (seed % 3) : seed - 5;
    const board = randomGame(seed).boards[seed < 9 ? 5 * seed + 4 : 52];
    const { move, score } = searcher.search(board, { depth, solve: 0 });
    expect(score).toBe(minimax(board, depth, leaf));
    expect(0 - minimax(board.play(move!)!, depth - 1, leaf)).toBe(score);
  }
});

test('a search on the clock gives a legal move, and one without a move gives none', () => {
  const searcher = new Searcher();
  const { boards, end } = randomGame(3);
  expect(boards[20].moves()).toContain(searcher.search(boards[20], { moveTime: 2, solve: 0 }).move);
  expect(searcher.search(end, { depth: 2, solve: -1 })).toEqual({ move: undefined, score: end.finalScore() });
});
