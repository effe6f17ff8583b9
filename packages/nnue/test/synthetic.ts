import { parseArchitecture } from '../src/architecture.js';
import { NnueNet } from '../src/net.js';
import { allocateWeights } from '../src/weights.js';

const denseLimits: Record<string, number[]> = {
  'halfkp_256x2-32-32': [4, 16, 127],
  'halfkav2_512x2-16-32': [3, 24, 127],
  'halfkav2_hm_1024x2-8-32': [2, 32, 127],
  'halfkav2_hm_1024x2-15-32': [6, 20, 127],
};

/** The seeded net that the engines were given when they printed the golden values. */
export function syntheticNet(arch: string, seed: number, limits = denseLimits[arch] ?? [12, 30, 127]) {
  function draw(values: Int16Array | Int32Array, low: number, high: number) {
    for (let i = 0; i < values.length; i++) {
      seed = (seed + 0x6d2b79f5) | 0;
      let t = Math.imul(seed ^ (seed >>> 15), seed | 1);
      t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
      values[i] = low + (((t ^ (t >>> 14)) >>> 0) % (high - low + 1));
    }
  }
  const architecture = parseArchitecture(arch);
  const weights = allocateWeights(architecture, Int16Array, Int32Array);
  draw(weights.bias, -32, 96);
  draw(weights.rows, -24, 24);
  draw(weights.psqt, -4000, 4000);
  for (let stack = 0; stack < architecture.stacks; stack++) {
    architecture.layers.forEach(({ inputs, paddedInputs, outputs }, layer) => {
      draw(weights.layers[layer].biases.subarray(stack * outputs, (stack + 1) * outputs), -2000, 6000);
      for (let row = stack * outputs; row < (stack + 1) * outputs; row++) {
        draw(
          weights.layers[layer].weights.subarray(row * paddedInputs, row * paddedInputs + inputs),
          -limits[layer],
          limits[layer],
        );
      }
    });
  }
  return new NnueNet(
    architecture,
    weights,
    architecture.activation === 'squared' ? undefined : Buffer.from(`synthetic ${arch}`),
  );
}
