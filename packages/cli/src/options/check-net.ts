import { forceOption, option } from '@ign-train/base/internal';
import { engineOptions } from '@ign-train/play/internal';
import { archOption } from './arch.js';

export const checkNetOptions = {
  file: option.path('a net; without one, a test net is made for --arch', { argument: true, placeholder: '<net>' }),
  engine: { ...engineOptions.engine, description: 'a UCI engine that has an "eval" command' },
  arch: archOption("the description or the preset to check, if not the net's own"),
  build: option.text('a shell command that builds the engine around {net}', { placeholder: '<command>' }),
  out: option.path('where to keep the test net', {
    noEffect: ({ file }: { file?: string }) => file !== undefined && 'beside a net',
  }),
  options: engineOptions.options,
  timeout: engineOptions.timeout,
  force: forceOption,
};
