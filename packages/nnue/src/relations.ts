// Inputs that come from two pieces: threats and pawn pairs.
import { KING, makePiece, NO_PIECE, PAWN, pieceColour, pieceType } from '@ign-train/chess/portable';
import { relationIndex, type RelationTable } from '@ign-train/kernels/portable';
import { PIECE_NAMES, THREAT_KEYS, type ThreatInputs, type ThreatKey } from './description/types.js';

type Rows = Pick<RelationTable, 'rows' | 'rowOf'>;
type Direction = [files: number, ranks: number];

const turns = ([files, ranks]: Direction): Direction[] => [
  [files, ranks],
  [-ranks, files],
  [-files, -ranks],
  [ranks, -files],
];
const STRAIGHT = turns([1, 0]);
const DIAGONAL = turns([1, 1]);
const AROUND = [...STRAIGHT, ...DIAGONAL];
/** By type. A pawn's are White's. */
const DIRECTIONS = [DIAGONAL.slice(0, 2), [...turns([1, 2]), ...turns([2, 1])], DIAGONAL, STRAIGHT, AROUND, AROUND];
const SLIDES = [false, false, true, true, true, false];

/** How many values each key of a threat can have. */
export const THREAT_SIZES: Record<ThreatKey, number> = {
  attackerSide: 2,
  attacker: 6,
  targetSide: 2,
  target: 6,
  from: 64,
  to: 64,
};

const EMPTY_BOARD = new Uint8Array(64).fill(NO_PIECE);
const canHoldPawn = (square: number): boolean => square >= 8 && square < 56;
const noRows = (): Int32Array => new Int32Array(relationIndex(12, 0, 0, 0)).fill(-1);

/** A slider's squares end with the first piece that it meets. The pawns of side 1 attack downward. */
function attackedSquares(type: number, side: number, from: number, squares: Uint8Array): number[] {
  const attacked: number[] = [];
  const up = type === PAWN && side ? -1 : 1;
  for (const [files, ranks] of type === PAWN && !canHoldPawn(from) ? [] : DIRECTIONS[type]) {
    let file = from & 7;
    let rank = from >> 3;
    while (((file += files) | (rank += up * ranks)) >>> 3 === 0) {
      attacked.push(8 * rank + file);
      if (!SLIDES[type] || squares[8 * rank + file] !== NO_PIECE) break;
    }
  }
  return attacked;
}

/** Every attack that an empty board allows has a row, also one that `mutual: once` leaves unused. */
function numberThreats({ targets, mutual, order = [...THREAT_KEYS] }: ThreatInputs): Rows {
  // A threat's rank in the order and its index in `rowOf` fit one double, so the sort needs no comparison function.
  const INDICES = 2 ** 20;
  const threats: number[] = [];
  for (let piece = 0; piece < 12; piece++) {
    const attacker = piece % 6;
    const attackerSide = Number(piece >= 6);
    const types = (targets[PIECE_NAMES[attacker]] ?? []).map((name) => PIECE_NAMES.indexOf(name));
    for (let from = 0; from < 64; from++) {
      for (const to of attackedSquares(attacker, attackerSide, from, EMPTY_BOARD)) {
        for (let i = 0; i < 2 * types.length; i++) {
          const keys = { attackerSide, attacker, targetSide: i & 1, target: i >> 1, from, to };
          const rank = order.reduce((sum, key) => sum * THREAT_SIZES[key] + keys[key], 0);
          const isMutual = types[i >> 1] === attacker && (attacker !== PAWN || keys.targetSide !== attackerSide);
          const isUnused = mutual === 'once' && isMutual && from < to;
          threats.push(rank * INDICES + (isUnused ? 0 : relationIndex(piece, types[i >> 1] + 6 * (i & 1), from, to)));
        }
      }
    }
  }
  const rowOf = noRows();
  Float64Array.from(threats)
    .sort()
    .forEach((threat, row) => (rowOf[threat % INDICES] = row));
  // The unused rows went to index 0, a piece that attacks its own square.
  rowOf[0] = -1;
  return { rows: threats.length, rowOf };
}

const numbered = new Map<string, Rows>();

export function threatRows(threats: ThreatInputs): Rows {
  const key = JSON.stringify([threats.targets, threats.mutual, threats.order]);
  if (!numbered.has(key)) numbered.set(key, numberThreats(threats));
  return numbered.get(key)!;
}

/** Pawns are numbered 0 to 47 by square, and 48 to 95 if they are the enemy's. Those on near files make a pair. */
export function pawnPairRows(): Rows {
  const rowOf = noRows();
  const pieceOf = (pawn: number): number => (pawn < 48 ? 0 : 6);
  const squareOf = (pawn: number): number => 8 + (pawn % 48);
  let rows = 0;
  for (let high = 1; high < 96; high++) {
    for (let low = 0; low < high; low++, rows++) {
      if (Math.abs((high & 7) - (low & 7)) > 1) continue;
      rowOf[relationIndex(pieceOf(high), pieceOf(low), squareOf(high), squareOf(low))] = rows;
    }
  }
  return { rows, rowOf };
}

/** The active rows in one colour's view of a board given as 64 pieces. */
export function relationRows({ kind, masks, rowOf }: RelationTable, squares: Uint8Array, colour: number): number[] {
  const mask = masks[64 * colour + squares.indexOf(makePiece(colour, KING))];
  const seen = (square: number): number => pieceType(squares[square]) + 6 * (pieceColour(squares[square]) ^ colour);
  const occupied = [...EMPTY_BOARD.keys()].filter((square) => squares[square] !== NO_PIECE);
  const pawns = occupied.filter((square) => pieceType(squares[square]) === PAWN);
  const rows: number[] = [];
  for (const from of kind === 'threats' ? occupied : pawns) {
    const piece = squares[from];
    for (const to of kind === 'threats'
      ? attackedSquares(pieceType(piece), pieceColour(piece), from, squares)
      : pawns) {
      const row = squares[to] === NO_PIECE ? -1 : rowOf[relationIndex(seen(from), seen(to), from ^ mask, to ^ mask)];
      if (row >= 0) rows.push(row);
    }
  }
  return rows;
}
