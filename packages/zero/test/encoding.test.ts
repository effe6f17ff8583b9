import { BLACK, listMoves, makeFen, makeUciMove, parseFen, parseUciMove } from '@ign-train/chess';
import { expect, test } from 'vitest';
import { encodeBoard, moveIndex, orientation, POLICY_MOVES } from '../src/index.js';
import { randomPositions } from './support.js';

const turnedOver = (move: string) => move.replace(/\d/g, (rank) => String(9 - Number(rank)));

test('there are 1,968 different moves', () => {
  expect([POLICY_MOVES.length, new Set(POLICY_MOVES).size]).toEqual([1968, 1968]);
});

test('every legal move of both colours comes back from its place in the policy', () => {
  const kinds = new Set<string>();
  const lost = [];
  for (const board of randomPositions(120)) {
    for (const move of listMoves(board)) {
      const name = POLICY_MOVES[moveIndex(move, orientation(board.side))];
      const text = makeUciMove(move, true);
      if (parseUciMove(board, board.side === BLACK ? turnedOver(name) : name) !== move)
        lost.push([makeFen(board), text]);
      kinds.add(`${board.side}${text === makeUciMove(move, false) ? text.slice(4) : 'castling'}`);
    }
  }
  expect(lost).toEqual([]);
  expect([...kinds].sort()).toEqual(
    [0, 1].flatMap((side) => ['', 'b', 'castling', 'n', 'q', 'r'].map((kind) => side + kind)),
  );
});

test('Black sees what White would see with the colours swapped', () => {
  const inputs = ['4k3/8/8/8/8/8/1Q5P/4K3 w - - 0 1', '4k3/1q5p/8/8/8/8/8/4K3 b - - 0 1'].map((fen) => {
    const [board, values] = [parseFen(fen), new Float32Array(768)];
    encodeBoard(board, orientation(board.side), values);
    return [...values.keys()].filter((input) => values[input]);
  });
  const expected = [15, 4 * 64 + 9, 5 * 64 + 4, 11 * 64 + 60];
  expect(inputs).toEqual([expected, expected]);
});
