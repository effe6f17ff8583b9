// The optimisers. The kernel has one rule, Adam's, so an optimiser is the numbers that it gives that rule in each step.
import { wholePower } from '@ign-train/core/internal';
import { sparsityUnit, type NnueProgram, type NnueStep, type NnueUpdate } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { lossOf, type Learning } from './learning.js';
import { trainedTensors, type TrainedTensor } from './trained-tensors.js';

/** A weight near 1 still takes a usual step at this rate, and this decay, to within a few percent. */
const SMALLEST_CHANGE = 2 ** -18;
/** The bits that packing cuts off each moment. */
const MOMENTUM_CUT = 2 ** 19;
const VARIANCE_CUT = 2 ** 12;
const GOLDEN_RATIO = 0.6180339887498949;

interface Rule {
  beta1: number;
  /** What the rate is multiplied by in this step, beside Adam's correction for moments that start at 0. */
  rectifier(step: number, beta2: number): number;
  lookahead(step: number, learning: Learning): number;
}

const adamw: Rule = { beta1: 0.9, rectifier: () => 1, lookahead: () => 0 };

/** RAdam (Liu et al., 2019) inside Lookahead (Zhang et al., 2019). */
const ranger: Rule = {
  beta1: 0.99,
  rectifier(step, beta2) {
    const longest = 2 / (1 - beta2) - 1;
    const left = wholePower(beta2, step);
    const length = longest - (2 * step * left) / (1 - left);
    // Until then RAdam steps by the bare gradient, which is as good as standing still.
    if (length <= 5) return 0;
    return Math.sqrt(((length - 4) * (length - 2) * longest) / ((longest - 4) * (longest - 2) * length));
  },
  lookahead: (step, { lookaheadSteps = 6, lookaheadShare = 0.5 }) => (step % lookaheadSteps ? 0 : lookaheadShare),
};

export const RULES = { adamw, ranger };

/** How many steps' worth of a change this step takes: none, until they add up to one that a float can hold. */
function savedSteps(change: number, step: number): number {
  let period = 1;
  while (change > 0 && change * period < SMALLEST_CHANGE) period *= 2;
  return step % period ? 0 : period;
}

/** For the settings of one stage. */
export class Optimiser {
  readonly tensors: TrainedTensor[];
  /** In the kernel's unit, where it is often a fraction. */
  readonly sparsity: number;

  constructor(
    architecture: Architecture,
    program: NnueProgram,
    readonly learning: Learning,
  ) {
    this.tensors = trainedTensors(architecture, program, learning);
    this.sparsity = (learning.sparsity ?? 0) * sparsityUnit(program, lossOf(learning, 1));
  }

  /** `step` counts from 1. */
  stepAt(step: number, learningRate: number): NnueStep {
    const { learning, sparsity } = this;
    const rule = RULES[learning.optimiser ?? 'adamw'];
    const { beta1 = rule.beta1, beta2 = 0.999, saveUpSteps } = learning;
    const rate =
      (learningRate * rule.rectifier(step, beta2) * Math.sqrt(1 - wholePower(beta2, step))) /
      (1 - wholePower(beta1, step));
    const times = (change: number): number => (saveUpSteps ? savedSteps(change, step) : 1);
    function updateOf({ tensor, part, unit, decays, limit }: TrainedTensor): NnueUpdate {
      const stride = Math.fround(rate) * Math.fround(unit) * times((learningRate * unit) / tensor.scale);
      const losses = decays.map((decay) => learningRate * decay * times(learningRate * decay));
      const keep = losses.reduce((left, loss) => left * Math.max(0, 1 - loss), 1);
      return { stride, keep: part === 'factors' ? 0 : keep, limit };
    }
    // Rounding to nearest would stop a packed moment that decays more slowly than the usual ones. So the place of the
    // cut then moves from step to step, which is right on average.
    const dither = (step * GOLDEN_RATIO) % 1;
    return {
      beta1,
      beta2,
      momentumRounding: Math.floor(MOMENTUM_CUT * (beta1 > 0.9 ? dither : 0.5)),
      varianceRounding: Math.floor(VARIANCE_CUT * (beta2 > 0.999 ? dither : 0.5)),
      sparsity: Math.floor(sparsity + dither),
      lookahead: rule.lookahead(step, learning),
      updates: Object.fromEntries(this.tensors.map((tensor) => [tensor.name, updateOf(tensor)])),
    };
  }
}
