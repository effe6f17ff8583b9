import { readLimited } from '@ign-train/base/internal';
import type { ModelFamily } from '@ign-train/core';
import { resemblesOnnx } from '@ign-train/core/internal';
import { ZeroNet } from './net/net.js';
import { openNetwork } from './node-runtime.js';
import { ZeroModel } from './train/model.js';
import { zeroDefaults, zeroSchemas, type ZeroParameters } from './train/parameters.js';
import { zeroSampler } from './train/samples.js';
import { loadTensorFlow } from './train/tensorflow.js';

const MAX_BYTES = 1 << 30;

/** `zero` and `zero-NAME`, for the shared training loop. */
export const zeroFamily: ModelFamily<ZeroParameters, ZeroNet> = {
  game: 'chess',
  numerics: null,
  passes: 4,
  architectures: ['zero', 'zero-wdl'],
  parameterSchemas: zeroSchemas,
  owns: (arch) => /^zero(-|$)/i.test(arch),
  extension: () => '.onnx',
  defaults: zeroDefaults,
  prepare: async (options) => void (await loadTensorFlow(options)),
  sampler: zeroSampler,
  createModel: (options) => new ZeroModel(options),
  readNet: (bytes, path) => (resemblesOnnx(bytes, path) ? ZeroNet.read(bytes, path, openNetwork) : undefined),
};

export async function loadZeroNet(path: string): Promise<ZeroNet> {
  return ZeroNet.read(await readLimited(path, MAX_BYTES), path, openNetwork);
}
