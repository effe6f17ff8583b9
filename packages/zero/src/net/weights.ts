import { IgnError } from '@ign-train/base';
import { Random } from '@ign-train/core/internal';
import { MOVES, PIECES } from '../encoding.js';
import type { Architecture, PresetLayers } from './architecture.js';
import { MOVE_BIAS, MOVE_SCORES } from './policy-head.js';

export type Weights = Record<string, Float32Array>;

export interface WeightShape {
  /** [inputs, units] for a dense layer, [channels, input channels, size, size] for a convolution. */
  shape: number[];
  /** Of its random starting values; 0 for a bias. */
  deviation: number;
}

const MAX_WEIGHTS = 100e6;
/** The last layers start small, so an untrained net has no opinion to unlearn. */
const OUTPUT_SHRINK = 0.02;

interface Outline {
  width: number;
  /** The weights that it comes straight from. */
  makers: WeightShape[];
}

export const sizeOf = ({ shape }: WeightShape): number => shape.reduce((size, side) => size * side);

/** Finds an architecture's weights, and any mistake in it. */
export function shapesOf({ name: arch, build, encoding = PIECES, hasWdl }: Architecture): Record<string, WeightShape> {
  const shapes: Record<string, WeightShape> = { [MOVE_BIAS]: { shape: [MOVES], deviation: 0 } };
  function need(holds: boolean, cause: string): void {
    if (!holds) throw new IgnError('BAD_ARCHITECTURE', `${arch}: ${cause}`);
  }
  function layer(name: string, shape: number[], units: number, width: number): Outline {
    need(!(`${name}.weight` in shapes), `two layers are named "${name}"`);
    need(Number.isInteger(units) && units > 0, `"${name}" needs a whole number of outputs`);
    const weight = (shapes[`${name}.weight`] = { shape, deviation: 0 });
    weight.deviation = Math.sqrt((2 * units) / sizeOf(weight));
    shapes[`${name}.bias`] = { shape: [units], deviation: 0 };
    return { width, makers: [weight] };
  }
  const layers: PresetLayers<Outline> = {
    dense: (name, { width }, units) => layer(name, [width, units], units, units),
    conv(name, { width }, channels, size) {
      need(width % 64 === 0 && size % 2 === 1, `"${name}" needs planes of 64 squares and an odd size`);
      return layer(name, [channels, width / 64, size, size], channels, 64 * channels);
    },
    relu: ({ width }) => ({ width, makers: [] }),
    slice: (_, start, end) => ({ width: end - start, makers: [] }),
    scale: (input) => input,
    add(first, second) {
      need(first.width === second.width, `cannot add ${first.width} values to ${second.width}`);
      return { width: first.width, makers: [...first.makers, ...second.makers] };
    },
  };
  const { moves, value } = build(layers, { width: encoding.size, makers: [] });
  need(moves.width === MOVE_SCORES, `"moves" has ${moves.width} values, not ${MOVE_SCORES}`);
  const outcomes = hasWdl ? 3 : 1;
  need(value.width === outcomes, `"value" has ${value.width} values, not ${outcomes}`);
  const total = Object.values(shapes).reduce((sum, shape) => sum + sizeOf(shape), 0);
  need(total <= MAX_WEIGHTS, `it has ${total} weights, and the limit is ${MAX_WEIGHTS}`);
  for (const weight of [...moves.makers, ...value.makers]) weight.deviation *= OUTPUT_SHRINK;
  return shapes;
}

export function randomWeights(shapes: Record<string, WeightShape>, seed: number): Weights {
  const random = new Random(seed);
  const draw = (weight: WeightShape): Float32Array =>
    new Float32Array(sizeOf(weight)).map(() => Math.sqrt(3) * weight.deviation * (2 * random.float() - 1) || 0);
  return Object.fromEntries(Object.entries(shapes).map(([name, weight]) => [name, draw(weight)]));
}
