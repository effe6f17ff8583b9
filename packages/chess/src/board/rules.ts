// Questions about one move or one position.
import {
  ATTACKS,
  between,
  bishopAttacks,
  kingAttacks,
  knightAttacks,
  lineThrough,
  pawnAttacks,
  rookAttacks,
} from './attacks.js';
import { hasSquare, popCount, squareHi, squareLo } from './bits.js';
import { CASTLING_BITS, type Board } from './board.js';
import {
  ANY,
  BISHOP,
  BLACK,
  CASTLING,
  EN_PASSANT,
  KING,
  KNIGHT,
  NORMAL,
  NO_MOVE,
  NO_PIECE,
  PAWN,
  PROMOTION,
  QUEEN,
  ROOK,
  WHITE,
  castledKing,
  castledRook,
  makePiece,
  moveFrom,
  moveKind,
  moveTo,
} from './types.js';

const holds = (slot: number, square: number): boolean => (ATTACKS[slot + (square >> 5)] & (1 << square)) !== 0;

/** Whether the side to move, which has the right to castle with `rook`, may do so now. */
export function canCastle(board: Board, king: number, rook: number): boolean {
  const kingTo = castledKing(king, rook);
  const rookTo = castledRook(king, rook);
  const lo = board.occupiedLo ^ squareLo(king) ^ squareLo(rook);
  const hi = board.occupiedHi ^ squareHi(king) ^ squareHi(rook);
  const half = board.side;
  const path =
    ATTACKS[between(king, kingTo) + half] | ATTACKS[between(rook, rookTo) + half] | (1 << kingTo) | (1 << rookTo);
  if ((path & (half === 0 ? lo : hi)) !== 0) return false;
  for (let square = Math.min(king, kingTo); square <= Math.max(king, kingTo); square++) {
    if (board.isAttacked(square, half ^ 1, lo, hi)) return false;
  }
  return true;
}

/** Whether `pseudoLegalMoves` would list these 16 bits, which may come from a hash table or a damaged file. */
export function isPseudoLegal(board: Board, move: number): boolean {
  const { side, squares } = board;
  const from = moveFrom(move);
  const to = moveTo(move);
  const kind = moveKind(move);
  const type = squares[from] & 7;
  if (type === NO_PIECE || squares[from] >> 3 !== side || (kind !== PROMOTION && (move & 0x3000) !== 0)) return false;
  if (kind === CASTLING) {
    return type === KING && (from ^ to) < 8 && (board.castling & CASTLING_BITS[to]) !== 0 && canCastle(board, from, to);
  }
  if (hasSquare(board.lo[makePiece(side, ANY)], board.hi[makePiece(side, ANY)], to)) return false;
  if (type === PAWN) {
    const takes = holds(pawnAttacks(side, from), to);
    if (kind === EN_PASSANT) return takes && to === board.enPassant && board.isSafeEnPassant(from, to);
    if ((kind === PROMOTION) !== (to < 8 || to >= 56)) return false;
    if (squares[to] !== NO_PIECE) return takes;
    const step = side === WHITE ? 8 : -8;
    return (
      to === from + step || (to === from + 2 * step && from >> 3 === 1 + 5 * side && squares[from + step] === NO_PIECE)
    );
  }
  if (kind !== NORMAL) return false;
  if (type === KNIGHT || type === KING) return holds(type === KING ? kingAttacks(from) : knightAttacks(from), to);
  const { occupiedLo, occupiedHi } = board;
  return (
    (type !== ROOK && holds(bishopAttacks(from, occupiedLo, occupiedHi), to)) ||
    (type !== BISHOP && holds(rookAttacks(from, occupiedLo, occupiedHi), to))
  );
}

/** Whether a slider of `by` stands on the line through `king` and `square`. If not, leaving the square uncovers nothing. */
function mayUncover({ lo, hi }: Board, king: number, square: number, by: number): boolean {
  const line = lineThrough(king, square);
  const slider = makePiece(by, ((king ^ square) & 7) === 0 || (king ^ square) < 8 ? ROOK : BISHOP);
  const queen = makePiece(by, QUEEN);
  return ((ATTACKS[line] & (lo[slider] | lo[queen])) | (ATTACKS[line + 1] & (hi[slider] | hi[queen]))) !== 0;
}

/** The same as `board.inCheck()`, and mostly quicker, given the move that was just played. */
export function inCheckAfter(board: Board, played: number): boolean {
  const king = board.king(board.side);
  const to = moveTo(played);
  if (moveKind(played) !== NORMAL || mayUncover(board, king, moveFrom(played), board.side ^ 1)) return board.inCheck();
  const type = board.squares[to] & 7;
  if (type <= KNIGHT) return holds(type === PAWN ? pawnAttacks(board.side, king) : knightAttacks(king), to);
  return holds(lineThrough(king, to), to) && board.inCheck();
}

/** Whether a pseudo-legal move leaves the mover's king safe. Pass `inCheck` if it is known: that saves time. */
export function isLegal(board: Board, move: number, inCheck = board.inCheck()): boolean {
  if (moveKind(move) >= EN_PASSANT) return true;
  const from = moveFrom(move);
  const to = moveTo(move);
  const king = board.king(board.side);
  const lo = board.occupiedLo ^ squareLo(from);
  const hi = board.occupiedHi ^ squareHi(from);
  const them = board.side ^ 1;
  if (from === king) return !board.isAttacked(to, them, lo, hi);
  if (!inCheck) {
    return (
      !mayUncover(board, king, from, them) ||
      holds(lineThrough(king, from), to) ||
      !board.isAttacked(king, them, lo, hi)
    );
  }
  const attackersLo = board.attackers(king, them, 0, lo | squareLo(to), hi | squareHi(to));
  const attackersHi = board.attackers(king, them, 1, lo | squareLo(to), hi | squareHi(to));
  return ((attackersLo & ~squareLo(to)) | (attackersHi & ~squareHi(to))) === 0;
}

export function isCapture(board: Board, move: number): boolean {
  const kind = moveKind(move);
  return kind === EN_PASSANT || (kind !== CASTLING && move !== NO_MOVE && board.squares[moveTo(move)] !== NO_PIECE);
}

/** Whether a move captures or promotes. */
export const isTactical = (board: Board, move: number): boolean =>
  moveKind(move) === PROMOTION || isCapture(board, move);

export function givesCheck(board: Board, move: number): boolean {
  board.make(move);
  const check = board.inCheck();
  board.unmake();
  return check;
}

export const pieceCount = (board: Board): number => popCount(board.occupiedLo) + popCount(board.occupiedHi);

const DARK_SQUARES = 0xaa55aa55 | 0;

/** Whether nobody can mate: bare kings, one minor piece, or only bishops on squares of one colour. */
export function isInsufficientMaterial(board: Board): boolean {
  const { lo, hi } = board;
  const both = (type: number): number => lo[type] | hi[type] | lo[8 | type] | hi[8 | type];
  if ((both(PAWN) | both(ROOK) | both(QUEEN)) !== 0) return false;
  if (both(KNIGHT) !== 0) return pieceCount(board) === 3;
  return (both(BISHOP) & DARK_SQUARES) === 0 || (both(BISHOP) & ~DARK_SQUARES) === 0;
}

/** Whether a castling right needs the rules of Chess960: its king or rook is not on the usual square. */
export function hasChess960Castling(board: Board): boolean {
  const { castling } = board;
  return (
    (castling & 0x7e7e) !== 0 ||
    ((castling & 0xff) !== 0 && board.king(WHITE) !== 4) ||
    (castling > 0xff && board.king(BLACK) !== 60)
  );
}
