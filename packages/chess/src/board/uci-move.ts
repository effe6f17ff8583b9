import type { Board } from './board.js';
import { isLegal, isPseudoLegal } from './rules.js';
import {
  CASTLING,
  EN_PASSANT,
  KING,
  KNIGHT,
  NO_MOVE,
  NO_SQUARE,
  PAWN,
  PROMOTION,
  ROOK,
  castledKing,
  encodeMove,
  makePiece,
  moveFrom,
  moveKind,
  movePromotion,
  moveTo,
  parseSquare,
  squareName,
} from './types.js';

/** UCI text. Castling is `e1g1`, or king takes rook with `chess960` and wherever the king and rook start elsewhere. */
export function makeUciMove(move: number, chess960 = false): string {
  if (move === NO_MOVE) return '0000';
  const from = moveFrom(move);
  let to = moveTo(move);
  if (moveKind(move) === CASTLING && !chess960 && (from & 7) === 4 && (to & 7) % 7 === 0) to = castledKing(from, to);
  return squareName(from) + squareName(to) + (moveKind(move) === PROMOTION ? 'pnbrq'[movePromotion(move)] : '');
}

/** The legal move that UCI text names, or NO_MOVE. Reads castling in either notation. */
export function parseUciMove(board: Board, text: string): number {
  text = text.toLowerCase();
  const from = parseSquare(text);
  const to = parseSquare(text, 2);
  if (from === NO_SQUARE || to === NO_SQUARE || text.length > 5) return NO_MOVE;
  const { side, squares } = board;
  let move = encodeMove(from, to);
  if (text.length === 5) {
    const promotion = 'nbrq'.indexOf(text[4]);
    if (promotion < 0) return NO_MOVE;
    move = encodeMove(from, to, PROMOTION, KNIGHT + promotion);
  } else if (squares[from] === makePiece(side, PAWN) && to === board.enPassant) {
    move = encodeMove(from, to, EN_PASSANT);
  } else if (squares[from] === makePiece(side, KING)) {
    if (squares[to] === makePiece(side, ROOK)) {
      move = encodeMove(from, to, CASTLING);
    } else if (Math.abs(to - from) > 1 && to === castledKing(from, to)) {
      const rook = board.castlingRook(side, to > from);
      if (rook !== NO_SQUARE) move = encodeMove(from, rook, CASTLING);
    }
  }
  return isPseudoLegal(board, move) && isLegal(board, move) ? move : NO_MOVE;
}
