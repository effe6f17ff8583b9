// Move generation. Legal moves come from masks for checks and pins, so no move is made to test it.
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
import { dropLowest, hasSquare, lowestBit, lowestSquare, popCount, squareHi, squareLo } from './bits.js';
import type { Board } from './board.js';
import { canCastle, isLegal } from './rules.js';
import {
  ANY,
  BISHOP,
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
  makePiece,
} from './types.js';

/** Room for the moves of any position. */
export const MAX_MOVES = 320;

export type MoveList = Uint16Array;

const RANK_1 = 0xff;
const RANK_3 = 0xff << 16;
const RANK_6 = 0xff << 8;
const RANK_8 = 0xff << 24;
const NOT_A_FILE = ~0x01010101;
const NOT_H_FILE = 0x7f7f7f7f;

/** Each of these writes moves into `out` from `start` on, and returns the index after the last. */
export const legalMoves = (board: Board, out: MoveList, start = 0): number => generate(board, out, start, true, false);
/** Legal captures and promotions. */
export const tacticalMoves = (board: Board, out: MoveList, start = 0): number =>
  generate(board, out, start, true, true);
/** Legal moves and those that leave the king attacked, which `isLegal` tells apart. */
export const pseudoLegalMoves = (board: Board, out: MoveList, start = 0): number =>
  generate(board, out, start, false, false);

const scratch = new Uint16Array(MAX_MOVES);

/** The legal moves as a new array, for code that is not in a hurry. */
export const listMoves = (board: Board): number[] => Array.from(scratch.subarray(0, legalMoves(board, scratch)));

export function hasLegalMove(board: Board): boolean {
  // Nearly always some pawn can step forward, which is far quicker to see than all the moves.
  const pawn = makePiece(board.side, PAWN);
  const step = board.side === WHITE ? 8 : -8;
  const from = lowestSquare(board.lo[pawn], board.hi[pawn]);
  const canStep = board.squares[from] === pawn && board.squares[from + step] === NO_PIECE;
  return (canStep && isLegal(board, encodeMove(from, from + step))) || legalMoves(board, scratch) > 0;
}

function addMoves(out: MoveList, n: number, from: number, lo: number, hi: number): number {
  for (; lo !== 0; lo = dropLowest(lo)) out[n++] = (from << 6) | lowestBit(lo);
  for (; hi !== 0; hi = dropLowest(hi)) out[n++] = (from << 6) | 32 | lowestBit(hi);
  return n;
}

/** Adds a pawn move to each square of a bitboard, from `step` squares before it. */
function addPawnMoves(out: MoveList, n: number, step: number, lo: number, hi: number): number {
  while ((lo | hi) !== 0) {
    const to = lowestSquare(lo, hi);
    if (lo !== 0) lo = dropLowest(lo);
    else hi = dropLowest(hi);
    if (to >= 8 && to < 56) out[n++] = ((to - step) << 6) | to;
    else for (let type = QUEEN; type >= KNIGHT; type--) out[n++] = encodeMove(to - step, to, PROMOTION, type);
  }
  return n;
}

/** The moves of a set of pawns that end inside a mask, without en passant. */
function pawnMoves(
  board: Board,
  out: MoveList,
  n: number,
  lo: number,
  hi: number,
  maskLo: number,
  maskHi: number,
  tactical: boolean,
): number {
  const white = board.side === WHITE;
  const forward = white ? 8 : -8;
  const aheadLo = white ? lo << 8 : (lo >>> 8) | (hi << 24);
  const aheadHi = white ? (hi << 8) | (lo >>> 24) : hi >>> 8;
  const preyLo = board.lo[white ? 8 | ANY : ANY] & maskLo;
  const preyHi = board.hi[white ? 8 | ANY : ANY] & maskHi;
  n = addPawnMoves(
    out,
    n,
    forward - 1,
    ((aheadLo & NOT_A_FILE) >>> 1) & preyLo,
    ((aheadHi & NOT_A_FILE) >>> 1) & preyHi,
  );
  n = addPawnMoves(out, n, forward + 1, ((aheadLo & NOT_H_FILE) << 1) & preyLo, ((aheadHi & NOT_H_FILE) << 1) & preyHi);

  const pushLo = aheadLo & ~board.occupiedLo;
  const pushHi = aheadHi & ~board.occupiedHi;
  if (tactical) return addPawnMoves(out, n, forward, pushLo & maskLo & RANK_1, pushHi & maskHi & RANK_8);
  n = addPawnMoves(out, n, forward, pushLo & maskLo, pushHi & maskHi);
  const doubleLo = white ? ((pushLo & RANK_3) << 8) & ~board.occupiedLo & maskLo : 0;
  const doubleHi = white ? 0 : ((pushHi & RANK_6) >>> 8) & ~board.occupiedHi & maskHi;
  return addPawnMoves(out, n, 2 * forward, doubleLo, doubleHi);
}

