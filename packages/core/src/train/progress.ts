// How far a run has come, as its checkpoints store it.
import type { Cursor } from './loader/sample-stream.js';

export interface Measurement {
  positions: number;
  learningRate: number;
  /** The mean since the last measurement. */
  trainingLoss: number;
  validationLoss: number;
  /** A family's own, such as a zero net's policy accuracy. */
  figures?: Record<string, number>;
}

export interface RunProgress {
  step: number;
  positions: number;
  /** Of the stage under way. */
  cursors: Cursor[];
  /** Summed over the positions since the last measurement. */
  lossSum: number;
  history: Measurement[];
  /** The recorded checkpoints before this point, and whether one made here is recorded too. */
  checkpoints: { positions: number; sha256: string }[];
  isRecorded: boolean;
  /** Where the model watches for overfitting: the positions at its best measurement, and whether it ended the run. */
  bestAt?: number;
  stoppedEarly?: boolean;
}

/** The measurement of the weights that an export has. */
export function keptMeasurement({ history, bestAt = Infinity }: RunProgress): Measurement | undefined {
  return history.findLast(({ positions }) => positions <= bestAt);
}

export function newProgress(): RunProgress {
  return { step: 0, positions: 0, cursors: [], lossSum: 0, history: [], checkpoints: [], isRecorded: false };
}
