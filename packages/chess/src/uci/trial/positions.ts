// The positions on which an engine is asked about its net. They depend on nothing, so every check asks the same.
import { Random } from '@ign-train/core/internal';
import type { Board } from '../../board/board.js';
import { makeFen, parseFen } from '../../board/fen.js';
import { listMoves } from '../../board/generate.js';
import { isTactical } from '../../board/rules.js';

const CHECKED_POSITIONS = 100;
const ARMY = [...'PPPPPPPNNBBRRQ', 'P'];

/** Nothing where the pieces fall so that a king is attacked, as engines do not evaluate a check. */
function scatter(random: Random, kings: number[], pieces: number, state: string): string | undefined {
  const squares = Array<string>(64).fill('1');
  squares[kings[0]] = 'K';
  squares[kings[1]] = 'k';
  // With a pawn among them, no position is a dead draw, which engines do not ask their net about.
  const army = ['P', ...random.shuffle(ARMY.slice(1))];
  for (let placed = 0; placed < pieces - 2;) {
    const piece = army[placed >> 1];
    const square = piece === 'P' ? 8 + random.below(48) : random.below(64);
    if (squares[square] === '1') squares[square] = placed++ % 2 ? piece.toLowerCase() : piece;
  }
  const ranks = squares.join('').match(/.{8}/g)!.reverse();
  const placement = ranks.join('/').replace(/1+/g, (empty) => String(empty.length));
  try {
    const board = parseFen(`${placement} ${state}`);
    return board.inCheck() ? undefined : makeFen(board);
  } catch {
    return undefined;
  }
}

/** Each king on every square, every number of pieces from 3 to 32, both sides to move, and several clocks. */
export function checkedPositions(): string[] {
  const random = new Random(0);
  return Array.from({ length: CHECKED_POSITIONS }, (_, number) => {
    const king = (27 * number) % 64;
    // Three or four ranks from the first, on a file that changes with each round of the squares.
    const other = ((king + 32) % 64) ^ [5, 2][number >> 6];
    const state = `${'wb'[random.below(2)]} - - ${number % 3 ? 0 : random.below(60)} 40`;
    for (;;) {
      const fen = scatter(random, [king, other], 32 - (number % 30), state);
      if (fen) return fen;
    }
  });
}

export const isQuiet = (board: Board): boolean =>
  !board.inCheck() && !listMoves(board).some((move) => isTactical(board, move));

const turned = (board: Board): string => makeFen(board).replace(/ [wb] .*/, ` ${'bw'[board.side]} - - 0 1`);

/** The ends of random walks through quiet positions, with equal clocks. All have the material of the start. */
export function quietPositions(start: string, count: number): string[] {
  const random = new Random(1);
  return Array.from({ length: count }, () => {
    const board = parseFen(`${start} w - - 0 1`);
    for (let steps = 4 + random.below(40); steps > 0; steps--) {
      const moves = listMoves(board).sort((a, b) => a - b);
      board.make(moves[random.below(moves.length)]);
      if (!isQuiet(board) || !isQuiet(parseFen(turned(board)))) board.unmake();
    }
    return makeFen(board).replace(/ \S+ \d+ \d+$/, ' - 0 20');
  });
}
