// The engines' integer forward pass.
import { KING, makePiece, NO_PIECE, pieceCount, type Board } from '@ign-train/chess';
import { OUTPUT_SCALE, type Architecture } from './architecture.js';
import type { Weights } from './weights.js';

/** One colour's sums over its active features. */
export interface Accumulator {
  values: Int16Array;
  /** A sum for each stack, or empty. */
  psqt: Int32Array;
}

/** The active rows in one colour's view of a board given as 64 pieces. */
export function activeRows({ features }: Architecture, squares: Uint8Array, colour: number): number[] {
  const king = squares.indexOf(makePiece(colour, KING));
  const rows: number[] = [];
  for (let square = 0; square < 64; square++) {
    const row = squares[square] === NO_PIECE ? -1 : features.row(colour, king, squares[square], square);
    if (row >= 0) rows.push(row);
  }
  return rows;
}

const clip = (value: number, ceiling: number): number => (value < 0 ? 0 : value > ceiling ? ceiling : value);

export class Inference {
  /** Each layer's inputs in the last evaluation of a net with hidden layers. */
  readonly inputs: Uint8Array[];
  private readonly outputs: Int32Array[];
  private readonly views: Accumulator[];

  constructor(
    readonly architecture: Architecture,
    readonly weights: Weights,
  ) {
    this.inputs = architecture.layers.map(({ paddedInputs }) => new Uint8Array(paddedInputs));
    this.outputs = architecture.layers.map(({ outputs }) => new Int32Array(outputs));
    this.views = [this.createAccumulator(), this.createAccumulator()];
  }

  createAccumulator(): Accumulator {
    const { width, hasPsqt, stacks } = this.architecture;
    return { values: new Int16Array(width), psqt: new Int32Array(hasPsqt ? stacks : 0) };
  }

  /** Sets an accumulator from scratch. */
  refresh({ values, psqt }: Accumulator, squares: Uint8Array, colour: number): void {
    const { weights } = this;
    values.set(weights.bias);
    psqt.fill(0);
    for (const row of activeRows(this.architecture, squares, colour)) {
      const from = weights.rows.subarray(row * values.length);
      for (let i = 0; i < values.length; i++) values[i] += from[i];
      for (let i = 0; i < psqt.length; i++) psqt[i] += weights.psqt[row * psqt.length + i];
    }
  }

  /** `raw` for the side to move. */
  evaluateBoard(board: Board): number {
    return this.evaluateSquares(board.squares, board.side, pieceCount(board));
  }

  evaluateSquares(squares: Uint8Array, side: number, pieces: number): number {
    const [us, them] = this.views;
    this.refresh(us, squares, side);
    this.refresh(them, squares, side ^ 1);
    return this.forward(us, them, pieces);
  }

  /** `raw` for `us`, the side to move. `pieces` counts the kings. */
  forward(us: Accumulator, them: Accumulator, pieces: number): number {
    const { activation, stackOfCount, hasPsqt } = this.architecture;
    const stack = stackOfCount[Math.min(pieces, 32)];
    if (activation === 'squared') return this.squared(us.values, them.values, stack);
    return this.stacked(us.values, them.values, stack) + (hasPsqt ? ((us.psqt[stack] - them.psqt[stack]) / 2) | 0 : 0);
  }

  private squared(us: Int16Array, them: Int16Array, stack: number): number {
    const { weights, biases } = this.weights.layers[0];
    const width = us.length;
    let sum = 0;
    for (let i = 0, at = 2 * stack * width; i < width; i++, at++) {
      const ours = clip(us[i], 255);
      const theirs = clip(them[i], 255);
      sum = (sum + Math.imul(ours * ours, weights[at]) + Math.imul(theirs * theirs, weights[at + width])) | 0;
    }
    return ((sum / 255) | 0) + biases[stack];
  }

  private stacked(us: Int16Array, them: Int16Array, stack: number): number {
    const [x0, x1, x2] = this.inputs;
    const pairwise = this.architecture.activation === 'pairwise';
    const half = x0.length / 2;
    for (let i = 0; i < half; i++) {
      x0[i] = pairwise ? (clip(us[i], 127) * clip(us[i + half], 127)) >> 7 : clip(us[i], 127);
      x0[half + i] = pairwise ? (clip(them[i], 127) * clip(them[i + half], 127)) >> 7 : clip(them[i], 127);
    }
    const y1 = this.affine(0, stack);
    const hidden = pairwise ? y1.length - 1 : y1.length;
    for (let i = 0; i < hidden; i++) {
      if (pairwise) x1[i] = Math.min(127, (y1[i] * y1[i]) / 2 ** 19);
      x1[pairwise ? hidden + i : i] = clip(y1[i] >> 6, 127);
    }
    const y2 = this.affine(1, stack);
    for (let i = 0; i < y2.length; i++) x2[i] = clip(y2[i] >> 6, 127);
    return this.affine(2, stack)[0] + (pairwise ? ((y1[hidden] * OUTPUT_SCALE) / 8128) | 0 : 0);
  }

  private affine(layer: number, stack: number): Int32Array {
    const { weights, biases } = this.weights.layers[layer];
    const x = this.inputs[layer];
    const y = this.outputs[layer];
    for (let output = 0; output < y.length; output++) {
      const row = stack * y.length + output;
      let sum = biases[row];
      for (let i = 0, at = row * x.length; i < x.length; i++) sum = (sum + weights[at + i] * x[i]) | 0;
      y[output] = sum;
    }
    return y;
  }
}
