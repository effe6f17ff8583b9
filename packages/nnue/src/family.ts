import type { ModelFamily } from '@ign-train/core';
import { loadNet } from '@ign-train/core/internal';
import { prepareDevice } from '@ign-train/kernels/internal';
import type { NetDescription } from './description/types.js';
import { diagnoseNet } from './diagnosis/diagnose.js';
import { isStockfishFormat } from './files/identify.js';
import { Growth } from './grow.js';
import { architectureOfPlan, isDescribedName, isDescriptionFile, parseArchitecture } from './named.js';
import { resolveArchitecture } from './load-architecture.js';
import { prepareToRead } from './files/zstd.js';
import { NnueNet } from './net.js';
import { KNOWN_ARCHITECTURES } from './presets/names.js';
import { checkLearning } from './train/check-learning.js';
import { conversionDefaults } from './train/conversion.js';
import { fitFilters } from './train/filters/fit.js';
import { checkFilters, filterSchemas } from './train/filters/settings.js';
import { stateExporter } from './train/export.js';
import { stageLearningSchemas } from './train/learning.js';
import { NnueModel } from './train/model.js';
import { nnueDefaults, nnueSchemas, type NnueParameters } from './train/parameters.js';
import { NnueSampler } from './train/samples.js';

export const nnueFamily: ModelFamily<NnueParameters, NnueNet> = {
  game: 'chess',
  numerics: 1,
  architectures: KNOWN_ARCHITECTURES,
  parameterSchemas: nnueSchemas,
  stageParameters: Object.keys({ ...stageLearningSchemas, ...filterSchemas }),
  owns: (arch) => /_\d+x2-/i.test(arch) || isDescribedName(arch) || isDescriptionFile(arch),
  resolve: resolveArchitecture,
  extension: (arch) => (isStockfishFormat(parseArchitecture(arch)) ? '.nnue' : '.bin'),
  defaults: nnueDefaults,
  conversionDefaults,
  check(plan) {
    checkLearning(architectureOfPlan(plan), plan);
    checkFilters(plan);
  },
  fit: fitFilters,
  runsOnDevices: true,
  prepare: ({ device }) => prepareDevice(device),
  sampler: (parameters) => new NnueSampler(parameters),
  createModel: (options) => new NnueModel(options),
  exporter: stateExporter,
  async readNet(bytes, path, arch) {
    await prepareToRead(bytes);
    return NnueNet.read(bytes, path, arch);
  },
  diagnose: diagnoseNet,
  canStartFrom(arch, net) {
    const architecture = parseArchitecture(arch);
    return architecture.name === net.arch || Boolean(new Growth(net.architecture, architecture));
  },
};

/** Reads a net file. `arch`, a preset, a description or its file, is needed only if neither the file nor a manifest tells. */
export async function loadNnueNet(path: string, arch?: string | NetDescription): Promise<NnueNet> {
  return (await loadNet([nnueFamily], path, arch)).net as NnueNet;
}
