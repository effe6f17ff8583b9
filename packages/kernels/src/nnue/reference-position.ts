import { relationIndex, type RelationTable } from '../operations.js';
import type { NnuePlan } from './plan.js';

const MAX_RELATIONS = 256;
const PAWN = 0;
const KNIGHT = 1;
const BISHOP = 2;
const ROOK = 3;
const QUEEN = 4;
const KING = 5;
const CASTLING_ROOK = 6;

interface Piece {
  square: number;
  nibble: number;
}

export interface View {
  rows: number[];
  /** Each is the number of a table, and a row of it. */
  relations: [number, number][];
}

export interface Position {
  /** Its place in the batch. */
  index: number;
  /** The side to move's, and the other's. */
  views: View[];
  outputBucket: number;
  label: number;
  result: number;
  scale: number;
}

const typeOf = ({ nibble }: Piece): number => ((nibble & 7) === CASTLING_ROOK ? ROOK : nibble & 7);

function attacks(piece: Piece, target: Piece, pieces: Piece[]): boolean {
  const files = (target.square & 7) - (piece.square & 7);
  const ranks = (target.square >> 3) - (piece.square >> 3);
  const type = typeOf(piece);
  const area = Math.abs(files * ranks);
  const distance = Math.max(Math.abs(files), Math.abs(ranks));
  if (type === PAWN) return area === 1 && ranks === (piece.nibble & 8 ? -1 : 1);
  if (type === KNIGHT) return area === 2;
  if (type === KING) return distance === 1;
  const slider = area === 0 ? ROOK : area === distance ** 2 ? BISHOP : undefined;
  if (distance === 0 || slider === undefined || (type !== slider && type !== QUEEN)) return false;
  const step = (target.square - piece.square) / distance;
  return !pieces.some(({ square }) => {
    const steps = (square - piece.square) / step;
    return Number.isInteger(steps) && steps > 0 && steps < distance;
  });
}

function relatedPieces({ kind }: RelationTable, pieces: Piece[]): [Piece, Piece][] {
  const isPair = (piece: Piece, other: Piece): boolean =>
    kind === 'threats'
      ? attacks(piece, other, pieces) && typeOf(other) <= KING
      : typeOf(piece) === PAWN && typeOf(other) === PAWN && piece.square < other.square;
  return pieces.flatMap((piece) =>
    pieces.filter((other) => isPair(piece, other)).map((other): [Piece, Piece] => [piece, other]),
  );
}

export function decode(plan: NnuePlan, sample: Uint32Array, index: number): Position {
  const mirror = sample[7] & 0x200 ? 7 : 0;
  const pieces: Piece[] = [];
  for (let square = 0; square < 64 && pieces.length < 32; square++) {
    const nibble = (sample[2 + (pieces.length >> 3)] >>> (4 * (pieces.length & 7))) & 15;
    if ((sample[square >> 5] >>> (square & 31)) & 1) pieces.push({ square, nibble });
  }
  const related = plan.relations.map((table) => relatedPieces(table, pieces));
  const views = [0, 1].map((isOpponent): View => {
    const side = ((sample[7] >> 8) & 1) ^ isOpponent;
    const anchor = 64 * side + ((pieces.findLast(({ nibble }) => nibble === plan.anchors[side])?.square ?? 0) ^ mirror);
    const firstRow = plan.anchorBuckets[anchor] * plan.bucketRows;
    const rows = pieces.flatMap(({ square, nibble }) => {
      const plane = plan.planes[16 * side + nibble];
      return plane < 0 ? [] : firstRow + 64 * plane + (square ^ mirror ^ plan.anchorMasks[anchor]);
    });
    const relations = plan.relations.flatMap(({ kind, masks, rowOf }, table) => {
      const seen = (piece: Piece): number => typeOf(piece) + 6 * ((piece.nibble >> 3) ^ side);
      const turned = ({ square }: Piece): number => square ^ mirror ^ masks[anchor];
      const rowFor = (a: Piece, b: Piece): number => rowOf[relationIndex(seen(a), seen(b), turned(a), turned(b))];
      return related[table].map(([a, b]): [number, number] => [
        table,
        Math.max(rowFor(a, b), kind === 'pawnPairs' ? rowFor(b, a) : -1),
      ]);
    });
    return { rows, relations: relations.filter(([, row]) => row >= 0).slice(0, MAX_RELATIONS) };
  });
  return {
    index,
    views,
    outputBucket: plan.outputBucketOfCount[pieces.length],
    label: new Float32Array(sample.buffer, sample.byteOffset + 24, 1)[0],
    result: sample[7] & 255,
    scale: (sample[7] >>> 16) / 8192,
  };
}
