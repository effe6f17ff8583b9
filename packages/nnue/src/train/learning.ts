// The settings of the loss and the optimiser. One that a stored run lacks has the value that gives that run's bytes.
import { IgnError } from '@ign-train/base';
import { parseDecimal } from '@ign-train/base/internal';
import type { ParameterSchema, PlanOf } from '@ign-train/core/internal';
import type { NnueLoss } from '@ign-train/kernels/internal';

/** By a tensor's name in the description, or by that with `.own`, `.shared` or `.factors`. */
export type ByTensor = Record<string, number>;

/** What each stage may set for itself. */
export interface StageLearning {
  sigmoidScale: number;
  sigmoidOffset?: number;
  labelScale?: number;
  labelOffset?: number;
  lossExponent?: number;
  lossAsymmetry?: number;
  sparsity?: number;
  weightDecay: number;
  kingDecay: number;
  tensorRates?: ByTensor;
  tensorDecays?: ByTensor;
  tensorLimits?: ByTensor;
  averaging?: number;
}

export interface Learning extends StageLearning {
  optimiser?: 'adamw' | 'ranger';
  beta1?: number;
  beta2?: number;
  lookaheadSteps?: number;
  lookaheadShare?: number;
  weightLimit: number;
  fullRateInputs?: number;
  pieceFactors?: boolean;
  packMoments?: boolean;
  packGradients?: boolean;
  saveUpSteps?: boolean;
}

function parseByTensor(text: string, earlier: ByTensor = {}): ByTensor {
  const entries = text.split(',').map((entry) => {
    const [name, value, more] = entry.split('=');
    if (value === undefined || more !== undefined)
      throw new IgnError('BAD_ARGUMENT', `"${entry}" is not a tensor and a number, such as l1w=0.5`);
    return [name.trim(), parseDecimal(value)];
  });
  return { ...earlier, ...Object.fromEntries(entries) };
}

function byTensor(description: string): ParameterSchema {
  const additionalProperties = { type: 'number', minimum: 0 };
  return {
    description,
    type: 'object',
    additionalProperties,
    json: { additionalProperties },
    placeholder: '<tensor=x,...>',
    parse: parseByTensor,
  };
}

const number = (description: string, minimum: number, maximum?: number): ParameterSchema => ({
  description,
  type: 'number',
  minimum,
  ...(maximum && { maximum }),
});

export const stageLearningSchemas: Record<keyof StageLearning, ParameterSchema> = {
  sigmoidScale: number('centipawns are divided by this before the sigmoid', 1),
  sigmoidOffset: number("Stockfish's loss: the mean of two sigmoids, this many centipawns to each side (default 0)", 0),
  labelScale: number("the sigmoid's scale for labels, where it is not the net's", 1),
  labelOffset: number("the sigmoids' offset for labels, where it is not the net's", 0),
  lossExponent: number('the loss is the error to this power (default 2; Stockfish trains with 2.5)', 1, 4),
  lossAsymmetry: number('a value above its target costs this share more (default 0)', 0, 1),
  sparsity: number("add this times the mean of the first layer's outputs to the loss, such as 0.005 (default 0)", 0, 1),
  weightDecay: number('decoupled weight decay on all weights but the biases', 0),
  kingDecay: number("more decay on each king bucket's own rows, and on threats and pawn pairs", 0),
  tensorRates: byTensor("a tensor's share of the learning rate, as in l1w=0.5; 0 freezes it"),
  tensorDecays: byTensor("a tensor's weight decay, as in l0b=0.01"),
  tensorLimits: byTensor("a tensor's largest value in real numbers, as in l1w=1.98"),
  averaging: number('end with the mean of the weights over this last share of the steps (default 0)', 0, 1),
};

export const learningSchemas: Record<keyof Learning, ParameterSchema> = {
  ...stageLearningSchemas,
  optimiser: { description: 'the rule that moves the weights', type: 'string', enum: ['adamw', 'ranger'] },
  beta1: number("what each step keeps of the gradients' mean (default 0.9, and 0.99 with ranger)", 0, 0.999),
  beta2: number("what each step keeps of the gradients' mean square (default 0.999)", 0.5, 0.99999),
  lookaheadSteps: { description: "the steps between ranger's looks ahead (default 6)", type: 'integer', minimum: 1 },
  lookaheadShare: number("how far ranger's slow weights then move to the fast ones (default 0.5)", 0.01, 1),
  weightLimit: {
    description: "the largest 8-bit dense weight; 64 rules out saturation in Stockfish's AVX2 builds",
    type: 'integer',
    minimum: 1,
    maximum: 127,
  },
  fullRateInputs: {
    description: 'a dense layer with more inputs than this takes smaller steps in proportion',
    type: 'integer',
    minimum: 1,
  },
  pieceFactors: { description: "a piece's rows also learn together: all, by rank and by file", type: 'boolean' },
  packMoments: {
    description: "keep both moments of a king bucket's rows in one word, which is faster",
    type: 'boolean',
  },
  packGradients: { description: "round the first layer's gradients to 8 bits, which is faster", type: 'boolean' },
  saveUpSteps: { description: 'save up steps that are too small for a float, and take them together', type: 'boolean' },
};

/** A checkpoint that was converted from a net has no stage, and then the run's settings stand for one. */
export const learningByStage = (run: PlanOf<Learning>): Learning[] =>
  Array.from({ length: run.stages?.length || 1 }, (_, stage) => learningOf(run, stage));

/** The run's settings with a stage's own. Those by tensor are merged name by name. */
export function learningOf(run: PlanOf<Learning>, stage: number): Learning {
  const own: Partial<Learning> = run.stages?.at(stage) ?? {};
  return {
    ...run,
    ...own,
    tensorRates: { ...run.tensorRates, ...own.tensorRates },
    tensorDecays: { ...run.tensorDecays, ...own.tensorDecays },
    tensorLimits: { ...run.tensorLimits, ...own.tensorLimits },
  };
}

export function lossOf(learning: StageLearning, scoreWeight: number): NnueLoss {
  const { sigmoidScale, sigmoidOffset = 0, labelScale = sigmoidScale, labelOffset = sigmoidOffset } = learning;
  const { lossExponent: exponent = 2, lossAsymmetry: asymmetry = 0 } = learning;
  return { scoreWeight, sigmoidScale, sigmoidOffset, labelScale, labelOffset, exponent, asymmetry };
}
