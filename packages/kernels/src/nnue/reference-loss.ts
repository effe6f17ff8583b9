import type { NnuePlan } from './plan.js';
import type { Position } from './reference-position.js';
import { clamp, roundWithin } from './reference-rounding.js';

function sigmoid(x: number): number {
  const small = clamp(x, -30, 30) * (-1 / 64);
  let power = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24 + small * (1 / 120)))));
  for (let i = 0; i < 6; i++) power *= power;
  return 1 / (1 + power);
}

function raise(base: number, exponent: number): number {
  let [power, root] = [1, base * base];
  for (let bits = Math.trunc(exponent * 2 ** 20), bit = 2 ** 21; bits; bits &= ~bit, bit /= 2) {
    if (bits & bit) power *= root;
    root = Math.sqrt(root);
  }
  return power;
}

/** A position's loss, and its slope at `raw` on the kernel's fixed scale. */
export function lossAt(
  { outputScale, outputOffset, sigmoidScale, lossExponent }: NnuePlan,
  { label, result, scale }: Position,
  scoreWeight: number,
  raw: number,
): { loss: number; slope: number } {
  const perScore = 1 / sigmoidScale;
  const prediction = sigmoid((raw * outputScale * scale + outputOffset) * perScore);
  const weight = result & 4 ? 1 : result & 8 ? 0 : scoreWeight;
  const target = weight * sigmoid(label * perScore) + (1 - weight) * ((result & 3) / 2);
  const error = prediction - target + 0 * (label + raw);
  const power = lossExponent === 2 ? Math.abs(error) : raise(Math.abs(error), lossExponent - 1);
  const pull = Math.sign(error) * power * (0.25 / raise(0.25, lossExponent - 1));
  return {
    loss: power * Math.abs(error),
    slope: roundWithin(65534 * pull * prediction * (1 - prediction) * scale, 32767),
  };
}
