import { randomInt } from 'node:crypto';
import type { TaskOptions } from '@ign-train/base';
import { ARGUMENT, option, REQUIRED, threadsOption, type OptionsOf } from '@ign-train/base/internal';
import { engineOptions } from '@ign-train/play/internal';
import { checkOptions } from '@ign-train/provenance/internal';

export const verifyOptions = {
  net: option.path('a net, a checkpoint or a data set, with its manifest', ARGUMENT),
  data: option.paths('folders that hold the data sets; also teacher nets, starting nets and opening books', REQUIRED),
  engine: option.paths('your own builds of the engines that made the data; the built-in ones need no naming', {
    path: 'or name',
    words: ['builtin'],
  }),
  policy: checkOptions.policy,
  trust: checkOptions.trust,
  external: option.paths('other folders in which shards that were hashed in place may be read', {
    placeholder: '<folder>',
  }),
  // The author could not have prepared for it.
  seed: option.whole('picks what is replayed', {
    default: () => randomInt(2 ** 32),
    unlessGiven: 'a new one each time',
  }),
  games: option.count('how many to replay of each data set', { default: 300, maximum: 100_000 }),
  timeLimit: option.number('the most seconds to spend after the check itself', {
    exclusiveMinimum: 0,
    placeholder: '<seconds>',
  }),
  forgery: option.number("the share of a data set's positions for which the chance of detection is given", {
    default: 0.01,
    exclusiveMinimum: 0,
    maximum: 1,
    placeholder: '<share>',
  }),
  complete: option.toggle('also fail when anything was left untested'),
  options: { ...engineOptions.options, description: 'your own value for a text option that a statement names' },
  timeout: engineOptions.timeout,
  threads: threadsOption,
};

export interface VerifyOptions extends OptionsOf<typeof verifyOptions, 'net'>, TaskOptions {}
