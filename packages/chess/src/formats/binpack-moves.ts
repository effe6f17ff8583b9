// The move text of .binpack names a move by two indices: a piece among the mover's, and one of that piece's targets.
// Targets ignore pins and checks, so they cannot come from the move generator.
import { ATTACKS, bishopAttacks, kingAttacks, knightAttacks, pawnAttacks, rookAttacks } from '../board/attacks.js';
import { countBelow, dropLowest, lowestBit, popCount, squareHi, squareLo } from '../board/bits.js';
import type { Board } from '../board/board.js';
import {
  ANY,
  CASTLING,
  EN_PASSANT,
  KING,
  KNIGHT,
  NO_PIECE,
  NO_SQUARE,
  PAWN,
  PROMOTION,
  QUEEN,
  ROOK,
  WHITE,
  encodeMove,
  moveFrom,
  moveKind,
  movePromotion,
  moveTo,
} from '../board/types.js';

export const zigzag = (value: number): number => ((value << 1) ^ (value >> 15)) & 0xffff;
export const unzigzag = (code: number): number => (code >> 1) ^ (0 - (code & 1));
export const toInt16 = (value: number): number => (value << 16) >> 16;

/** The bits that a choice among `count` things takes. */
export const choiceBits = (count: number): number => (count <= 1 ? 0 : 32 - Math.clz32(count - 1));

/** At 8 * byte + n, the index of the byte's n-th set bit. */
const NTH_BIT = new Uint8Array(256 * 8);
for (let byte = 0; byte < 256; byte++) {
  for (let bits = byte, n = 0; bits !== 0; bits = dropLowest(bits)) NTH_BIT[8 * byte + n++] = lowestBit(bits);
}

/** Free of branches: the indices in a file are as good as random, so each branch would be mispredicted. */
export function nthSquare(lo: number, hi: number, n: number): number {
  const inLo = popCount(lo);
  const upper = (inLo - 1 - n) >> 31;
  const bits = (lo & ~upper) | (hi & upper);
  n -= inLo & upper;
  // Each byte of `totals` counts the set bits up to and including that byte.
  let totals = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  totals = (totals & 0x33333333) + ((totals >>> 2) & 0x33333333);
  totals = Math.imul((totals + (totals >>> 4)) & 0x0f0f0f0f, 0x01010101);
  const beyond = (((totals | 0x80808080) - Math.imul(n + 1, 0x01010101)) | 0) & 0x80808080;
  const shift = lowestBit(beyond) - 7;
  return (upper & 32) + shift + NTH_BIT[8 * ((bits >>> shift) & 255) + n - (((totals << 8) >>> shift) & 255)];
}

/** Stems swap the kind numbers of castling and en passant. */
const STEM_KINDS = [0, PROMOTION, CASTLING, EN_PASSANT];

export const fromStemMove = (code: number): number =>
  ((code >> 2) & 0xfff) | ((code & 3) << 12) | (STEM_KINDS[code >> 14] << 14);
export const toStemMove = (move: number): number =>
  ((move & 0xfff) << 2) | ((move >> 12) & 3) | (STEM_KINDS[move >> 14] << 14);

/** The choices of one piece. */
export class Targets {
  private lo = 0;
  private hi = 0;
  private squares = 0;
  private promotes = false;

  /** Looks at the piece on `from`, and returns how many choices it has. */
  find(board: Board, from: number): number {
    const { side, squares, occupiedLo, occupiedHi } = board;
    const type = squares[from] & 7;
    let lo = ~board.lo[(side << 3) | ANY];
    let hi = ~board.hi[(side << 3) | ANY];
    if (type === PAWN) {
      const passant = board.enPassant !== NO_SQUARE;
      lo &= ATTACKS[pawnAttacks(side, from)] & (occupiedLo | (passant ? squareLo(board.enPassant) : 0));
      hi &= ATTACKS[pawnAttacks(side, from) + 1] & (occupiedHi | (passant ? squareHi(board.enPassant) : 0));
      const step = side === WHITE ? 8 : -8;
      for (
        let to = from + step, left = from >> 3 === 1 + 5 * side ? 2 : 1;
        left > 0 && squares[to] === NO_PIECE;
        left--
      ) {
        lo |= squareLo(to);
        hi |= squareHi(to);
        to += step;
      }
    } else {
      let first;
      if (type === KNIGHT) first = knightAttacks(from);
      else if (type === KING) first = kingAttacks(from);
      else if (type === ROOK) first = rookAttacks(from, occupiedLo, occupiedHi);
      else first = bishopAttacks(from, occupiedLo, occupiedHi);
      const second = type === QUEEN ? rookAttacks(from, occupiedLo, occupiedHi) : first;
      lo &= ATTACKS[first] | ATTACKS[second];
      hi &= ATTACKS[first + 1] | ATTACKS[second + 1];
    }
    this.lo = lo;
    this.hi = hi;
    this.squares = popCount(lo) + popCount(hi);
    this.promotes = type === PAWN && from >> 3 === 6 - 5 * side;
    if (type === KING) return this.squares + popCount((board.castling >> (side << 3)) & 0xff);
    return this.promotes ? 4 * this.squares : this.squares;
  }

  move(board: Board, from: number, choice: number): number {
    if (this.promotes)
      return encodeMove(from, nthSquare(this.lo, this.hi, choice >> 2), PROMOTION, KNIGHT + (choice & 3));
    if (choice >= this.squares) {
      const files = (board.castling >> (board.side << 3)) & 0xff;
      return encodeMove(from, (from & 56) + nthSquare(files, 0, choice - this.squares), CASTLING);
    }
    const to = nthSquare(this.lo, this.hi, choice);
    return (from << 6) | to | (to === board.enPassant && (board.squares[from] & 7) === PAWN ? EN_PASSANT << 14 : 0);
  }

  choice(board: Board, move: number): number {
    if (moveKind(move) === CASTLING) {
      return this.squares + (moveTo(move) > moveFrom(move) ? (board.castling >> (board.side << 3)) & 1 : 0);
    }
    const index = countBelow(this.lo, this.hi, moveTo(move));
    return this.promotes ? 4 * index + movePromotion(move) - KNIGHT : index;
  }
}
