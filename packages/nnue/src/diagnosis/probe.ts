// A net's answers on some samples, beside what they should have been.
import { type CommonParameters, sigmoid } from '@ign-train/core/internal';
import { NNUE_SAMPLE_WORDS } from '@ign-train/kernels/internal';
import type { NnueNet } from '../net.js';
import type { NnueParameters } from '../train/parameters.js';
import { labelsOfSample, positionOfSample, type SamplePosition } from '../train/samples.js';
import { formulaOfTarget } from '../train/targets.js';

export type Parameters = CommonParameters & NnueParameters;

export interface Answer extends SamplePosition {
  /** In centipawns for the side to move, as the target engine would print it. */
  value: number;
  score?: number;
  /** The value, and what training aimed at, as shares of a point. */
  chance: number;
  target: number;
}

export const sampleCount = (samples: Uint32Array): number => samples.length / NNUE_SAMPLE_WORDS;

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export const median = (values: number[]): number => Float64Array.from(values).sort()[values.length >> 1];

export const percent = (share: number): string =>
  share > 0 && share < 0.001 ? 'under 0.1%' : `${Number((100 * share).toFixed(share < 0.1 ? 1 : 0))}%`;

export function centipawns(net: NnueNet, { squares, side, pieces, factor }: SamplePosition): number {
  return net.evaluateSquares(squares, side, pieces) * net.architecture.valueScale * factor;
}

/** `onEach` is called while the net's `vectors` are those of the position. */
export function probe(
  net: NnueNet,
  samples: Uint32Array,
  { target, sigmoidScale, finalScoreWeight }: Parameters,
  onEach?: (position: SamplePosition) => void,
): Answer[] {
  const offset = formulaOfTarget(target, net.architecture.description)?.offset ?? 0;
  return Array.from({ length: sampleCount(samples) }, (_, number) => {
    const position = positionOfSample(samples, number);
    const { score, points } = labelsOfSample(samples, number);
    const value = centipawns(net, position) + offset;
    onEach?.(position);
    const byScore = score === undefined ? points! : sigmoid(score / sigmoidScale);
    const aim = finalScoreWeight * byScore + (1 - finalScoreWeight) * (points ?? byScore);
    return { ...position, value, score, chance: sigmoid(value / sigmoidScale), target: aim };
  });
}
