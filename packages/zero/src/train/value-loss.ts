// The loss of a value head, and its gradient, for one position.
import { softmax } from '../encoding.js';
import type { Labels } from './samples.js';

/** A game's result is a far noisier label than a score, so it gets little say in what the layers below learn. */
const DRAW_WEIGHT = 0.2;

export interface ValueLosses {
  /** The squared error of the value. */
  valueLoss: number;
  /** That of the chance of a draw, already weighted. */
  drawLoss: number;
}

/** Adds to `sums`, and writes the gradient of what it added to `slopes`, times `weight` and over `batch`. */
type ValueLoss = (
  outputs: Float32Array,
  labels: Labels,
  weight: number,
  batch: number,
  slopes: Float32Array,
  sums: ValueLosses,
) => void;

export const tanhLoss: ValueLoss = (outputs, { value }, weight, batch, slopes, sums) => {
  const guess = Math.tanh(outputs[0]);
  slopes[0] = (weight * 2 * (guess - value) * (1 - guess * guess)) / batch;
  sums.valueLoss += (guess - value) ** 2;
};

const chances = new Float64Array(3);

/**
 * A score says how far wins outweigh losses, but not how likely a draw is. So their difference learns the same target as
 * a single value does, and only the draw learns from results alone. No model of draws by score has to be assumed.
 */
export const wdlLoss: ValueLoss = (outputs, { value, result }, weight, batch, slopes, sums) => {
  chances.set(outputs);
  softmax(chances, 3);
  const guess = chances[0] - chances[2];
  const draw = chances[1];
  const drawError = Number.isNaN(result) ? 0 : draw - Number(result === 0);
  for (let i = 0; i < 3; i++) {
    const byValue = (guess - value) * (1 - i - guess);
    const byDraw = DRAW_WEIGHT * drawError * (Number(i === 1) - draw);
    slopes[i] = (weight * 2 * chances[i] * (byValue + byDraw)) / batch;
  }
  sums.valueLoss += (guess - value) ** 2;
  sums.drawLoss += DRAW_WEIGHT * drawError ** 2;
};
