// A net as every reading takes it: input tables that add into an accumulator, then a list of operations. Each operation
// gives one vector, and later ones name it by its place in the list. The last gives `raw`, the net's output.
//
// Integer `/` rounds toward zero and `>>` down. The accumulator wraps at 16 bits, and every later integer at 32. Every
// float step rounds to float32, and none is fused.

/** What an operation gives. */
export interface Vector {
  readonly size: number;
  readonly isFloat: boolean;
  /** The number that stands for 1. It is 1 for floats, and need not be whole. */
  readonly scale: number;
}

/** The side to move's sums followed by the other's: `l0b` plus the active rows of every table. Always the first. */
export interface Accumulate {
  readonly kind: 'accumulate';
}

/** (Our sum − theirs) / 2, over the output bucket's PSQT column of every table. */
export interface Psqt {
  readonly kind: 'psqt';
}

/** x >> shift, limited to 0..max. Floats have no shift. A plain ReLU has the largest `max` of its type. */
export interface Clip {
  readonly kind: 'clip';
  readonly from: number;
  readonly shift: number;
  readonly max: number;
}

/** min(max, x² >> shift). The square may pass 32 bits. */
export interface Square {
  readonly kind: 'square';
  readonly from: number;
  readonly shift: number;
  readonly max: number;
}

/** In each of `parts` equal parts, (the first half · the second half) >> shift. The accumulator has two parts. */
export interface Pairwise {
  readonly kind: 'pairwise';
  readonly from: number;
  readonly parts: number;
  readonly shift: number;
}

/** x · (x · (1/6) + 1/2, limited to 0..1). Floats only. */
export interface HardSwish {
  readonly kind: 'hardSwish';
  readonly from: number;
}

/**
 * Layer number `layer`, from 0, with the weights and biases of the position's output bucket.
 *
 * - Float inputs: the bias, plus each input times its weight in turn.
 * - Integer inputs: sum = (Σ weight · x) / sumDivide >> sumShift. An integer result is then
 *   sum + bias · biasMultiply / biasDivide, and a float result is sum · sumFactor + bias.
 */
export interface Dense {
  readonly kind: 'dense';
  readonly from: number;
  readonly layer: number;
  readonly sumDivide: number;
  readonly sumShift: number;
  readonly sumFactor: number;
  readonly biasMultiply: number;
  readonly biasDivide: number;
}

/** x · multiply / divide >> shift. The product may pass 32 bits. */
export interface Rescale {
  readonly kind: 'rescale';
  readonly from: number;
  readonly multiply: number;
  readonly divide: number;
  readonly shift: number;
}

/** The integer as a float, times `factor`. */
export interface ToFloat {
  readonly kind: 'toFloat';
  readonly from: number;
  readonly factor: number;
}

/** `size` numbers from `start` on. */
export interface Slice {
  readonly kind: 'slice';
  readonly from: number;
  readonly start: number;
}

/** `from` followed by `other`. */
export interface Concat {
  readonly kind: 'concat';
  readonly from: number;
  readonly other: number;
}

/** from + sign · other, number by number. */
export interface Add {
  readonly kind: 'add';
  readonly from: number;
  readonly other: number;
  readonly sign: 1 | -1;
}

export type Step =
  Accumulate | Psqt | Clip | Square | Pairwise | HardSwish | Dense | Rescale | ToFloat | Slice | Concat | Add;

/**
 * A list always begins: accumulate, clip (to at most 255), perhaps square or pairwise, and the dense layer 0, whose
 * weights fit 8 bits. Nothing else reads the vectors before that layer. Its inputs fit a byte, unless they are squares.
 */
export type Operation = Step & Vector;

/** Inputs that come from two pieces, and have no king bucket. */
export interface RelationTable {
  /**
   * - `threats`: every piece with each piece, of either colour, that it attacks.
   * - `pawnPairs`: every pawn with each other pawn. Only one order of the two has a row.
   */
  readonly kind: 'threats' | 'pawnPairs';
  readonly rows: number;
  /** By 64 * the viewer's colour + the viewer's king square: what both squares are XORed with. */
  readonly masks: Int32Array;
  /** By `relationIndex`: the row, or -1 if that is no input. */
  readonly rowOf: Int32Array;
}

/** A piece is its type, pawn = 0 to king = 5, plus 6 if it is the viewer's enemy. The squares are already masked. */
export const relationIndex = (piece: number, other: number, square: number, otherSquare: number): number =>
  ((12 * piece + other) * 64 + square) * 64 + otherSquare;
