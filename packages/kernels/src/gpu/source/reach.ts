// The squares that a piece could attack, by direction. It attacks the nearest piece in each.

type Offset = [files: number, ranks: number];

export const DIRECTIONS = 8;

/** Each leads to higher squares. Directions 4 to 7 are their opposites. */
// prettier-ignore
const LINES: Offset[] = [[1, 0], [0, 1], [1, 1], [-1, 1]];
// prettier-ignore
const JUMPS: Offset[] = [[1, 2], [-1, 2], [2, 1], [-2, 1]];

const PAWN = 0;
const KNIGHT = 1;
const BISHOP = 2;
const ROOK = 3;
const QUEEN = 4;
const KING = 5;
const CASTLING_ROOK = 6;

function distance(nibble: number, direction: number): number {
  const type = nibble & 7;
  const isDiagonal = direction % 4 >= 2;
  const isForward = direction < 4 === nibble < 8;
  if (type === PAWN) return isDiagonal && isForward ? 1 : 0;
  if (type === KNIGHT || type === KING) return 1;
  const slides = type === QUEEN || (isDiagonal ? type === BISHOP : type === ROOK || type === CASTLING_ROOK);
  return slides ? 7 : 0;
}

let table: Int32Array | undefined;

/** Bitboards, by nibble, square and direction. */
export function reachTable(): Int32Array {
  if (table) return table;
  table = new Int32Array(2 * 16 * 64 * DIRECTIONS);
  for (let at = 0; at < table.length / 2; at++) {
    const direction = at % DIRECTIONS;
    const square = Math.floor(at / DIRECTIONS) % 64;
    const nibble = Math.floor(at / DIRECTIONS / 64);
    const [files, ranks] = ((nibble & 7) === KNIGHT ? JUMPS : LINES)[direction % 4];
    const sign = direction < 4 ? 1 : -1;
    for (let steps = 1; steps <= distance(nibble, direction); steps++) {
      const file = (square & 7) + sign * steps * files;
      const rank = (square >> 3) + sign * steps * ranks;
      if (file >= 0 && file < 8 && rank >= 0 && rank < 8) table[2 * at + (rank >> 2)] |= 1 << (8 * (rank & 3) + file);
    }
  }
  return table;
}
