import type { Option } from '@ign-train/base/internal';

/** An option that is also a JSON Schema. `integer` ones may also be written as counts such as `20m`. */
export interface ParameterSchema extends Option {
  type: 'integer' | 'number' | 'boolean' | 'string' | 'array' | 'object';
  [keyword: string]: unknown;
}

export type ParameterSchemas = Readonly<Record<string, ParameterSchema>>;

const SCHEDULES = ['cosine', 'linear', 'exponential', 'step', 'constant'] as const;

/** What each stage of a run may set for itself. */
export interface StageParameters {
  positions: number;
  learningRate: number;
  schedule: (typeof SCHEDULES)[number];
  finalRateRatio: number;
  drops: number;
  warmup: number;
  scoreWeight: number;
  finalScoreWeight: number;
  /** Absent unless it was given. */
  validateEvery?: number;
}

export interface CommonParameters extends StageParameters {
  arch: string;
  batch: number;
  seed: number;
  /** Absent in a run of a release that had no `loader`. */
  shuffleWindow?: number;
}

const share = { type: 'number', minimum: 0, maximum: 1 } as const;

export const stageSchemas: Record<keyof StageParameters, ParameterSchema> = {
  positions: { description: 'positions to see', type: 'integer', minimum: 1 },
  learningRate: { description: 'the highest learning rate', type: 'number', exclusiveMinimum: 0 },
  schedule: { description: 'how the learning rate falls', type: 'string', enum: SCHEDULES },
  finalRateRatio: { description: 'the last learning rate as a share of the highest', ...share },
  drops: { description: 'how many times the step schedule lowers the rate', type: 'integer', minimum: 1 },
  warmup: { description: 'the share of the steps over which the rate rises from 0', ...share },
  scoreWeight: { description: 'the share of the target from the score, the rest from the result (lambda)', ...share },
  finalScoreWeight: { description: 'the score weight at the end; it moves there in a straight line', ...share },
  validateEvery: {
    description: 'positions between validations (default: up to 100 in a run)',
    type: 'integer',
    minimum: 1,
  },
};

export const commonSchemas: ParameterSchemas = {
  arch: { description: 'the architecture', type: 'string' },
  batch: { description: 'positions in a step', type: 'integer', minimum: 1, maximum: 131072 },
  seed: { description: 'decides the starting weights and the order of positions', type: 'integer', minimum: 0 },
  shuffleWindow: {
    description: 'positions that are shuffled together (default 64m, which takes up to about 1 GB)',
    type: 'integer',
    minimum: 1 << 16,
    maximum: 800e6,
  },
  ...stageSchemas,
};
