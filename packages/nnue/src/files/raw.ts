// bullet's raw.bin: the floats of the tensors that a description's `rawFile` lists, one after another. Each is in real
// numbers, with its inputs slowest, and a factoriser is a tensor of its own.
import { IgnError } from '@ign-train/base';
import type { Architecture } from '../architecture.js';
import { factorised, factoriserOf } from '../description/raw-file.js';
import { layoutOf } from './layout.js';

type Floats = Record<string, Float32Array>;

/** How many output buckets, inputs and outputs the stored tensor has, and how far apart the net holds its outputs. */
function shapeOf(
  { tensors, layers, features, outputBuckets, width }: Architecture,
  name: string,
): Record<string, number> {
  const isFactoriser = !(name in tensors);
  const layer = /^l[1-9][wf]$/.test(name) && layers[Number(name[1]) - 1];
  if (layer)
    return {
      buckets: isFactoriser ? 1 : outputBuckets,
      inputs: layer.inputs,
      outputs: layer.outputs,
      stride: layer.paddedInputs,
    };
  const length = isFactoriser ? features.blockRows * width : tensors[name].length;
  return { buckets: 1, inputs: length, outputs: 1, stride: length };
}

export function rawBytes(architecture: Architecture): number {
  const shapes = (architecture.description.rawFile ?? []).map((name) => shapeOf(architecture, name));
  return shapes.reduce((sum, { buckets, inputs, outputs }) => sum + 4 * buckets * inputs * outputs, 0);
}

/** Where both would have this size, the file is the engine's. */
export const isRawFile = (architecture: Architecture, bytes: Buffer): boolean =>
  bytes.length > 0 &&
  bytes.length === rawBytes(architecture) &&
  bytes.length !== layoutOf(architecture.sections, bytes).offsets.at(-1);

/** In the net's integer units and its order, but not rounded. */
export function readRawFile(architecture: Architecture, bytes: Buffer, path: string): Floats {
  const floats: Floats = {};
  let at = 0;
  for (const name of architecture.description.rawFile!) {
    const { buckets, inputs, outputs, stride } = shapeOf(architecture, name);
    const { scale } = architecture.tensors[name] ?? architecture.tensors[factorised(name)];
    const values = (floats[name] = new Float32Array(buckets * outputs * stride));
    for (let input = 0; input < inputs; input++) {
      for (let output = 0; output < buckets * outputs; output++, at += 4) {
        const value = bytes.readFloatLE(at);
        if (!(Math.abs(value) < 1e6))
          throw new IgnError(
            'BAD_NET',
            `${path}: byte ${at}: ${name} holds ${value}; is this the raw.bin of ${architecture.name}?`,
          );
        values[output * stride + input] = value * scale;
      }
    }
  }
  return floats;
}

/** With each factoriser added to every bucket of its tensor. */
export function mergeFactorisers(floats: Floats): Floats {
  const entries = Object.entries(floats).map(([name, values]) => {
    const shared = factoriserOf(name) === name ? undefined : floats[factoriserOf(name)];
    return [name, shared ? values.map((value, i) => value + shared[i % shared.length]) : values];
  });
  return Object.fromEntries(entries);
}
