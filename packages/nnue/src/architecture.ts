import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';
import { findFeatureSet, halfKaV2, halfKaV2Mirrored, halfKp, type FeatureSet } from './features.js';

export interface LayerShape {
  readonly inputs: number;
  /** Inputs rounded up to a multiple of 32; the weights of the rest are zero. */
  readonly paddedInputs: number;
  readonly outputs: number;
  /** The integers that stand for a weight and a bias of 1. */
  readonly weightScale: number;
  readonly biasScale: number;
}

/** A net, described once. Its file, its integer evaluation and its training all follow from this. */
export interface Architecture {
  readonly name: string;
  readonly features: FeatureSet;
  /** Of each side's accumulator. */
  readonly width: number;
  /** `clipped` and `pairwise` nets are in Stockfish's file format, `squared` ones in bullet's. */
  readonly activation: 'clipped' | 'pairwise' | 'squared';
  /** The integer that stands for an activation of 1. */
  readonly one: number;
  readonly hasPsqt: boolean;
  /** Copies of the layers, of which the number of pieces picks one. */
  readonly stacks: number;
  readonly stackOfCount: Int32Array;
  readonly layers: readonly LayerShape[];
  /** The net's value is `raw` times this. */
  readonly valueScale: number;
}

export const KNOWN_ARCHITECTURES: readonly string[] = [
  'halfkp_256x2-32-32',
  'halfkav2_512x2-16-32',
  'halfkav2_hm_1024x2-8-32',
  'halfkav2_hm_1024x2-15-32',
  'chess768_128x2-1',
  'chess768_hm_256x2-1x8',
];

export const MAX_WIDTH = 4096;
export const MAX_HIDDEN = 128;
/** `raw` for an output of 1, in Stockfish's format. */
export const OUTPUT_SCALE = 9600;
/** Turns the first layer's last output into `raw`, in a pairwise net. */
export const SKIP_SCALE = OUTPUT_SCALE / 8128;

function layer(inputs: number, outputs: number, weightScale: number, biasScale: number): LayerShape {
  return { inputs, paddedInputs: 32 * Math.ceil(inputs / 32), outputs, weightScale, biasScale };
}

const byPieceCount = (stackOf: (pieces: number) => number): Int32Array =>
  Int32Array.from({ length: 33 }, (_, pieces) => stackOf(Math.max(pieces, 2)));

export function stackedArchitecture(
  features: FeatureSet,
  width: number,
  hidden1: number,
  hidden2: number,
): Architecture {
  // Stockfish 15's nets keep one output of the first layer for a shortcut, which is why their names are odd.
  const pairwise = features === halfKaV2Mirrored && hidden1 % 2 === 1;
  const stacks = features === halfKp ? 1 : 8;
  return {
    name: `${features.name}_${width}x2-${hidden1}-${hidden2}`,
    features,
    width,
    activation: pairwise ? 'pairwise' : 'clipped',
    one: 127,
    hasPsqt: stacks > 1,
    stacks,
    stackOfCount: byPieceCount((pieces) => (stacks > 1 ? (pieces - 1) >> 2 : 0)),
    layers: [
      pairwise ? layer(width, hidden1 + 1, 64, 8128) : layer(2 * width, hidden1, 64, 8128),
      layer(pairwise ? 2 * hidden1 : hidden1, hidden2, 64, 8128),
      layer(hidden2, 1, OUTPUT_SCALE / 127, OUTPUT_SCALE),
    ],
    valueScale: 1 / 16,
  };
}

function squaredArchitecture(features: FeatureSet, width: number, stacks: number): Architecture {
  return {
    name: `${features.name}_${width}x2-1${stacks > 1 ? `x${stacks}` : ''}`,
    features,
    width,
    activation: 'squared',
    one: 255,
    hasPsqt: false,
    stacks,
    stackOfCount: byPieceCount((pieces) => Math.floor((pieces - 2) / Math.ceil(32 / stacks))),
    layers: [layer(2 * width, 1, 64, 255 * 64)],
    valueScale: 400 / (255 * 64),
  };
}

/** Reads `FEATURES_WIDTHx2-HIDDEN-HIDDEN` or `FEATURES_WIDTHx2-1[xBUCKETS]`. */
export function parseArchitecture(name: string): Architecture {
  const fail = (cause: string): never => {
    throw new IgnError('BAD_ARCHITECTURE', `unknown architecture "${name}": ${cause}`);
  };
  const match = /^(.+)_(\d+)x2-(?:(\d+)-(\d+)|1(?:x(\d+))?)$/.exec(name.trim().toLowerCase());
  const features = match && findFeatureSet(match[1]);
  if (!features)
    return fail(`expected a name such as ${KNOWN_ARCHITECTURES[0]}${didYouMean(name, KNOWN_ARCHITECTURES)}`);
  const [width, hidden1, hidden2, stacks] = match.slice(2).map((digits = '1') => Number(digits));
  if (hidden1 < 1 || hidden2 < 1 || Math.max(hidden1, hidden2) > MAX_HIDDEN)
    fail(`hidden layers have 1 to ${MAX_HIDDEN} outputs`);
  if (stacks < 1 || stacks > 32) fail('there can be 1 to 32 output buckets');
  if (match[3] && ![halfKp, halfKaV2, halfKaV2Mirrored].includes(features)) {
    fail(`no file format has hidden layers after ${features.name}; use ${features.name}_${width}x2-1`);
  }
  const architecture = match[3]
    ? stackedArchitecture(features, width, hidden1, hidden2)
    : squaredArchitecture(features, width, stacks);
  const step = architecture.activation === 'pairwise' ? 64 : 32;
  if (width < step || width > MAX_WIDTH || width % step)
    fail(`the width must be a multiple of ${step}, up to ${MAX_WIDTH}`);
  return architecture;
}
