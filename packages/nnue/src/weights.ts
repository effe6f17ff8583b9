import type { Architecture, Tensors } from './architecture.js';
import { LARGEST } from './description/limits.js';

/**
 * The pieces' table and the layers of a net, in its integer units. They share their memory with its `tensors`, which
 * also have the other tables, and the true types of layers that are not 16-bit weights with 32-bit biases.
 */
export interface Weights<Input = Int16Array, Dense = Int16Array, Wide = Int32Array> {
  /** [width] */
  bias: Input;
  /** [row][width] */
  rows: Input;
  /** [row][output bucket], or empty. */
  psqt: Wide;
  /** Weights are [output bucket][output][paddedInputs], and biases [output bucket][output]. */
  layers: { weights: Dense; biases: Wide }[];
}

export function allocateTensors({ tensors }: Architecture): Tensors {
  const entries = Object.values(tensors).map(({ name, type, length }) => {
    const isWide = type === 'i32' || /^l[1-9]b$/.test(name);
    return [name, new (type === 'f32' ? Float32Array : isWide ? Int32Array : Int16Array)(length)];
  });
  return Object.fromEntries(entries);
}

/** To nearest and ties to even, as the kernel does, within each tensor's type. */
export function quantise(architecture: Architecture, floats: Record<string, Float32Array>): Tensors {
  const tensors = allocateTensors(architecture);
  for (const { name, type } of Object.values(architecture.tensors)) {
    if (type === 'f32') tensors[name].set(floats[name]);
    else round(floats[name], tensors[name], LARGEST[type]);
  }
  return tensors;
}

function round(from: Float32Array, to: Tensors[string], largest: number): void {
  for (let i = 0; i < from.length; i++)
    to[i] = Math.max(-largest - 1, Math.min(largest, from[i] + 1.5 * 2 ** 52 - 1.5 * 2 ** 52));
}

export function weightsOf({ layers }: Architecture, tensors: Tensors): Weights {
  const { l0b: bias, l0w: rows, psqt = new Int32Array() } = tensors;
  const ofLayers = layers.map((_, i) => ({ weights: tensors[`l${i + 1}w`], biases: tensors[`l${i + 1}b`] }));
  return { bias, rows, psqt, layers: ofLayers } as Weights;
}

export function tensorsOf({ bias, rows, psqt, layers }: Weights): Tensors {
  const tensors: Tensors = { l0b: bias, l0w: rows, ...(psqt.length > 0 && { psqt }) };
  layers.forEach(({ weights, biases }, i) =>
    Object.assign(tensors, { [`l${i + 1}w`]: weights, [`l${i + 1}b`]: biases }),
  );
  return tensors;
}
