import { addon, type Backend } from './backend.js';
import type { NnueShape } from './nnue/shape.js';

/** A position is the low halves of 16 bitboards, one for each nibble, then their high halves, then the side to move. */
export const POSITION_WORDS = 33;

/** A quantised net. Its arrays are copied. */
export interface EvaluationNet extends Pick<
  NnueShape,
  'width' | 'activation' | 'stacks' | 'hasPsqt' | 'anchors' | 'anchorMasks' | 'planes' | 'stackOfCount'
> {
  rowCount: number;
  /** [2][64]: the row at which plane 0 begins. */
  anchorRows: Int32Array;
  /** [width] */
  bias: Int16Array;
  /** [row][width] */
  rows: Int16Array;
  /** [row][stack], or empty. */
  psqt: Int32Array;
  /** Weights are [stack][output][inputs, padded to a multiple of 32], and biases [stack][output]. */
  layers: { outputs: number; weights: Int16Array; biases: Int32Array }[];
}

/** Gives `raw` for the side to move. It is the faster, the less a position differs from those before it. */
export type Evaluation = (position: Int32Array) => number;

/** The TypeScript twin is in the engine package, where it shares the forward pass of the nnue package. */
export function createEvaluation(net: EvaluationNet, backend: Exclude<Backend, 'typescript'>): Evaluation {
  return addon<{ createEvaluation: typeof createEvaluation }>().createEvaluation(net, backend);
}
