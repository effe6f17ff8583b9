import type { Architecture } from './architecture.js';

/** A net's numbers, in its integer units and in the order of its file. */
export interface Weights<Input = Int16Array, Dense = Int16Array, Wide = Int32Array> {
  /** [width] */
  bias: Input;
  /** [row][width] */
  rows: Input;
  /** [row][stack], or empty. */
  psqt: Wide;
  /** Weights are [stack][output][paddedInputs], and biases [stack][output]. */
  layers: { weights: Dense; biases: Wide }[];
}

export type FloatWeights = Weights<Float32Array, Float32Array, Float32Array>;

export function allocateWeights<Narrow, Wide>(
  { features, width, hasPsqt, stacks, layers }: Architecture,
  NarrowArray: new (length: number) => Narrow,
  WideArray: new (length: number) => Wide,
): Weights<Narrow, Narrow, Wide> {
  const rows = features.buckets * features.blockRows;
  return {
    bias: new NarrowArray(width),
    rows: new NarrowArray(rows * width),
    psqt: new WideArray(hasPsqt ? rows * stacks : 0),
    layers: layers.map(({ outputs, paddedInputs }) => ({
      weights: new NarrowArray(stacks * outputs * paddedInputs),
      biases: new WideArray(stacks * outputs),
    })),
  };
}
