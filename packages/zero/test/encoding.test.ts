import { listMoves, makeFen, makeUciMove, parseFen, parseUciMove, type Board } from '@ign-train/chess';
import { BLACK, squareName } from '@ign-train/chess/internal';
import { expect, test } from 'vitest';
import { POLICY_MOVES } from '../src/index.js';
import { encodeBoard, moveIndex, orientation } from '../src/internal.js';
import { FACTS, RELATIONS } from '../src/relations.js';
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

function relationsOf(board: Board, mirrored = false) {
  const inputs = new Float32Array(RELATIONS.size);
  RELATIONS.encode(board, orientation(board.side, mirrored), inputs, 0);
  return inputs;
}

test('each castling right and en passant has an input of its own, where the manual says', () => {
  const changed = (rights: string) => {
    const [plain, other] = ['- -', rights].map((one) => relationsOf(parseFen(`r3k2r/8/8/3pP3/8/8/8/R3K2R w ${one}`)));
    return [...other.keys()].filter((input) => other[input] !== plain[input]);
  };
  expect([FACTS, RELATIONS.size]).toEqual([2048, 2211]);
  expect(['Q -', 'K -', 'q -', 'k -', '- d6'].map(changed)).toEqual([[2048], [2055], [2125], [2132], [2205]]);
});

test('the attack planes and facts of a small position', () => {
  const inputs = relationsOf(parseFen('7k/8/4p3/3r4/8/2N5/8/K7 w - -'));
  const squares = (plane: number) =>
    [...Array(64).keys()]
      .filter((at) => inputs[64 * plane + at])
      .map(squareName)
      .join(' ');
  expect([12, 13, 23, 25, 28].map(squares)).toEqual(['d5 f5', '', 'd1 b5 d5', 'g6 f7', 'c4 e4 d5 f5']);
  // Black's rook is attacked by a minor piece and is defended, and its pawn has passed on its third rank.
  expect([inputs[2125 + 27 + 2 * (5 * 3 + 1) + 1], inputs[2125 + 19 + 1], inputs[2210]]).toEqual([1, 1, 0]);
});

test('those inputs are the same with the colours swapped, and mirrored as the board is', () => {
  const swapCase = (text: string) =>
    text.replace(/[a-z]/gi, (one) => (one < 'a' ? one.toLowerCase() : one.toUpperCase()));
  const same = (a: Float32Array, b: Float32Array) => a.every((value, i) => value === b[i]);
  let checks = 0;
  for (const board of randomPositions(4)) {
    const [pieces, side, castling, enPassant] = makeFen(board).split(' ');
    const ranks = pieces.split('/');
    const swapped = [swapCase(ranks.toReversed().join('/')), side === 'w' ? 'b' : 'w', swapCase(castling)];
    const inputs = relationsOf(board);
    expect(same(inputs, relationsOf(parseFen([...swapped, turnedOver(enPassant)].join(' ')))), pieces).toBe(true);
    expect(inputs[2210]).toBe(Number(board.inCheck()));
    checks += inputs[2210];
    if (castling !== '-' || enPassant !== '-') continue;
    const mirrored = parseFen(`${ranks.map((rank) => [...rank].reverse().join('')).join('/')} ${side} - -`);
    expect(same(inputs, relationsOf(mirrored, true)), pieces).toBe(true);
  }
  expect(checks).toBeGreaterThan(10);
});
