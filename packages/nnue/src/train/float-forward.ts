import { SKIP_SCALE, type Architecture } from '../architecture.js';
import { activeRows } from '../inference.js';
import type { Weights } from '../weights.js';
import type { SamplePosition } from './samples.js';

type Numbers = ArrayLike<number>;

const clip = (value: number, ceiling = 127): number => Math.max(0, Math.min(ceiling, value));
/** A shift rounds down, and so loses almost half a unit on average. */
const unshifted = (value: number, divisor: number): number => clip((value - (divisor - 1) / 2) / divisor);

/** `raw` in real arithmetic: the integer forward pass with nothing rounded. */
export function floatForward(
  architecture: Architecture,
  weights: Weights<Numbers, Numbers, Numbers>,
  { squares, side, pieces }: SamplePosition,
): number {
  const { width, one, activation, stacks, hasPsqt, layers } = architecture;
  const stack = architecture.stackOfCount[pieces];
  let psqt = 0;
  const views = [side, side ^ 1].map((colour) => {
    const sums = Float64Array.from(weights.bias);
    for (const row of activeRows(architecture, squares, colour)) {
      for (let i = 0; i < width; i++) sums[i] += weights.rows[row * width + i];
      if (hasPsqt) psqt += weights.psqt[row * stacks + stack] * (colour === side ? 0.5 : -0.5);
    }
    return Array.from(sums, (sum) => clip(sum, one));
  });
  const affine = (layer: number, x: number[]): number[] =>
    Array.from({ length: layers[layer].outputs }, (_, output) => {
      const row = stack * layers[layer].outputs + output;
      const values = weights.layers[layer].weights;
      let sum = weights.layers[layer].biases[row];
      for (let i = 0, at = row * layers[layer].paddedInputs; i < x.length; i++) sum += values[at + i] * x[i];
      return sum;
    });
  const hidden = (y: number[]): number[] => y.map((value) => unshifted(value, 64));
  const products = (view: number[]): number[] =>
    view.slice(width / 2).map((value, i) => unshifted(value * view[i], 128));

  if (activation === 'squared')
    return affine(
      0,
      views[0].concat(views[1]).map((x) => (x * x) / one),
    )[0];
  if (activation === 'clipped')
    return psqt + affine(2, hidden(affine(1, hidden(affine(0, views[0].concat(views[1]))))))[0];
  const y1 = affine(0, products(views[0]).concat(products(views[1])));
  const skip = y1.pop()! * SKIP_SCALE;
  const x1 = [...y1.map((y) => unshifted(y * y, 2 ** 19)), ...hidden(y1)];
  return psqt + skip + affine(2, hidden(affine(1, x1)))[0];
}
