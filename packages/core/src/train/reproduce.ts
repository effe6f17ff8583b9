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
}

export interface ReplayResult {
  reproduced: boolean;
  /** What was compared last: the first thing that differs, or else the end of the replay. */
  compared: 'checkpoint' | 'net';
  fromPositions: number;
  toPositions: number;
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
  for (const set of [...job.training, ...job.validation]) await set.verify(job);

  const run = await TrainingRun.start(job, start);
  const { progress } = run;
  const fromPositions = progress.positions;
  const result = (compared: ReplayResult['compared'], expected: string, actual: string): ReplayResult => {
    const reproduced = expected === actual;
    return {
      reproduced,
      compared,
      fromPositions,
      toPositions: progress.positions,
      expected,
      actual,
      backend: run.model.backend,
    };
  };
  async function advanceTo(positions: number): Promise<void> {
    await run.advanceTo(positions);
    signal?.throwIfAborted();
  }
  const checkpointDigest = (isRecorded: boolean): string => digestOfParts(encodeCheckpoint(run.checkpoint(isRecorded)));
  try {
    if (start) progress.checkpoints.push(checkpoints[startNumber]);
    for (const recorded of checkpoints.slice(startNumber + 1)) {
      await advanceTo(recorded.positions);
      const step = result('checkpoint', recorded.sha256, checkpointDigest(true));
      if (!step.reproduced || (start && !run.isDone)) return step;
      progress.checkpoints.push(recorded);
    }
    await advanceTo(job.positionsSeen);
    const net = result('net', job.sha256, sha256((await run.model.export(new Uint32Array())).bytes));
    // The manifest may be that of a checkpoint, recorded or left by an interruption.
    const asCheckpoint = net.reproduced
      ? []
      : [true, false].map((isRecorded) => result('checkpoint', job.sha256, checkpointDigest(isRecorded)));
    return asCheckpoint.find(({ reproduced }) => reproduced) ?? net;
  } finally {
    await run.close();
  }
}
