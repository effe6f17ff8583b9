import { existsSync } from 'node:fs';
import { ARGUMENT, forceOption, option, REQUIRED } from '@ign-train/base/internal';
import { manifestPath, signingOption, signingOptions } from '@ign-train/provenance/internal';
import { MAX_VISITS } from '@ign-train/zero/internal';
import { archOption } from './arch.js';

const netFile = option.path('a net or a checkpoint', ARGUMENT);

/** How a net is opened. */
export const netOptions = {
  arch: archOption("a name or a description's file, for a net that has neither a header nor a manifest"),
};

export const netInfoOptions = { file: netFile, ...netOptions };

export const evaluateNetOptions = {
  file: netFile,
  positions: option.path('a file with one FEN or OBF position a line', REQUIRED),
  nodes: option.count('with a zero net, also search this many simulations, and show the visits', {
    maximum: MAX_VISITS,
  }),
  ...netOptions,
};

const withoutLineage = ({ file = '', checkpoint = file }: { file?: string; checkpoint?: string }): string | false =>
  existsSync(checkpoint) &&
  !existsSync(manifestPath(checkpoint)) &&
  'on a net without a manifest, whose copy gets none';

const writeOptions = {
  kit: option.path('also write the layout, test positions and a C evaluator to this folder'),
  ...netOptions,
  force: forceOption,
  signing: { ...signingOption, properties: option.each(signingOptions, () => ({ noEffect: withoutLineage })) },
};

export const convertNetOptions = {
  file: option.path('a net or a checkpoint', { ...ARGUMENT, placeholder: '<in>' }),
  out: option.path('the file to write', ARGUMENT),
  ...writeOptions,
};

export const exportNetOptions = {
  checkpoint: option.path('the checkpoint of a run', ARGUMENT),
  out: option.path('the net to write; one that ends in .onnx is an ONNX model', REQUIRED),
  ...writeOptions,
};

export const randomNetOptions = {
  arch: archOption("the architecture's name, or a description's file", REQUIRED),
  out: option.path('the net to write', REQUIRED),
  seed: option.whole('decides the weights', { default: 1, code: 'BAD_PARAMETER' }),
  force: forceOption,
  signing: signingOption,
};

export const similarityOptions = {
  first: netFile,
  second: netFile,
  ...netOptions,
  seed: option.whole('a seed that both may have started from, beside 1 and those of their manifests'),
};

export const describeNetOptions = {
  net: option.text("a preset's name, a description's file, a net or a checkpoint", ARGUMENT),
};

export const permuteNetOptions = {
  file: option.path('an NNUE net', { ...ARGUMENT, placeholder: '<in>' }),
  out: convertNetOptions.out,
  data: option.path('a data set or a file, with positions like those that the engine will meet', REQUIRED),
  ...netOptions,
  force: writeOptions.force,
  signing: writeOptions.signing,
};
