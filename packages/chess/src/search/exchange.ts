import { squareHi, squareLo } from '../board/bits.js';
import type { Board } from '../board/board.js';
import { KING, moveFrom, moveKind, moveTo, NORMAL, PAWN } from '../board/types.js';

/** By type of piece. An empty square is worth nothing. */
export const EXCHANGE_VALUES = Int32Array.of(100, 320, 320, 500, 950, 0, 0, 0);

/**
 * Whether a move gains at least `threshold` when both sides go on capturing on its square, cheapest piece first, for
 * as long as it pays. Pins are ignored, and castling, promotion and en passant count as even.
 */
export function exchangeGains(board: Board, move: number, threshold: number): boolean {
  if (moveKind(move) !== NORMAL) return threshold <= 0;
  const from = moveFrom(move);
  const to = moveTo(move);
  // What the side that captured last has to spare, first if the exchange ends here and then if its piece is taken.
  let spare = EXCHANGE_VALUES[board.squares[to] & 7] - threshold;
  if (spare < 0) return false;
  spare -= EXCHANGE_VALUES[board.squares[from] & 7];
  let lo = board.occupiedLo ^ squareLo(from);
  let hi = board.occupiedHi ^ squareHi(from);
  let last = board.side;

  while (spare < 0) {
    const next = last ^ 1;
    const attackersLo = board.attackers(to, next, 0, lo, hi);
    const attackersHi = board.attackers(to, next, 1, lo, hi);
    if ((attackersLo | attackersHi) === 0) break;
    let piece = (next << 3) | PAWN;
    while (((attackersLo & board.lo[piece]) | (attackersHi & board.hi[piece])) === 0) piece++;
    const cheapestLo = attackersLo & board.lo[piece];
    const cheapestHi = attackersHi & board.hi[piece];
    if (cheapestLo !== 0) lo ^= cheapestLo & (0 - cheapestLo);
    else hi ^= cheapestHi & (0 - cheapestHi);
    if ((piece & 7) === KING && board.isAttacked(to, last, lo, hi)) break;
    spare = -1 - spare - EXCHANGE_VALUES[piece & 7];
    last = next;
  }
  return last === board.side;
}
