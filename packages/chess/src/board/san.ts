import type { Board } from './board.js';
import { MAX_MOVES, hasLegalMove, legalMoves, listMoves } from './generate.js';
import { isCapture } from './rules.js';
import {
  CASTLING,
  NO_MOVE,
  PAWN,
  PIECE_LETTERS,
  PROMOTION,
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
const moves = new Uint16Array(MAX_MOVES);

/** The one legal move that algebraic notation names, or NO_MOVE. Also reads `0-0`, `e8Q`, `Ng1-f3` and `Nf3!?`. */
export function parseSan(board: Board, text: string): number {
  const match = SAN.exec(text);
  if (!match) return NO_MOVE;
  const [, letter = 'P', file, rank, target, promotion, castles, queenside] = match;
  const to = castles ? 0 : parseSquare(target);
  let found = NO_MOVE;
  for (let i = legalMoves(board, moves) - 1; i >= 0; i--) {
    const move = moves[i];
    const from = moveFrom(move);
    if ((moveKind(move) === CASTLING) !== Boolean(castles)) continue;
    if (castles) {
      if (moveTo(move) < from !== Boolean(queenside)) continue;
    } else {
      if (moveTo(move) !== to || PIECE_LETTERS[pieceType(board.squares[from])] !== letter) continue;
      const name = squareName(from);
      // A pawn move that names no file is a push.
      if (name[0] !== (file ?? (letter === 'P' ? target[0] : name[0])) || (rank && rank !== name[1])) continue;
      const promoted = moveKind(move) === PROMOTION ? PIECE_LETTERS[movePromotion(move)] : undefined;
      if (promoted !== promotion?.toUpperCase()) continue;
    }
    if (found !== NO_MOVE) return NO_MOVE;
    found = move;
  }
  return found;
}
