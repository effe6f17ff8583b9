// The vocabulary of the board. Everything is a small integer, so that nothing is allocated while searching or decoding.

export const WHITE = 0;
export const BLACK = 1;

export const PAWN = 0;
export const KNIGHT = 1;
export const BISHOP = 2;
export const ROOK = 3;
export const QUEEN = 4;
export const KING = 5;
/** Stands for all of a colour's pieces where a bitboard is looked up by piece. */
export const ANY = 6;
/** An empty square in the mailbox. */
export const NO_PIECE = 7;

/** A piece is its type plus 8 for Black. */
export const makePiece = (colour: number, type: number): number => (colour << 3) | type;
export const pieceType = (piece: number): number => piece & 7;
export const pieceColour = (piece: number): number => piece >> 3;

/** Indexed by piece. */
export const PIECE_LETTERS = 'PNBRQK  pnbrqk';

/** Squares run a1 = 0, b1 = 1 … h8 = 63. */
export const NO_SQUARE = 64;

export const squareName = (square: number): string => 'abcdefgh'[square & 7] + ((square >> 3) + 1);

/** The square named at `offset` in `text`, or NO_SQUARE. */
export function parseSquare(text: string, offset = 0): number {
  const file = text.charCodeAt(offset) - 97;
  const rank = text.charCodeAt(offset + 1) - 49;
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? rank * 8 + file : NO_SQUARE;
}

// A move has 16 bits: 0-5 to, 6-11 from, 12-13 promotion (knight to queen), 14-15 kind. Castling is "king takes rook".
export const NO_MOVE = 0;
export const NORMAL = 0;
export const PROMOTION = 1;
export const EN_PASSANT = 2;
export const CASTLING = 3;

export const encodeMove = (from: number, to: number, kind = NORMAL, promotion = KNIGHT): number =>
  to | (from << 6) | ((promotion - KNIGHT) << 12) | (kind << 14);
export const moveTo = (move: number): number => move & 63;
export const moveFrom = (move: number): number => (move >> 6) & 63;
export const moveKind = (move: number): number => move >> 14;
/** The type that a move of kind PROMOTION promotes to. */
export const movePromotion = (move: number): number => ((move >> 12) & 3) + KNIGHT;

/** Where the king and the rook land when the king on `king` castles with the rook on `rook`. */
export const castledKing = (king: number, rook: number): number => (king & 56) | (rook > king ? 6 : 2);
export const castledRook = (king: number, rook: number): number => (king & 56) | (rook > king ? 5 : 3);
