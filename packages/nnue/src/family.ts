import type { ModelFamily } from '@ign-train/core';
import { loadNet } from '@ign-train/core/internal';
import { KNOWN_ARCHITECTURES, parseArchitecture } from './architecture.js';
import { NnueNet } from './net.js';
import { NnueModel } from './train/model.js';
import { nnueDefaults, nnueSchemas, type NnueParameters } from './train/parameters.js';
import { NnueSampler } from './train/samples.js';

export const nnueFamily: ModelFamily<NnueParameters, NnueNet> = {
  game: 'chess',
  numerics: 1,
  architectures: KNOWN_ARCHITECTURES,
  parameterSchemas: nnueSchemas,
  owns: (arch) => /_\d+x2-/i.test(arch),
  extension: (arch) => (parseArchitecture(arch).activation === 'squared' ? '.bin' : '.nnue'),
  defaults: nnueDefaults,
  sampler: (parameters) => new NnueSampler(parameters),
  createModel: (options) => new NnueModel(options),
  readNet: (bytes, path, arch) => NnueNet.read(bytes, path, arch),
};

/** Reads a net file. `arch` is needed only for one in bullet's layout that has neither our label nor a manifest. */
export async function loadNnueNet(path: string, arch?: string): Promise<NnueNet> {
  return (await loadNet([nnueFamily], path, arch)).net as NnueNet;
}
