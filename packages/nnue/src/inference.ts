// A net's output for a position, as its engine computes it.
import { KING, makePiece, NO_PIECE, pieceCount, type Board } from '@ign-train/chess/portable';
import type { Architecture, Numbers, Tensors } from './architecture.js';
import { Arithmetic, AS_THE_ENGINE, UNROUNDED, valueOf } from './arithmetic.js';
import { relationRows } from './relations.js';
import { tensorsOf, weightsOf, type Weights } from './weights.js';

/** One colour's sums over its active features. */
export interface Accumulator {
  values: Int16Array;
  /** A sum for each output bucket, or empty. */
  psqt: Int32Array;
}

/** The pieces' active rows in one colour's view of a board given as 64 pieces. */
export function activeRows({ features }: Architecture, squares: Uint8Array, colour: number): number[] {
  const king = squares.indexOf(makePiece(colour, KING));
  const rows: number[] = [];
  for (let square = 0; square < 64; square++) {
    const row = squares[square] === NO_PIECE ? -1 : features.row(colour, king, squares[square], square);
    if (row >= 0) rows.push(row);
  }
  return rows;
}

function addRows(sums: Numbers | Float64Array, table: Numbers, rows: number[]): void {
  const { length } = sums;
  const rest = rows.length % 4;
  for (const row of rows.slice(0, rest)) for (let i = 0, at = row * length; i < length; i++) sums[i] += table[at + i];
  // Four at a time, which reads and writes the sums a quarter as often.
  for (let first = rest; first < rows.length; first += 4) {
    const [a, b, c, d] = rows.slice(first, first + 4).map((row) => row * length);
    for (let i = 0; i < length; i++) sums[i] += table[a + i] + table[b + i] + table[c + i] + table[d + i];
  }
}

function accumulate<Sums extends Record<'values' | 'psqt', Numbers | Float64Array>>(
  sums: Sums,
  { architecture, tensors }: { architecture: Architecture; tensors: Tensors },
  squares: Uint8Array,
  colour: number,
): Sums {
  const tables = [
    { weights: 'l0w', psqt: 'psqt', active: activeRows(architecture, squares, colour) },
    ...architecture.relations.map((relation) => ({ ...relation, active: relationRows(relation, squares, colour) })),
  ];
  sums.values.set(tensors.l0b);
  sums.psqt.fill(0);
  for (const { weights, psqt, active } of tables) {
    addRows(sums.values, tensors[weights], active);
    addRows(sums.psqt, tensors[psqt], active);
  }
  return sums;
}

export class Inference {
  /** Every array of the net, by the name that its description's `file` uses. */
  readonly tensors: Tensors;
  readonly weights: Weights;
  private readonly arithmetic: Arithmetic;
  private readonly views: Accumulator[];

  constructor(
    readonly architecture: Architecture,
    weights: Weights | Tensors,
  ) {
    this.tensors = 'l0w' in weights ? weights : tensorsOf(weights as Weights);
    this.weights = 'l0w' in weights ? weightsOf(architecture, weights) : (weights as Weights);
    this.arithmetic = new Arithmetic(architecture, this.tensors, AS_THE_ENGINE);
    this.views = [this.createAccumulator(), this.createAccumulator()];
  }

  /** Each layer's inputs in the last evaluation, for a net whose inputs are bytes. */
  get inputs(): Uint8Array[] {
    const { operations, layers } = this.architecture;
    return operations.flatMap((operation) => {
      if (operation.kind !== 'dense') return [];
      const bytes = new Uint8Array(layers[operation.layer].paddedInputs);
      bytes.set(this.arithmetic.vectors[operation.from]);
      return [bytes];
    });
  }

  /** What each of the architecture's operations gave in the last evaluation. */
  get vectors(): readonly Float64Array[] {
    return this.arithmetic.vectors;
  }

  createAccumulator(): Accumulator {
    const { width, hasPsqt, outputBuckets } = this.architecture;
    return { values: new Int16Array(width), psqt: new Int32Array(hasPsqt ? outputBuckets : 0) };
  }

  /** Sets an accumulator from scratch. */
  refresh(accumulator: Accumulator, squares: Uint8Array, colour: number): void {
    accumulate(accumulator, this, squares, colour);
  }

  /** `raw` for the side to move. */
  evaluateBoard(board: Board): number {
    return this.evaluateSquares(board.squares, board.side, pieceCount(board));
  }

  /** The net's value for the side to move, in the engine's unit and rounded as the engine rounds it. */
  valueOfBoard(board: Board): number {
    return valueOf(this.architecture, this.evaluateBoard(board), this.psqt);
  }

  /** The PSQT's part of the last evaluation's `raw`. */
  get psqt(): number {
    return this.vectors[this.architecture.operations.findIndex(({ kind }) => kind === 'psqt')]?.[0] ?? 0;
  }

  evaluateSquares(squares: Uint8Array, side: number, pieces: number): number {
    const [us, them] = this.views;
    this.refresh(us, squares, side);
    this.refresh(them, squares, side ^ 1);
    return this.forward(us, them, pieces);
  }

  /** `raw` for `us`, the side to move. `pieces` counts the kings. */
  forward(us: Accumulator, them: Accumulator, pieces: number): number {
    return this.arithmetic.forward(us, them, pieces);
  }

  /** `raw` in real arithmetic, with nothing rounded. `tensors` may be floats in the same units. */
  realOutput(squares: Uint8Array, side: number, tensors: Tensors = this.tensors): number {
    const { architecture } = this;
    const { values, psqt } = this.views[0];
    const [us, them] = [side, side ^ 1].map((colour) => {
      const sums = { values: new Float64Array(values.length), psqt: new Float64Array(psqt.length) };
      return accumulate(sums, { architecture, tensors }, squares, colour);
    });
    const pieces = squares.subarray(0, 64).reduce((count, piece) => count + Number(piece !== NO_PIECE), 0);
    return new Arithmetic(architecture, tensors, UNROUNDED).forward(us, them, pieces);
  }
}
