// When a run saves. Checkpoints at fixed positions are recorded in the manifest by their digests, so that a stretch
// between two can be replayed. Those for a crash come by the clock and are recorded nowhere, so no byte depends on timing.
import { IgnError } from '@ign-train/base';
import { Background } from './background.js';
import { digestOfParts, encodeCheckpoint, type Checkpoint } from './checkpoint.js';
import type { StateView } from './family.js';
import type { Plan } from './plan.js';
import type { AdvanceOptions, TrainingRun } from './run.js';

export const CHECKPOINT_MINUTES = 5;

export interface CheckpointOptions {
  plan: Plan;
  /** In positions. With this or `keepCheckpoints`, every recorded checkpoint is written; otherwise only hashed. */
  checkpointEvery?: number;
  /** The most training that a crash can lose. */
  checkpointMinutes?: number;
  /** Keep each recorded checkpoint under its own name, not only the latest. */
  keepCheckpoints?: boolean;
  signal?: AbortSignal;
}

export const checkpointInterval = ({ checkpointEvery, plan }: CheckpointOptions): number =>
  checkpointEvery ?? Math.max(50e6, Math.ceil(plan.positions / 200));

/** Runs to the end, or saves and throws at the signal. `write` stores a checkpoint and gives its digest. */
export async function runWithCheckpoints(
  run: TrainingRun,
  options: CheckpointOptions,
  write: (checkpoint: Checkpoint<StateView>) => Promise<string>,
  onMeasurement?: AdvanceOptions['onMeasurement'],
): Promise<void> {
  const { plan, signal, checkpointEvery, keepCheckpoints, checkpointMinutes = CHECKPOINT_MINUTES } = options;
  const { progress } = run;
  const interval = checkpointInterval(options);
  const saving = new Background();
  let written = { positions: progress.positions, at: performance.now() };
  const isUnsaved = (): boolean => progress.positions > written.positions;
  const isTimeToSave = (): boolean =>
    isUnsaved() && !saving.isBusy && performance.now() - written.at >= 60_000 * checkpointMinutes;

  async function save(isRecorded: boolean, isWritten: boolean): Promise<void> {
    const { positions } = progress;
    if (isWritten) written = { positions, at: performance.now() };
    const checkpoint = await run.checkpoint(isRecorded);
    const sha256 = await (isWritten ? write(checkpoint) : digestOfParts(await encodeCheckpoint(checkpoint)));
    if (isRecorded) progress.checkpoints.push({ positions, sha256 });
  }

  try {
    while (!run.isDone) {
      const due = (Math.floor(progress.positions / interval) + 1) * interval;
      const isSigned = Boolean(checkpointEvery || keepCheckpoints) || due + plan.batch > plan.positions;
      await run.advanceTo(due, { onMeasurement, isSigned, until: () => saving.hasFailed || isTimeToSave() });
      // Each checkpoint lists the digests of those before it.
      await saving.settled();
      const isRecorded = run.isDone || progress.positions >= due;
      if (isUnsaved()) saving.add(save(isRecorded, isSigned || run.isDone || !isRecorded));
      // Only such a model hands out a copy of its state.
      if (!run.model.stepsInFlight) await saving.settled();
      if (signal?.aborted && !isUnsaved()) {
        const message = `interrupted after ${progress.positions} positions; the same command carries on from there`;
        throw new IgnError('ABORTED', message, { kind: 'failure' });
      }
    }
  } finally {
    // Also when the device is lost: the checkpoint under way is from before that.
    await saving.settled();
  }
}
