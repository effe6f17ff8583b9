import { IgnError } from '@ign-train/base';
import { sha256, sha256File } from '@ign-train/base/internal';
import { digestOfParts, encodeCheckpoint, readCheckpoint } from './checkpoint.js';
import { TrainingRun, type RunSetup } from './run.js';
import { differenceFrom } from './train.js';

export interface ReplayJob extends RunSetup {
  /** As the manifest records them. */
  checkpoints: { positions: number; sha256: string }[];
  positionsSeen: number;
  /** Of the net, or of the checkpoint, that the manifest describes. */
  sha256: string;
  /** One of those checkpoints. Only the stretch from it to the next is replayed. */
  startAt?: string;
  /** Stop after this many of them. */
  stretches?: number;
  /** Is given the file that the manifest describes, if the replay ends in those bytes. */
  onReproduced?: (parts: Uint8Array[]) => Promise<void>;
}

export interface ReplayResult {
  reproduced: boolean;
  /** What was compared last: the first thing that differs, or else the end of the replay. */
  compared: 'checkpoint' | 'net' | 'conversion';
  fromPositions: number;
  toPositions: number;
  /** Of the whole run, and the share of them that the replay covered, from 0 to 1. */
  totalPositions: number;
  covered: number;
  /** How many exports and conversions after the training were repeated. */
  conversions: number;
  expected: string;
  actual: string;
  backend: string;
}

/** Trains again without writing anything, and compares each recorded checkpoint and then the net. */
export async function replayTraining(job: ReplayJob): Promise<ReplayResult> {
  const { checkpoints, startAt, signal } = job;
  const startDigest = startAt && (await sha256File(startAt, signal));
  const startNumber = checkpoints.findIndex((recorded) => recorded.sha256 === startDigest);
  if (startAt && startNumber < 0)
    throw new IgnError('UNKNOWN_CHECKPOINT', `${startAt}: the manifest records no checkpoint with this SHA-256`);
  const start = startAt ? await readCheckpoint(startAt) : undefined;
  const difference = start && differenceFrom(start, job);
  if (difference) throw new IgnError('OTHER_RUN', `${startAt} belongs to a run with ${difference}`);
  const fromPositions = start?.progress?.positions ?? 0;
  const ahead = checkpoints.slice(startNumber + 1);
  if (Math.min(job.positionsSeen, ahead[0]?.positions ?? Infinity) <= fromPositions) {
    const cause = `there is no training after position ${fromPositions} to replay, so it would prove nothing`;
    throw new IgnError('EMPTY_REPLAY', `${startAt ?? 'the manifest'}: ${cause}; give an earlier checkpoint, or none`);
  }

  const run = await TrainingRun.start(job, start);
  const { progress } = run;
  const result = (compared: ReplayResult['compared'], expected: string, actual: string): ReplayResult => ({
    // The right bytes after fewer positions than the manifest claims do not bear it out.
    reproduced: expected === actual && progress.positions === wanted,
    compared,
    fromPositions,
    toPositions: progress.positions,
    totalPositions: job.positionsSeen,
    covered: (progress.positions - fromPositions) / job.positionsSeen,
    conversions: 0,
    expected,
    actual,
    backend: run.backend,
  });
  let wanted = 0;
  async function advanceTo(positions: number): Promise<void> {
    await run.advanceTo((wanted = positions));
    signal?.throwIfAborted();
    await run.settled();
  }
  const checkpointParts = async (isRecorded: boolean): Promise<Iterable<Uint8Array>> =>
    encodeCheckpoint(await run.checkpoint(isRecorded));
  try {
    if (start) progress.checkpoints.push(checkpoints[startNumber]);
    const { stretches = start ? 1 : Infinity } = job;
    for (const [number, recorded] of ahead.entries()) {
      await advanceTo(recorded.positions);
      const step = result('checkpoint', recorded.sha256, await digestOfParts(await checkpointParts(true)));
      if (!step.reproduced || (number + 1 >= stretches && !run.isDone)) return step;
      progress.checkpoints.push(recorded);
    }
    await advanceTo(job.positionsSeen);
    const { bytes } = await run.model.export(new Uint32Array());
    // The manifest may be that of a checkpoint, recorded or left by an interruption.
    for (const isRecorded of [undefined, true, false]) {
      const parts = isRecorded === undefined ? [bytes] : await checkpointParts(isRecorded);
      const end = result(isRecorded === undefined ? 'net' : 'checkpoint', job.sha256, await digestOfParts(parts));
      if (!end.reproduced) continue;
      await job.onReproduced?.([...parts]);
      return end;
    }
    return result('net', job.sha256, sha256(bytes));
  } finally {
    await run.close();
  }
}
