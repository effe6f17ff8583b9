import { NNUE_SAMPLE_WORDS } from '@ign-train/kernels/internal';
import { isStockfishFormat } from '../files/identify.js';
import type { NnueNet } from '../net.js';
import type { FloatTensors } from './kernel-state.js';
import { positionOfSample } from './samples.js';

const GAP_POSITIONS = 1000;
/** A wider net is measured on fewer in proportion, so that it takes no longer. */
const GAP_WIDTH = 256;
const twoPlaces = (value: number): number => Math.round(100 * value) / 100;

/**
 * In centipawns, against the integer net: `meanGap` is for the trained weights in real arithmetic. Training only ever
 * computes with those rounded weights; `unroundedGap` is for the floats behind them, which it does not tune to be used.
 */
export function measureGap(net: NnueNet, floats: FloatTensors, samples: Uint32Array): Record<string, number> {
  const available = samples.length / NNUE_SAMPLE_WORDS;
  const positions = Math.min(available, Math.ceil(GAP_POSITIONS * Math.min(1, GAP_WIDTH / net.architecture.width)));
  let sum = 0;
  let maxGap = 0;
  let unroundedSum = 0;
  for (let i = 0; i < positions; i++) {
    const position = positionOfSample(samples, Math.floor((i * available) / positions));
    const raw = net.evaluateSquares(position.squares, position.side, position.pieces);
    const [gap, unrounded] = [net.tensors, floats].map(
      (weights) =>
        Math.abs(net.realOutput(position.squares, position.side, weights) - raw) *
        net.architecture.valueScale *
        position.factor,
    );
    sum += gap;
    maxGap = Math.max(maxGap, gap);
    unroundedSum += unrounded;
  }
  const [meanGap, unroundedGap] = [sum / positions, unroundedSum / positions].map(twoPlaces);
  return positions ? { gapPositions: positions, meanGap, maxGap: twoPlaces(maxGap), unroundedGap } : {};
}

/** Inputs `first`, `first + 1` and the same `distance` on, whose products one saturating 16-bit sum holds. */
interface Quad {
  layer: number;
  inputs: number[];
  weights: number[];
}

/** By output bucket, the sums that could pass 16 bits at all. Most nets have few or none. */
function riskyQuads({ architecture: { layers, outputBuckets, features }, weights }: NnueNet): Quad[][] {
  const quads: Quad[][] = Array.from({ length: outputBuckets }, () => []);
  layers.slice(0, 2).forEach(({ paddedInputs, outputs }, layer) => {
    // From 14.1, which brought the mirrored features, a wide layer adds up neighbouring registers, not neighbouring words.
    const distance = paddedInputs >= 128 && features.name === 'halfkav2_hm' ? 32 : 4;
    for (let row = 0; row < outputBuckets * outputs; row++) {
      for (let first = 0; first < paddedInputs; first += 2) {
        if (first & distance) continue;
        const inputs = [first, first + 1, first + distance, first + distance + 1];
        const four = inputs.map((input) => weights.layers[layer].weights[row * paddedInputs + input]);
        const reach = (sign: number): number => four.reduce((sum, weight) => sum + 127 * Math.max(0, sign * weight), 0);
        if (Math.max(reach(1), reach(-1)) > 32767)
          quads[Math.floor(row / outputs)].push({ layer, inputs, weights: four });
      }
    }
  });
  return quads;
}

/** How many positions the AVX2 builds of Stockfish 14 to 15.1 would evaluate differently. */
export function countSaturating(net: NnueNet, samples: Uint32Array): number {
  // Those versions read only their own format, with a PSQT and no compression.
  const { hasPsqt, sections } = net.architecture;
  const isTheirs = hasPsqt && isStockfishFormat(net.architecture) && sections.every(({ kind }) => kind !== 'leb128');
  const quads = isTheirs ? riskyQuads(net) : [];
  if (quads.every((ofBucket) => ofBucket.length === 0)) return 0;
  let count = 0;
  for (let number = 0; number < samples.length / NNUE_SAMPLE_WORDS; number++) {
    const { squares, side, pieces } = positionOfSample(samples, number);
    const risky = quads[net.architecture.outputBucketOfCount[pieces]];
    if (risky.length) net.evaluateSquares(squares, side, pieces);
    const layerInputs = net.inputs;
    const sums = risky.map(({ layer, inputs, weights }) =>
      inputs.reduce((sum, input, i) => sum + layerInputs[layer][input] * weights[i], 0),
    );
    if (sums.some((sum) => sum > 32767 || sum < -32768)) count++;
  }
  return count;
}
