import type { NnueLoss } from './interface.js';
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
  let power = 1;
  let root = base * base;
  for (let bits = Math.trunc(exponent * 2 ** 20), bit = 2 ** 21; bits; bits &= ~bit, bit /= 2) {
    if (bits & bit) power *= root;
    root = Math.sqrt(root);
  }
  return power;
}

/** Of the slope, which then fills 16 bits. */
const SLOPE_SCALE = 65534;

/** With this, an error of 1/4 has the slope of the square, whatever the exponent. */
const pullScale = (exponent: number): number => 0.25 / raise(0.25, exponent - 1);

/** The kernel's gradients at `raw` are the true ones times this. */
export function gradientScale({ outputScale }: NnuePlan, { exponent, sigmoidScale }: NnueLoss): number {
  return (((SLOPE_SCALE * pullScale(exponent)) / exponent) * sigmoidScale) / outputScale;
}

function sigmoidPair(score: number, offset: number, scale: number): number[] {
  return [score - offset, score + offset].map((shifted) => sigmoid(shifted * (1 / scale)));
}

const mean = ([low, high]: number[]): number => 0.5 * (low + high);

/** A position's loss, and its slope at `raw` on the kernel's fixed scale. */
export function lossAt(
  { outputScale, outputOffset }: NnuePlan,
  { label, result, scale }: Position,
  { scoreWeight, sigmoidScale, sigmoidOffset, labelScale, labelOffset, exponent, asymmetry }: NnueLoss,
  raw: number,
): { loss: number; slope: number } {
  const predictions = sigmoidPair(raw * outputScale * scale + outputOffset, sigmoidOffset, sigmoidScale);
  const weight = result & 4 ? 1 : result & 8 ? 0 : scoreWeight;
  const target = weight * mean(sigmoidPair(label, labelOffset, labelScale)) + (1 - weight) * ((result & 3) / 2);
  const error = mean(predictions) - target + 0 * (label + raw);
  const cost = error > 0 ? 1 + asymmetry : 1;
  const power = (exponent === 2 ? Math.abs(error) : raise(Math.abs(error), exponent - 1)) * cost;
  const pull = Math.sign(error) * power * pullScale(exponent);
  const slopes = predictions.map((prediction) => SLOPE_SCALE * pull * prediction * (1 - prediction) * scale);
  return { loss: power * Math.abs(error), slope: roundWithin(mean(slopes), 32767) };
}
