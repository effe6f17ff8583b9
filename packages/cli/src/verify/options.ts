import { randomInt } from 'node:crypto';
import {
  type TaskOptions,
  ARGUMENT,
  forceOption,
  option,
  REQUIRED,
  threadsOption,
  type OptionsOf,
} from '@ign-train/base/internal';
import { engineOptions } from '@ign-train/play/internal';
import { checkOptions } from '@ign-train/provenance/internal';
import { deviceOption } from '../options/train.js';

const net = option.path('a net, a checkpoint or a data set, with its manifest', ARGUMENT);
const data = option.paths(
  'folders that hold the data sets, teacher nets, starting nets and books, at any depth',
  REQUIRED,
);

export const verifyOptions = {
  net,
  data,
  engine: option.paths('your own builds of the engines that made the data; the built-in ones need no naming', {
    path: 'or name',
    words: ['builtin'],
  }),
  policy: checkOptions.policy,
  trust: checkOptions.trust,
  external: option.paths('other folders that hold files which were imported in place', { placeholder: '<folder>' }),
  html: option.path('also write the verdict as one HTML page', { placeholder: '<file>' }),
  force: forceOption,
  // The author could not have prepared for it.
  seed: option.whole('picks what is replayed', {
    default: () => randomInt(2 ** 32),
    unlessGiven: 'a new one each time',
  }),
  games: option.count('how many to replay of each data set, at least', { default: 300, maximum: 100_000 }),
  timeLimit: option.number('the most seconds to spend', { exclusiveMinimum: 0, placeholder: '<seconds>' }),
  memoryLimit: option.text('the most memory that one replay may take, with its engines, such as 8GB', {
    placeholder: '<size>',
    unlessGiven: "half of the machine's, or 1GB for the author's SQL",
  }),
  forgery: option.number('the share of false positions for which the chance of detection is given', {
    default: 0.01,
    exclusiveMinimum: 0,
    maximum: 1,
    placeholder: '<share>',
  }),
  complete: option.toggle('with false, exit 0 in place of 4 when the net is unproved', {
    default: true,
    placeholder: '[bool]',
  }),
  options: { ...engineOptions.options, description: 'your own value for an option that a statement names' },
  genfensArgs: option.text("your own words for an engine's genfens, where the author's could name a file"),
  timeout: engineOptions.timeout,
  threads: threadsOption,
  device: deviceOption,
};

export interface VerifyOptions extends OptionsOf<typeof verifyOptions, 'net'>, TaskOptions {}

export const packOptions = {
  net,
  data,
  out: option.path('a new folder for the submission', { ...REQUIRED, placeholder: '<folder>' }),
  checkpoints: option.toggle('also take the checkpoints, with which a long run can be tested in parts'),
  partial: option.toggle('go on although some inputs are missing; the net will then be unproved'),
};

export interface PackOptions extends OptionsOf<typeof packOptions, 'net'>, TaskOptions {}
