import { Random } from '@ign-train/core/internal';

const POWER_ITERATIONS = 12;

export const median = (values: number[]): number => Float64Array.from(values).sort()[values.length >> 1] ?? 0;

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function addScaled(to: Float64Array, from: Float64Array, factor: number): void {
  for (let i = 0; i < to.length; i++) to[i] += factor * from[i];
}

/** Scales a vector to length 1, unless it is all but zero. */
export function normalise(vector: Float64Array): boolean {
  const length = Math.sqrt(dot(vector, vector));
  if (length > 1e-9) for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return length > 1e-9;
}

/** Finds the strongest principal components by power iteration, and projects each out. */
export function removeCommonPatterns(neurons: Float64Array[], count: number): void {
  const random = new Random(1);
  for (let removed = 0; removed < count; removed++) {
    let pattern = neurons[0].map(() => random.float() - 0.5);
    for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
      const next = new Float64Array(pattern.length);
      for (const neuron of neurons) addScaled(next, neuron, dot(neuron, pattern));
      if (!normalise((pattern = next))) return;
    }
    for (const neuron of neurons) addScaled(neuron, pattern, -dot(neuron, pattern));
  }
}
