import { clamp, roundWithin } from './reference-adam.js';
import type { DenseLayer } from './reference-layers.js';
import type { NnueShape } from './shape.js';

/** One position's way from its clipped activations (its own, then its opponent's) to the output, and back. */
export interface Pass {
  raw: number;
  /** Gives the gradients at the activations. */
  backward(slope: number): Int32Array;
}

const f = Math.fround;
const clip = (y: number): number => clamp(y >> 6, 0, 127);
const isOpen = (y: number): boolean => y > 0 && y < 127 * 64;
const saturate = (value: number): number => clamp(value, -32768, 32767);

export function stackPass(
  shape: NnueShape,
  [first, second, last]: DenseLayer[],
  stack: number,
  clipped: Int32Array,
): Pass {
  const pairwise = shape.activation === 'pairwise';
  const half = shape.width / 2;
  const factorAt = (product: number): number => (product < half ? product : product + half);
  const x0 = pairwise
    ? new Int32Array(shape.width).map((_, i) => (clipped[factorAt(i)] * clipped[factorAt(i) + half]) >> 7)
    : clipped;
  const y1 = first.forward(stack, x0);
  const hidden = y1.subarray(0, y1.length - Number(pairwise));
  const squares = pairwise ? hidden.map((y) => Math.min(127, (y * y) / 2 ** 19)) : [];
  const x1 = Int32Array.of(...squares, ...hidden.map(clip));
  const y2 = second.forward(stack, x1);
  const x2 = y2.map(clip);
  const raw = last.forward(stack, x2)[0] + (pairwise ? Math.trunc(y1[hidden.length] * shape.skipScale) : 0);

  function backward(slope: number): Int32Array {
    const deltas2 = last
      .backward(stack, x2, Int32Array.of(slope))
      .map((sum, i) => (isOpen(y2[i]) ? (sum + 64) >> 7 : 0));
    const atX1 = second.backward(stack, x1, deltas2);
    const deltas1 = y1.map((y, i) => {
      if (i === hidden.length) return roundWithin((slope * shape.skipScale) / 2, 32767);
      const plain = isOpen(y) ? f(atX1[squares.length + i]) / 64 : 0;
      const squared = pairwise && Math.abs(y) < 8160 ? f(f(atX1[i]) * y) / 2 ** 18 : 0;
      return roundWithin(plain + squared, 32767);
    });
    const atX0 = first.backward(stack, x0, deltas1).map((sum) => saturate((sum + 8) >> 4));
    if (!pairwise) return atX0;
    const gradients = new Int32Array(clipped.length);
    atX0.forEach((gradient, i) => {
      gradients[factorAt(i)] = (gradient * clipped[factorAt(i) + half] + 64) >> 7;
      gradients[factorAt(i) + half] = (gradient * clipped[factorAt(i)] + 64) >> 7;
    });
    return gradients;
  }
  return { raw, backward };
}

export function squaredPass([{ weights, biases }]: DenseLayer[], stack: number, clipped: Int32Array): Pass {
  const rounded = weights.rounded.subarray(stack * clipped.length);
  const sum = clipped.reduce((total, x, i) => (total + x * x * rounded[i]) | 0, 0);
  function backward(slope: number): Int32Array {
    biases.groupGradients[0] += slope;
    return clipped.map((x, i) => {
      weights.groupGradients[i] += (slope * ((x * x) >> 1) + 128) >> 8;
      return saturate((slope * x * rounded[i] + 4096) >> 13);
    });
  }
  return { raw: Math.trunc(sum / 255) + biases.rounded[stack], backward };
}
