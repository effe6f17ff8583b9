// A net whose values show a fault. No two rows or buckets are alike, and most of its neurons lie between their clips.
import { Random } from '@ign-train/core/internal';
import type { Architecture, Tensor } from '../architecture.js';
import { NnueNet } from '../net.js';
import { allocateTensors } from '../weights.js';

type Range = [low: number, high: number];

/** About this is the size of its values, which stay far from any engine's clamp. */
const TYPICAL_VALUE = 400;
/** Larger bytes could saturate the 16-bit sums of some AVX2 builds. */
const LARGEST_BYTE = 64;

/** In the net's real numbers. */
function rangeOf({ name }: Tensor, { layers, operations, valueScale }: Architecture): Range {
  const within = (size: number): Range => [-size, size];
  const output = TYPICAL_VALUE / (operations.at(-1)!.scale * valueScale);
  if (name === 'l0w') return within(0.16);
  if (name === 'l0b') return [-0.12, 0.88];
  if (/psqt/i.test(name)) return within(0.15 * output);
  const [, layer, part] = /^l(\d)([wb])$/.exec(name) ?? [];
  if (!layer) return within(0.08);
  const number = Number(layer);
  const isLast = number === layers.length;
  if (part === 'b') return isLast ? within(0.5 * output) : [-0.25, 0.75];
  const gain = isLast ? 6 * output : number === 1 ? 3 : 1.5;
  return within(gain / Math.sqrt(layers[number - 1].inputs));
}

/** It depends on nothing but the architecture, so that a build of the engine can be checked later. */
export function testNet(architecture: Architecture): NnueNet {
  const tensors = allocateTensors(architecture);
  for (const [number, tensor] of Object.values(architecture.tensors).entries()) {
    const { name, type, scale, limit, axes } = tensor;
    const largest = Math.min(limit, type === 'i8' ? LARGEST_BYTE : Infinity);
    // Floats are drawn in steps that they hold exactly.
    const step = type === 'f32' ? 2 ** -16 : 1;
    const [low, high] = rangeOf(tensor, architecture).map(
      (end) => Math.sign(end) * Math.ceil(Math.min(Math.abs(end) * scale, largest) / step),
    );
    const random = new Random(number);
    const values = tensors[name];
    const { size, paddedSize } = axes.at(-1)!;
    for (let row = 0; row < values.length; row += paddedSize) {
      for (let at = row; at < row + size; at++) values[at] = (low + random.below(high - low + 1)) * step;
    }
  }
  return new NnueNet(architecture, tensors);
}
