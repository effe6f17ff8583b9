import { dropLowest, lowestBit } from './bits.js';
import type { Board } from './board.js';
import { hasLegalMove, listMoves } from './generate.js';
import { canCastle, isCapture, isLegal, isPseudoLegal } from './rules.js';
import {
  CASTLING,
  EN_PASSANT,
  KNIGHT,
  NORMAL,
  NO_MOVE,
  NO_SQUARE,
  PAWN,
  PIECE_LETTERS,
  PROMOTION,
  encodeMove,
  makePiece,
  moveFrom,
  moveKind,
  movePromotion,
  moveTo,
  parseSquare,
  pieceType,
  squareName,
} from './types.js';

function origin(board: Board, move: number): string {
  const from = moveFrom(move);
  const name = squareName(from);
  const piece = board.squares[from];
  if (pieceType(piece) === PAWN) return isCapture(board, move) ? name[0] : '';
  const rivals = listMoves(board)
    .filter((other) => other !== move && moveTo(other) === moveTo(move) && board.squares[moveFrom(other)] === piece)
    .map(moveFrom);
  const letter = PIECE_LETTERS[pieceType(piece)];
  if (rivals.length === 0) return letter;
  if (rivals.every((rival) => (rival & 7) !== (from & 7))) return letter + name[0];
  return letter + (rivals.every((rival) => rival >> 3 !== from >> 3) ? name[1] : name);
}

/** A legal move in standard algebraic notation. */
export function makeSan(board: Board, move: number): string {
  let text = moveTo(move) > moveFrom(move) ? 'O-O' : 'O-O-O';
  if (moveKind(move) !== CASTLING) {
    text = origin(board, move) + (isCapture(board, move) ? 'x' : '') + squareName(moveTo(move));
    if (moveKind(move) === PROMOTION) text += `=${PIECE_LETTERS[movePromotion(move)]}`;
  }
  board.make(move);
  if (board.inCheck()) text += hasLegalMove(board) ? '+' : '#';
  board.unmake();
  return text;
}

const SAN = /^(?:([PNBRQK])?([a-h])?([1-8])?[-x:]?([a-h][1-8])(?:=?([NBRQnbrq]))?|([Oo0]-[Oo0](-[Oo0])?))[+#]*[!?]*$/;

function castlingMove(board: Board, kingside: boolean): number {
  const rook = board.castlingRook(board.side, kingside);
  const king = board.king(board.side);
  return rook !== NO_SQUARE && canCastle(board, king, rook) ? encodeMove(king, rook, CASTLING) : NO_MOVE;
}

/** The one legal move that algebraic notation names, or NO_MOVE. Also reads `0-0`, `e8Q`, `Ng1-f3` and `Nf3!?`. */
export function parseSan(board: Board, text: string): number {
  const match = SAN.exec(text);
  if (!match) return NO_MOVE;
  if (match[6]) return castlingMove(board, !match[7]);
  const type = match[1] ? PIECE_LETTERS.indexOf(match[1]) : PAWN;
  const to = parseSquare(match[4]);
  // A pawn move that names no file is a push.
  const file = match[2] ? match[2].charCodeAt(0) - 97 : type === PAWN ? to & 7 : -1;
  const rank = match[3] ? match[3].charCodeAt(0) - 49 : -1;
  const promotion = match[5] ? PIECE_LETTERS.indexOf(match[5].toUpperCase()) : KNIGHT;
  const kind = match[5] ? PROMOTION : type === PAWN && to === board.enPassant ? EN_PASSANT : NORMAL;
  const piece = makePiece(board.side, type);
  const files = file < 0 ? -1 : 0x01010101 << file;
  let found = NO_MOVE;
  for (let half = 0; half < 2; half++) {
    for (let bits = (half === 0 ? board.lo : board.hi)[piece] & files; bits !== 0; bits = dropLowest(bits)) {
      const from = 32 * half + lowestBit(bits);
      const move = encodeMove(from, to, kind, promotion);
      if ((rank >= 0 && rank !== from >> 3) || !isPseudoLegal(board, move) || !isLegal(board, move)) continue;
      if (found !== NO_MOVE) return NO_MOVE;
      found = move;
    }
  }
  return found;
}
