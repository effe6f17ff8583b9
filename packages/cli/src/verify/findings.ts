// What a check plans, and what comes of it.
import type { TaskOptions } from '@ign-train/base';

export type CheckName = 'policy' | 'data' | 'derivation' | 'games' | 'training';

export interface Tested {
  check: CheckName;
  /** The data set or the net. */
  subject: string;
  passed: boolean;
  detail: string;
}

export interface Untested {
  check: CheckName;
  subject: string;
  reason: string;
  /** About how long it would take, where only time was lacking and the pace was seen. */
  seconds?: number;
}

export interface Outcome {
  tested?: Pick<Tested, 'passed' | 'detail'>;
  untested?: Pick<Untested, 'reason' | 'seconds'>[];
  /** That false positions of the given share in this data set would have been caught. Nothing, unless said. */
  chance?: number;
  /** The time ran out before the end. */
  isCut?: boolean;
}

export interface Allowance extends TaskOptions {
  /** Also fires when the task's time is up. */
  signal: AbortSignal;
  isTimeUp(): boolean;
  /** By the pace so far. */
  secondsFor(done: number, left: number): number | undefined;
}

/** One claim of the lineage, and how to test it. */
export interface Task {
  check: CheckName;
  subject: string;
  /** The outcome itself, where the claim cannot be tested or fails on its face. */
  run: Outcome | ((allowance: Allowance) => Promise<Outcome>);
  /** The claim is that positions were measured, so its chance of detection counts. */
  guardsPositions?: boolean;
}

export const passed = (detail: string): Outcome => ({ tested: { passed: true, detail } });
export const differs = (detail: string): Outcome => ({ tested: { passed: false, detail } });
export const cannotTest = (reason: string): Outcome => ({ untested: [{ reason }] });