function kingMoves(
  board: Board,
  out: MoveList,
  n: number,
  king: number,
  lo: number,
  hi: number,
  legal: boolean,
): number {
  const withoutKingLo = board.occupiedLo ^ squareLo(king);
  const withoutKingHi = board.occupiedHi ^ squareHi(king);
  lo &= ATTACKS[kingAttacks(king)];
  hi &= ATTACKS[kingAttacks(king) + 1];
  while ((lo | hi) !== 0) {
    const to = lowestSquare(lo, hi);
    if (lo !== 0) lo = dropLowest(lo);
    else hi = dropLowest(hi);
    if (!legal || !board.isAttacked(to, board.side ^ 1, withoutKingLo, withoutKingHi)) out[n++] = (king << 6) | to;
  }
  return n;
}

function specialMoves(board: Board, out: MoveList, n: number, king: number, tactical: boolean): number {
  const { side, enPassant } = board;
  if (enPassant !== NO_SQUARE) {
    const half = side ^ 1;
    let pawns = ATTACKS[pawnAttacks(half, enPassant) + half] & (half === 0 ? board.lo : board.hi)[side << 3];
    for (; pawns !== 0; pawns = dropLowest(pawns)) {
      const from = 32 * half + lowestBit(pawns);
      if (board.isSafeEnPassant(from, enPassant)) out[n++] = encodeMove(from, enPassant, EN_PASSANT);
    }
  }
  for (let files = tactical ? 0 : (board.castling >> (side << 3)) & 0xff; files !== 0; files = dropLowest(files)) {
    const rook = 56 * side + lowestBit(files);
    if (canCastle(board, king, rook)) out[n++] = encodeMove(king, rook, CASTLING);
  }
  return n;
}

/** What `findThreats` found: the squares that answer a check (all, without one), and the pinned pieces. */
const threats = { evasionLo: 0, evasionHi: 0, pinnedLo: 0, pinnedHi: 0 };

function findThreats(board: Board, king: number): void {
  const { lo, hi, occupiedLo, occupiedHi } = board;
  const them = (board.side ^ 1) << 3;
  const pawns = pawnAttacks(board.side, king);
  let evasionLo = (ATTACKS[pawns] & lo[them | PAWN]) | (ATTACKS[knightAttacks(king)] & lo[them | KNIGHT]);
  let evasionHi = (ATTACKS[pawns + 1] & hi[them | PAWN]) | (ATTACKS[knightAttacks(king) + 1] & hi[them | KNIGHT]);
  let checkers = (evasionLo | evasionHi) === 0 ? 0 : popCount(evasionLo) + popCount(evasionHi);
  threats.pinnedLo = threats.pinnedHi = 0;

  // Sliders that would attack the king if none of our pieces stood in the way.
  const diagonal = bishopAttacks(king, lo[them | ANY], hi[them | ANY]);
  const straight = rookAttacks(king, lo[them | ANY], hi[them | ANY]);
  let snipersLo =
    (ATTACKS[diagonal] & (lo[them | BISHOP] | lo[them | QUEEN])) |
    (ATTACKS[straight] & (lo[them | ROOK] | lo[them | QUEEN]));
  let snipersHi =
    (ATTACKS[diagonal + 1] & (hi[them | BISHOP] | hi[them | QUEEN])) |
    (ATTACKS[straight + 1] & (hi[them | ROOK] | hi[them | QUEEN]));
  while ((snipersLo | snipersHi) !== 0) {
    const sniper = lowestSquare(snipersLo, snipersHi);
    if (snipersLo !== 0) snipersLo = dropLowest(snipersLo);
    else snipersHi = dropLowest(snipersHi);
    const path = between(king, sniper);
    const blockersLo = ATTACKS[path] & occupiedLo;
    const blockersHi = ATTACKS[path + 1] & occupiedHi;
    if ((blockersLo | blockersHi) === 0) {
      checkers++;
      evasionLo |= ATTACKS[path] | squareLo(sniper);
      evasionHi |= ATTACKS[path + 1] | squareHi(sniper);
    } else if (popCount(blockersLo) + popCount(blockersHi) === 1) {
      threats.pinnedLo |= blockersLo;
      threats.pinnedHi |= blockersHi;
    }
  }
  threats.evasionLo = checkers === 0 ? -1 : checkers === 1 ? evasionLo : 0;
  threats.evasionHi = checkers === 0 ? -1 : checkers === 1 ? evasionHi : 0;
}

