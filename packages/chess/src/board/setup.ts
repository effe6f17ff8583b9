// The checks that every reader of positions applies, so that code past them can trust a Board.
import { popCount } from './bits.js';
import type { Board } from './board.js';
import { ANY, KING, NO_PIECE, NO_SQUARE, PAWN, ROOK, makePiece, squareName } from './types.js';

const COLOURS = ['White', 'Black'];

const count = (board: Board, piece: number): number => popCount(board.lo[piece]) + popCount(board.hi[piece]);

function colourProblem(board: Board, colour: number, castling: number): string | undefined {
  const kings = count(board, makePiece(colour, KING));
  if (kings !== 1) return `has ${kings === 0 ? 'no king' : `${kings} kings`}`;
  if (count(board, makePiece(colour, ANY)) > 16) return 'has more than 16 pieces';
  const pawn = makePiece(colour, PAWN);
  if (count(board, pawn) > 8) return 'has more than 8 pawns';
  if (((board.lo[pawn] & 0xff) | (board.hi[pawn] >>> 24)) !== 0) return 'has a pawn on the first or last rank';

  const files = (castling >> (colour << 3)) & 0xff;
  if (files === 0) return undefined;
  const king = board.king(colour);
  if (king >> 3 !== 7 * colour) return 'may castle, but its king has left the back rank';
  const rooks = colour === 0 ? board.lo[ROOK] : board.hi[8 | ROOK] >>> 24;
  if ((files & ~rooks) !== 0) return 'may castle with a rook that is not there';
  const queenside = files & ((1 << (king & 7)) - 1);
  return popCount(queenside) > 1 || popCount(files ^ queenside) > 1 ? 'has two castling rights on one side' : undefined;
}

/** Ends the set-up of a board whose pieces are placed. Returns why the position is illegal, if it is. */
export function finishSetup(board: Board, side: number, castling: number, enPassant: number): string | undefined {
  for (let colour = 0; colour < 2; colour++) {
    const problem = colourProblem(board, colour, castling);
    if (problem) return `${COLOURS[colour]} ${problem}`;
  }
  if (board.isAttacked(board.king(side ^ 1), side)) return `${COLOURS[side ^ 1]} is in check but not to move`;
  if (enPassant !== NO_SQUARE) {
    const { squares } = board;
    const pushed = enPassant >> 3 === 5 - 3 * side && squares[enPassant ^ 8] === makePiece(side ^ 1, PAWN);
    if (!pushed || squares[enPassant] !== NO_PIECE || squares[enPassant ^ 24] !== NO_PIECE) {
      return `no pawn has just passed the en passant square ${squareName(enPassant)}`;
    }
  }
  board.setState(side, castling, enPassant);
  return undefined;
}
