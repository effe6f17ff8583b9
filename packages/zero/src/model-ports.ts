// For a program that runs a zero net's ONNX file by itself.
import type { Board } from '@ign-train/chess';
import { moveIndex, orientation, PIECES } from './encoding.js';
import { RELATIONS } from './relations.js';

/** One position's row of the model's `board` input. */
export function inputsOf(board: Board, kind: 'zero' | 'zero-wdl'): Float32Array {
  const { size, encode } = kind === 'zero' ? PIECES : RELATIONS;
  const inputs = new Float32Array(size);
  encode(board, orientation(board.side), inputs, 0);
  return inputs;
}

/** Where the model's `policy` output has the logit of one of this position's legal moves. */
export const policyIndex = (board: Board, move: number): number => moveIndex(move, orientation(board.side));
