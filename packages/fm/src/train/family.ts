import type { ModelFamily } from '@ign-train/core';
import { EvalFile } from '../file/eval-file.js';
import { FmModel } from './model.js';
import { fmDefaults, fmSchemas, widthOf, type FmParameters } from './parameters.js';
import { reversiSampler } from './samples.js';

/** `edax-linear` and `edax-fm-K`, for the shared training loop. */
export const fmFamily: ModelFamily<FmParameters, EvalFile> = {
  game: 'reversi',
  numerics: 1,
  passes: 6,
  architectures: ['edax-fm-32', 'edax-linear'],
  parameterSchemas: fmSchemas,
  owns: (arch) => arch.startsWith('edax'),
  extension: () => '.dat',
  defaults: fmDefaults,
  sampler: () => reversiSampler,
  createModel: (options) => new FmModel(options),
  readNet: (bytes, path) =>
    EvalFile.resembles(bytes) || /\.dat$/i.test(path) ? EvalFile.parse(bytes, path) : undefined,
  // Narrower rows are padded with new lanes, and a linear model takes the linear part.
  canStartFrom: (arch, net) =>
    net instanceof EvalFile && (widthOf(arch as string) === 0 || net.width <= widthOf(arch as string)),
};
