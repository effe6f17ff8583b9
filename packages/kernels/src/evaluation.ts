import { addon, type Backend } from './backend.js';
import { planProgram, type NnuePlan } from './nnue/plan.js';
import type { NnueProgram } from './nnue/program.js';

/**
 * A position is the low halves of 16 bitboards, one for each nibble, then their high halves, then the side to move.
 * In one more word, an evaluation leaves the PSQT's part of `raw`.
 */
export const POSITION_WORDS = 34;

/** A quantised net's numbers, in the sizes of its program. They are copied. */
export interface ProgramWeights {
  /** Of the pieces' table. */
  rowCount: number;
  /** [2][64]: the row at which plane 0 begins. */
  anchorRows: Int32Array;
  /** [width] */
  bias: Int16Array;
  /** The pieces', and then one for each relation. Rows are [row][width], and the PSQT [row][output bucket] or empty. */
  tables: { rows: Int16Array; psqt: Int32Array }[];
  /** Weights are [output bucket][output][inputs], and biases [output bucket][output]. */
  layers: Record<'weights' | 'biases', Int32Array | Float32Array>[];
}

/** Gives `raw` for the side to move. It is the faster, the less a position differs from those before it. */
export type Evaluation = (position: Int32Array) => number;

/** The TypeScript twin is the forward pass of the nnue package. */
export function createProgramEvaluation(
  program: NnueProgram,
  weights: ProgramWeights,
  backend: Exclude<Backend, 'typescript'>,
): Evaluation {
  const native = addon<{ createEvaluation(plan: NnuePlan, weights: ProgramWeights, backend: Backend): Evaluation }>();
  return native.createEvaluation(planProgram(program), weights, backend);
}
