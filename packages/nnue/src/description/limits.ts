import { IgnError } from '@ign-train/base';
import type { Axis, Tensor } from '../architecture.js';
import type { AxisName, NumberType } from './types.js';

export const MAX_WIDTH = 4096;
export const WIDTH_STEP = 16;
export const MAX_LAYERS = 6;
export const MAX_HIDDEN = 128;
export const MAX_HIDDEN_INPUTS = 512;
export const MAX_BUCKETS = 32;
export const MAX_WEIGHTS = 2 ** 28;
export const MAX_FILE_BYTES = 2 ** 30;

export const LARGEST: Record<NumberType, number> = { i8: 127, i16: 32767, i32: 2 ** 31 - 1, f32: 3e38 };

/** `key` is the path to the value at fault, as the schema's messages write it. */
export function refuse(key: string, cause: string): never {
  throw new IgnError('BAD_ARCHITECTURE', `"${key}" ${cause}`);
}

/** No key is passed over in silence. */
export function refuseAny<T extends object>(key: string, given: T, names: (keyof T & string)[], cause: string): void {
  const name = names.find((one) => given[one] !== undefined);
  if (name) refuse(`${key}.${name}`, `has no effect ${cause}`);
}

export const shortNumber = (value: number): number => Number(value.toPrecision(7));

/** Engines take 127² / 128 for 127, and the like. More than that is a mistake in a scale or a shift. */
export const isSameScale = (a: number, b: number): boolean => Math.abs(a / b - 1) < 0.02;

export const axis = (name: AxisName, size: number, paddedSize = size): Axis => ({ name, size, paddedSize });

/** `key` is where the description gives its type, scale and limit. */
export function makeTensor(key: string, tensor: Omit<Tensor, 'length'>): Tensor {
  const { type, scale, limit, axes } = tensor;
  if (limit > LARGEST[type]) refuse(`${key}.limit`, `is ${limit}, which overflows ${type}`);
  if (type !== 'f32' && !Number.isInteger(limit))
    refuse(`${key}.limit`, `counts in the stored integers, where 1 is ${shortNumber(scale)}, so it cannot be ${limit}`);
  if (scale > 8 * LARGEST[type])
    refuse(
      key,
      `stores 1 as ${shortNumber(scale)}, so that even 1/8 overflows ${type}; lower the scale or widen the type`,
    );
  return { ...tensor, length: axes.reduce((length, { paddedSize }) => length * paddedSize, 1) };
}
