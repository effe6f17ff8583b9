import type { PatternNet } from '@ign-train/reversi';
import { PatternEvaluator, PLIES, SCALE } from '@ign-train/reversi/internal';
import { readSample } from './samples.js';

const PHASE_PLIES = 10;
const PHASES = 6;

/** Root-mean-square errors in discs. */
export interface Errors {
  positions: number;
  /** Of the file's integers, against the final disc difference. */
  resultError: number;
  /** Of the file's integers, against the `score` column. */
  scoreError: number;
}

/** The mean absolute error in discs, against labels that are the value with perfect play. */
export interface ExactError {
  ply: number;
  positions: number;
  meanAbsoluteError: number;
}

export interface ErrorReport extends Errors {
  /** As `scoreError`, for an FM's linear part alone, which is all that plain Edax uses. */
  linearError?: number;
  /** For each ply at which there are exact labels. */
  exact: ExactError[];
  /** How much `scoreError` exceeds that of the unrounded model. */
  roundingCost: number;
  /** Between the unrounded model and the file. */
  roundingGap: number;
  phases: (Errors & { plies: string })[];
}

/** What an export reports. Without validation samples it has only the counts. */
export interface FmReport extends ErrorReport {
  /** Free latents at either end of their range. */
  clippedLatents: number;
  /** Slots that this run's data selected, and those that it never did. */
  slotsSeen: number;
  slotsUnseen: number;
  /** What to compile Edax FM with. */
  build: string;
}

/** Measures a file on samples for which the unrounded model gave `predictions`. */
export function measureErrors(net: PatternNet, samples: Uint32Array, predictions: Float32Array): ErrorReport {
  const evaluator = new PatternEvaluator(net);
  const sums = Array.from({ length: PHASES + 1 }, () => ({ positions: 0, result: 0, score: 0 }));
  const exact = Array.from({ length: PLIES }, (_, ply) => ({ ply, positions: 0, total: 0 }));
  let linear = 0;
  let unrounded = 0;
  let gap = 0;
  predictions.forEach((prediction, number) => {
    const { board, score, result, isExact } = readSample(samples, number);
    evaluator.reset(board);
    const value = evaluator.value(board.side, board.ply) / SCALE;
    for (const sum of [sums[PHASES], sums[Math.min(PHASES - 1, Math.floor(board.ply / PHASE_PLIES))]]) {
      sum.positions++;
      sum.result += square(value - result);
      sum.score += square(value - score);
    }
    if (isExact) {
      exact[board.ply].positions++;
      exact[board.ply].total += Math.abs(value - score);
    }
    linear += square(evaluator.linear(board.side, board.ply) / SCALE - score);
    unrounded += square(prediction - score);
    gap += square(prediction - value);
  });
  const errors = sums.map(({ positions, result, score }) => ({
    positions,
    resultError: Math.sqrt(result / positions),
    scoreError: Math.sqrt(score / positions),
  }));
  const all = errors.pop()!;
  return {
    ...all,
    linearError: net.width ? Math.sqrt(linear / all.positions) : undefined,
    exact: exact
      .filter(({ positions }) => positions > 0)
      .map(({ ply, positions, total }) => ({ ply, positions, meanAbsoluteError: total / positions })),
    roundingCost: all.scoreError - Math.sqrt(unrounded / all.positions),
    roundingGap: Math.sqrt(gap / all.positions),
    phases: errors
      .map((phase, number) => ({ plies: `${PHASE_PLIES * number}-${PHASE_PLIES * (number + 1) - 1}`, ...phase }))
      .filter(({ positions }) => positions > 0),
  };
}

const square = (value: number): number => value * value;
