// A first-layer neuron as its weight for each piece on each square. Every feature set can be seen this way. A row counts
// by how often games use it, as anyone could rewrite the others for free.
import { makePiece, WHITE } from '@ign-train/chess/internal';
import type { Architecture } from '../architecture.js';
import { ROW_USE } from './row-use.js';
import { addScaled, dot, median } from './vectors.js';

/** Beyond this many uses in 4096 views a row counts no more, or a few pawns would make up most of a profile. */
const FULL_USE = 64;
/** No row may be longer than this many times its piece's median, so a few rows of loud noise drown nothing. */
const LONGEST_ROW = 2.5;

const KINGS = Object.keys(ROW_USE).map(Number);
const E1 = 4;
const G1 = 6;
const PIECES = [...Array(10).keys()];
const SQUARES = [...Array(64).keys()];

export interface Table {
  architecture: Pick<Architecture, 'features' | 'width'>;
  /** The weights of a row. */
  row(number: number): ArrayLike<number>;
}

const usesOf = (king: number, piece: number, square: number): number =>
  (2 ** Number(ROW_USE[king][piece][square])) & ~1;

/** By square; empty where the row is not in use. */
function rowsOf({ architecture: { features }, row }: Table, king: number, piece: number): Float64Array[] {
  const rows = SQUARES.map((square) => {
    const number = features.row(WHITE, king, makePiece(Math.floor(piece / 5), piece % 5), square);
    return Float64Array.from(number >= 0 && usesOf(king, piece, square) ? row(number) : []);
  });
  const lengths = rows.map((weights) => Math.sqrt(dot(weights, weights)));
  const longest = LONGEST_ROW * median(lengths.filter(Boolean));
  return rows.map((weights, square) =>
    lengths[square] > longest ? weights.map((weight) => (weight * longest) / lengths[square]) : weights,
  );
}

/** `sharesOf` says how much each of the kings' rows for a piece on a square counts, and how often that sum is in use. */
function mixed(
  table: Table,
  kings: number[],
  sharesOf: (uses: number[]) => { shares: number[]; use: number },
): Float64Array[] {
  const { width } = table.architecture;
  const columns = PIECES.flatMap((piece) => {
    const rows = kings.map((king) => rowsOf(table, king, piece));
    const plane = SQUARES.flatMap((square) => {
      const { shares, use } = sharesOf(kings.map((king) => usesOf(king, piece, square)));
      const sum = new Float64Array(width);
      rows.forEach(({ [square]: weights }, i) => weights.length && addScaled(sum, weights, shares[i]));
      return use ? { sum, use: Math.min(use, FULL_USE) } : [];
    });
    // A piece's mean weight is its worth, which any net learns.
    const mean = new Float64Array(width);
    const total = plane.reduce((all, { use }) => all + use, 0);
    for (const { sum, use } of plane) addScaled(mean, sum, use / total);
    return plane.map(({ sum, use }) => sum.map((weight, i) => (weight - mean[i]) * Math.sqrt(use)));
  });
  return Array.from({ length: width }, (_, i) => Float64Array.from(columns, (column) => column[i]));
}

/** Each neuron's weights, averaged over the king's squares. */
export function profiles(table: Table): Float64Array[] {
  return mixed(table, KINGS, (uses) => {
    const use = uses.reduce((sum, one) => sum + one);
    return { shares: uses.map((one) => one / use), use };
  });
}

/** What castling changes in each neuron's weights. Undefined for a net that has one bucket for both squares. */
export function castlingProfiles(table: Table): Float64Array[] | undefined {
  const { kingBuckets } = table.architecture.features;
  if (kingBuckets[E1] === kingBuckets[G1]) return undefined;
  return mixed(table, [G1, E1], (uses) => ({ shares: [1, -1], use: Math.min(...uses) }));
}
