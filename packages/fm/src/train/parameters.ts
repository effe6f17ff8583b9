import { IgnError } from '@ign-train/base';
import type { CommonParameters, ParameterSchema } from '@ign-train/core/internal';
import { Architecture } from '@ign-train/reversi/internal';
import { GROUP } from './symmetry.js';

export interface FmParameters {
  freezeLinear: boolean;
  latentRateRatio: number;
  linearPenalty: number;
  latentPenalty: number;
  smoothing: number;
  /** A stored run without it had 0. */
  standalone?: number;
}

/** Edax adds the squares of the lanes' sums in 32 bits, and 62 × (46 × 128)² would not fit. */
const MAX_SAFE_WIDTH = 61;

const fromZero = { type: 'number', minimum: 0 } as const;

export const fmSchemas: Record<keyof FmParameters, ParameterSchema> = {
  freezeLinear: { description: 'train only the latent vectors, on top of the net given by --from', type: 'boolean' },
  latentRateRatio: { description: 'the learning rate of the latent vectors as a share of the linear one', ...fromZero },
  linearPenalty: { description: 'the L2 penalty on linear weights, which holds rare patterns near 0', ...fromZero },
  latentPenalty: { description: 'the L2 penalty on latent vectors', ...fromZero },
  smoothing: { description: 'how strongly linear weights are smoothed across plies', ...fromZero },
  standalone: {
    description: 'how far the linear weights are trained to stand without the latents, as plain Edax uses them',
    ...fromZero,
    maximum: 1,
  },
};

/** Refuses what the trainer cannot make, and a second name for the same net. */
export function architectureToTrain(arch: string): Architecture {
  const architecture = Architecture.parse(arch);
  const { name, width } = architecture;
  const refuse = (cause: string): IgnError => new IgnError('BAD_ARCHITECTURE', `${arch}: ${cause}`);
  if (width > MAX_SAFE_WIDTH)
    throw refuse(`from K = ${MAX_SAFE_WIDTH + 1} Edax's 32-bit sums can overflow; use 56 or less`);
  if (width % GROUP) throw refuse(`K must be a multiple of ${GROUP}, a lane for each symmetry`);
  if (name !== arch) throw refuse(`the patterns go in Edax's order, once each; write ${name}`);
  return architecture;
}

/** In a larger batch a row's gradients no longer fit the cache, and there are too few steps. */
const LARGEST_DEFAULT_BATCH = 4096;

/** Tuned on WTHOR games up to 2016, against those of 2017 to 2019. */
export function fmDefaults(
  given: Partial<CommonParameters & FmParameters> & { arch: string },
  positions: number,
): FmParameters & Partial<CommonParameters> {
  const { standalone = 1 } = given;
  const sharedWithLatents = architectureToTrain(given.arch).width > 0 ? 1 - standalone : 0;
  const batch = Math.min(given.batch ?? Infinity, LARGEST_DEFAULT_BATCH);
  return {
    batch,
    learningRate: 0.1 * Math.sqrt(batch / LARGEST_DEFAULT_BATCH),
    freezeLinear: false,
    latentRateRatio: 0.12,
    // A prior is worth a fixed number of positions, so its share of the mean loss falls as the data grows.
    linearPenalty: (200 + 800 * sharedWithLatents) / positions,
    latentPenalty: 10_000 / positions,
    smoothing: 0.06,
    standalone,
  };
}

/** `net convert` stores these in a checkpoint and is reproduced, so they do not follow the defaults of training. */
export function conversionDefaults({ arch }: { arch: string }): FmParameters & Partial<CommonParameters> {
  return {
    batch: 256,
    learningRate: 0.025,
    freezeLinear: false,
    latentRateRatio: 0.12,
    linearPenalty: architectureToTrain(arch).width > 0 ? 1000 : 200,
    latentPenalty: 10_000,
    smoothing: 0.06,
  };
}
