import { IgnError } from '@ign-train/base';
import { KING, makePiece } from '@ign-train/chess/portable';

/** Inputs with one feature for each piece. Squares run a1 = 0 to h8 = 63, and types pawn = 0 to king = 5. */
export interface FeatureSetDefinition {
  /** The start of an architecture's name: `mine` gives `mine_128x2-1`. */
  name: string;
  /** What every square is XORed with in the view of this colour, given its king's square. */
  orient(colour: number, king: number): number;
  /** The block of rows, below 64, for the viewer's king on this square after orienting. */
  bucket(king: number): number;
  /** A piece's group of 64 rows within the block, below 16; or -1 if it is no input. */
  plane(type: number, isEnemy: boolean): number;
}

/** A definition as tables. Those by king square are indexed by 64 * colour + square. */
export interface FeatureSet {
  readonly name: string;
  readonly buckets: number;
  readonly planeCount: number;
  /** Unused rows at the start of each block. HalfKP has one. */
  readonly unusedRows: number;
  readonly blockRows: number;
  readonly kingBuckets: Int32Array;
  readonly kingMasks: Int32Array;
  /** By 16 * the viewer's colour + piece. */
  readonly planes: Int32Array;
  /** The row of a piece in one colour's view, or -1 if it is no input. */
  row(colour: number, king: number, piece: number, square: number): number;
}

export function tabulate(definition: FeatureSetDefinition, unusedRows = 0): FeatureSet {
  const table = (what: string, length: number, low: number, high: number, at: (i: number) => number): Int32Array =>
    Int32Array.from({ length }, (_, i) => {
      const value = at(i);
      if (Number.isInteger(value) && value >= low && value <= high) return value;
      throw new IgnError('BAD_FEATURE_SET', `${definition.name}: ${what} gave ${value}; expected ${low} to ${high}`);
    });
  const kingMasks = table('orient', 128, 0, 63, (i) => definition.orient(i >> 6, i & 63));
  const kingBuckets = table('bucket', 128, 0, 63, (i) => definition.bucket((i & 63) ^ kingMasks[i]));
  const planes = table('plane', 32, -1, 15, (i) =>
    (i & 7) > KING ? -1 : definition.plane(i & 7, i >> 4 !== ((i >> 3) & 1)),
  );
  const planeCount = Math.max(0, ...planes) + 1;
  const blockRows = 64 * planeCount + unusedRows;
  function row(colour: number, king: number, piece: number, square: number): number {
    const plane = planes[16 * colour + piece];
    const view = 64 * colour + king;
    return plane < 0 ? -1 : kingBuckets[view] * blockRows + unusedRows + 64 * plane + (square ^ kingMasks[view]);
  }
  const buckets = Math.max(...kingBuckets) + 1;
  return { name: definition.name, buckets, planeCount, unusedRows, blockRows, kingBuckets, kingMasks, planes, row };
}

/** The factoriser's row for each row of each bucket: the same piece and square, wherever the king is. */
export function sharedRowsOf({ buckets, planeCount, planes, kingBuckets, kingMasks }: FeatureSet): Int32Array {
  const rows = 64 * planeCount;
  const shared = Int32Array.from({ length: buckets > 1 ? buckets * rows : 0 }, (_, row) => row % rows);
  const kingPlane = planes[KING];
  if (buckets === 1 || kingPlane < 0 || kingPlane !== planes[makePiece(1, KING)] || planeCount === 16) return shared;
  // Both kings have one plane, but only the viewer's can stand on its bucket's square. The other gets its own plane.
  for (let bucket = 0; bucket < buckets; bucket++) {
    for (let square = 0; square < 64; square++) shared[bucket * rows + 64 * kingPlane + square] = rows + square;
  }
  kingBuckets.forEach((bucket, view) => {
    const row = 64 * kingPlane + ((view & 63) ^ kingMasks[view]);
    shared[bucket * rows + row] = row;
  });
  return shared;
}