function generate(board: Board, out: MoveList, n: number, legal: boolean, tactical: boolean): number {
  const { lo, hi, occupiedLo, occupiedHi } = board;
  const us = board.side << 3;
  const king = board.king(board.side);
  if (legal) findThreats(board, king);
  const evasionLo = legal ? threats.evasionLo : -1;
  const evasionHi = legal ? threats.evasionHi : -1;
  const pinnedLo = legal ? threats.pinnedLo : 0;
  const pinnedHi = legal ? threats.pinnedHi : 0;
  const targetLo = tactical ? lo[(us ^ 8) | ANY] : ~lo[us | ANY];
  const targetHi = tactical ? hi[(us ^ 8) | ANY] : ~hi[us | ANY];

  const freePawnsLo = lo[us | PAWN] & ~pinnedLo;
  const freePawnsHi = hi[us | PAWN] & ~pinnedHi;
  n = pawnMoves(board, out, n, freePawnsLo, freePawnsHi, evasionLo, evasionHi, tactical);

  let restLo = lo[us | ANY] ^ freePawnsLo ^ lo[us | KING];
  let restHi = hi[us | ANY] ^ freePawnsHi ^ hi[us | KING];
  while ((restLo | restHi) !== 0) {
    const from = lowestSquare(restLo, restHi);
    if (restLo !== 0) restLo = dropLowest(restLo);
    else restHi = dropLowest(restHi);
    let maskLo = evasionLo;
    let maskHi = evasionHi;
    if (hasSquare(pinnedLo, pinnedHi, from)) {
      maskLo &= ATTACKS[lineThrough(king, from)];
      maskHi &= ATTACKS[lineThrough(king, from) + 1];
    }
    const type = board.squares[from] & 7;
    if (type === PAWN) {
      n = pawnMoves(board, out, n, squareLo(from), squareHi(from), maskLo, maskHi, tactical);
      continue;
    }
    const first =
      type === KNIGHT
        ? knightAttacks(from)
        : type === ROOK
          ? rookAttacks(from, occupiedLo, occupiedHi)
          : bishopAttacks(from, occupiedLo, occupiedHi);
    const second = type === QUEEN ? rookAttacks(from, occupiedLo, occupiedHi) : first;
    maskLo &= targetLo & (ATTACKS[first] | ATTACKS[second]);
    maskHi &= targetHi & (ATTACKS[first + 1] | ATTACKS[second + 1]);
    n = addMoves(out, n, from, maskLo, maskHi);
  }
  return specialMoves(board, out, kingMoves(board, out, n, king, targetLo, targetHi, legal), king, tactical);
}

/** The number of move sequences of length `depth`. */
export function perft(board: Board, depth: number): number {
  const moves = new Uint16Array(MAX_MOVES * depth);
  const count = (depth: number, start: number): number => {
    const end = legalMoves(board, moves, start);
    if (depth === 1) return end - start;
    let nodes = 0;
    for (let i = start; i < end; i++) {
      board.make(moves[i]);
      nodes += count(depth - 1, end);
      board.unmake();
    }
    return nodes;
  };
  return depth === 0 ? 1 : count(depth, 0);
}
