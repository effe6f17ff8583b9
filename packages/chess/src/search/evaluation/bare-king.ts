import { popCount } from '../../board/bits.js';
import type { Board } from '../../board/board.js';
import { ANY, BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK } from '../../board/types.js';
import { centrality } from './placement.js';

const KNOWN_WIN = 2500;
const LIGHT_SQUARES = 0x55aa55aa;

function canForceMate({ lo, hi }: Board, colour: number): boolean {
  const us = colour << 3;
  if ((lo[us | ROOK] | hi[us | ROOK] | lo[us | QUEEN] | hi[us | QUEEN]) !== 0) return true;
  const bishops = lo[us | BISHOP] | hi[us | BISHOP];
  return (bishops & LIGHT_SQUARES) !== 0 && (bishops & ~LIGHT_SQUARES) !== 0;
}

function winningValue(board: Board, winner: number): number {
  const count = (type: number): number =>
    popCount(board.lo[(winner << 3) | type]) + popCount(board.hi[(winner << 3) | type]);
  const hunter = board.king(winner);
  const prey = board.king(winner ^ 1);
  const distance = Math.abs((hunter & 7) - (prey & 7)) + Math.abs((hunter >> 3) - (prey >> 3));
  const material = 100 * count(PAWN) + 300 * (count(KNIGHT) + count(BISHOP)) + 500 * count(ROOK) + 900 * count(QUEEN);
  return KNOWN_WIN + material - 20 * centrality(prey) - 8 * distance;
}

/**
 * The value for the side to move when a bare king faces a plain mate, and otherwise 0. A net rates all such positions
 * as won and so makes no progress in them; this drives the king to the edge.
 */
export function bareKingValue(board: Board): number {
  const { lo, hi } = board;
  for (let loser = 0; loser < 2; loser++) {
    const at = loser << 3;
    if (lo[at | ANY] === lo[at | KING] && hi[at | ANY] === hi[at | KING] && canForceMate(board, loser ^ 1)) {
      return board.side === loser ? -winningValue(board, loser ^ 1) : winningValue(board, loser ^ 1);
    }
  }
  return 0;
}
