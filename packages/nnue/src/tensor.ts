import type { AxisName, NumberType } from './description/types.js';

export interface Axis {
  readonly name: AxisName;
  readonly size: number;
  /** With the padding that follows. */
  readonly paddedSize: number;
}

/**
 * One array of a net, the last axis fastest:
 *
 * - `l0w`, `threats`, `pairs`: [row][width]; `l0b`: [width]
 * - `psqt`, `threatPsqt`, `pairPsqt`: [row][bucket]
 * - `l1w` and on: [bucket][output][paddedInputs]; `l1b` and on: [bucket][output]
 */
export interface Tensor {
  readonly name: string;
  readonly length: number;
  /** The slowest first. */
  readonly axes: readonly Axis[];
  /** What the engine computes with. */
  readonly type: NumberType;
  /** The number that stands for 1. */
  readonly scale: number;
  /** Training keeps values within ± this, in the same unit. With a factoriser, each of the two parts gets half. */
  readonly limit: number;
}

/** By the tensor's name. `i8` ones are held in 16 bits. */
export type Tensors = Record<string, Numbers>;
export type Numbers = Int16Array | Int32Array | Float32Array;
