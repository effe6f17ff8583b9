import type { ModelFamily } from '@ign-train/core';
import { EvalFile } from '../file/eval-file.js';
import { FmModel } from './model.js';
import { architectureToTrain, conversionDefaults, fmDefaults, fmSchemas, type FmParameters } from './parameters.js';
import { reversiSampler } from './samples.js';

/** `edax-linear`, `edax-fm-K` and `edax-fm-K-PATTERN...`, for the shared training loop. */
export const fmFamily: ModelFamily<FmParameters, EvalFile> = {
  game: 'reversi',
  numerics: 1,
  passes: 6,
  architectures: ['edax-fm-32', 'edax-linear'],
  parameterSchemas: fmSchemas,
  owns: (arch) => arch.startsWith('edax'),
  extension: () => '.dat',
  defaults: fmDefaults,
  conversionDefaults,
  // A checkpoint holds validation samples, and those of a stored run without this setting have no mark.
  sampler: ({ standalone }) => reversiSampler(standalone !== undefined),
  createModel: (options) => new FmModel(options),
  readNet: (bytes, path, arch) =>
    EvalFile.resembles(bytes) || /\.dat$/i.test(path)
      ? EvalFile.parse(bytes, path, arch as string | undefined)
      : undefined,
  // Narrower rows are padded with new lanes, and patterns that have no latents here take the linear part.
  canStartFrom(arch, net) {
    const { width } = architectureToTrain(arch as string);
    return net instanceof EvalFile && (width === 0 || net.width <= width);
  },
};
