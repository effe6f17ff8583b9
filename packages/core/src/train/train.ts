// A training run in its folder: resuming, checkpoints, metrics, the net and the manifests.
import { existsSync } from 'node:fs';
import { constants, copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { sha256, withFolderLock, writeAtomic } from '@ign-train/base/internal';
import { manifestPath, readArtifact, writeNetManifest, type NetClaims, type Signing } from '@ign-train/provenance';
import { readCheckpoint, withSortedKeys, writeCheckpoint, type Checkpoint } from './checkpoint.js';
import { Recorder } from './record.js';
import { inputsOf, keptMeasurement, TrainingRun, type RunSetup } from './run.js';

export interface TrainingJob extends RunSetup {
  from?: RunSetup['from'] & { path: string };
  out: string;
  generation?: string;
  /** In positions. */
  checkpointEvery?: number;
  /** Keep each checkpoint under its own name, not only the latest. */
  keepCheckpoints?: boolean;
  signing?: Signing;
  toolkitVersion: string;
}

export interface TrainingResult {
  /** The net's generation and eight hex digits of its SHA-256. */
  name: string;
  net: string;
  manifest: string;
  checkpoint: string;
  sha256: string;
  arch: string;
  backend: string;
  positions: number;
  /** Set when the held-out loss turned, so that the run ended before its planned length. */
  stoppedEarly?: boolean;
  /** Where this call took over from an earlier one. */
  resumedAt: number;
  /** Of this call, with reading, shuffling and validation; 0 if there was nothing left to train. */
  positionsPerSecond: number;
  trainingLoss: number;
  validationLoss: number;
  validationPositions: number;
  /** What the model measured when it made the net. */
  quantisation: Record<string, unknown>;
}

/** The first way in which a checkpoint belongs to another run. */
export function differenceFrom(checkpoint: Checkpoint, setup: RunSetup): string | undefined {
  const text = (value: unknown): string => JSON.stringify(value, withSortedKeys);
  const inputs = inputsOf(setup);
  for (const [part, label] of [
    ['training', 'training data'],
    ['validation', 'validation data'],
    ['startingWeights', 'starting weights'],
  ] as const) {
    if (text(checkpoint.inputs?.[part]) !== text(inputs[part])) return `other ${label}`;
  }
  const name = ['arch', 'positions', ...Object.keys(setup.plan)].find(
    (name) => text(checkpoint.plan[name]) !== text(setup.plan[name]),
  );
  if (name)
    return name === 'stages' ? 'other stages' : `${name} ${text(checkpoint.plan[name])}, not ${text(setup.plan[name])}`;
  return checkpoint.numerics === setup.family.numerics ? undefined : `a release with numerics ${checkpoint.numerics}`;
}

export async function trainInFolder(job: TrainingJob): Promise<TrainingResult> {
  const { generation = 'gen-0' } = job;
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._+-]{0,63}$/u.test(generation)) {
    throw new IgnError(
      'BAD_PARAMETER',
      `the generation "${generation}" becomes a file name, so it may hold only letters, digits and . _ + -`,
    );
  }
  return withFolderLock(job.out, () => trainLocked(job, generation));
}

async function trainLocked(job: TrainingJob, generation: string): Promise<TrainingResult> {
  const { out, plan, family, signal, signing } = job;
  const checkpointPath = join(out, 'checkpoint.ckpt');
  const lineage = {
    training: await Promise.all(job.training.map((set) => readArtifact(set.folder))),
    validation: await Promise.all(job.validation.map((set) => readArtifact(set.folder))),
    startingWeights: job.from && (await readArtifact(job.from.path)),
  };
  const run = await resume(job, checkpointPath);
  const { progress, model } = run;
  const resumedAt = progress.positions;
  const checkpointEvery = job.checkpointEvery ?? Math.max(50e6, Math.ceil(plan.positions / 200));

  const claims = (): NetClaims => ({
    ...lineage,
    generation,
    architecture: plan.arch,
    parameters: JSON.parse(JSON.stringify({ ...plan, checkpointEvery }, withSortedKeys)),
    toolkit: { version: job.toolkitVersion, numerics: family.numerics, backend: model.backend },
    positionsSeen: progress.positions,
    losses: {
      training: keptMeasurement(progress)?.trainingLoss ?? null,
      validation: keptMeasurement(progress)?.validationLoss ?? null,
    },
    checkpoints: progress.checkpoints,
  });
  async function save(isRecorded: boolean): Promise<void> {
    // A kill between the two writes must leave no manifest, not one of the older checkpoint.
    await rm(manifestPath(checkpointPath), { force: true });
    await writeCheckpoint(checkpointPath, run.checkpoint(isRecorded));
    await describeCheckpoint(isRecorded);
  }
  async function describeCheckpoint(isRecorded: boolean): Promise<void> {
    const written = await writeNetManifest(checkpointPath, claims(), signing);
    if (!isRecorded) return;
    if (job.keepCheckpoints) {
      const kept = join(out, `checkpoint-${progress.positions}.ckpt`);
      await rm(kept, { force: true });
      await copyFile(checkpointPath, kept, constants.COPYFILE_FICLONE);
      await copyFile(written.path, manifestPath(kept));
    }
    progress.checkpoints.push({ positions: progress.positions, sha256: written.sha256 });
  }

  if (resumedAt > 0) await describeCheckpoint(progress.isRecorded);
  const recorder = await Recorder.start(out, generation, job, resumedAt);
  const writeMetrics = (): Promise<void> => recorder.writeMetrics(progress.history);
  let seconds = 0;
  try {
    while (!run.isDone) {
      const due = (Math.floor(progress.positions / checkpointEvery) + 1) * checkpointEvery;
      const started = performance.now();
      await run.advanceTo(due, writeMetrics);
      seconds += (performance.now() - started) / 1000;
      if (progress.positions > resumedAt) await save(run.isDone || progress.positions >= due);
      if (signal?.aborted) {
        throw new IgnError(
          'ABORTED',
          `interrupted after ${progress.positions} positions; the same command carries on from there`,
          { kind: 'failure' },
        );
      }
    }
  } finally {
    await run.close();
  }

  await writeMetrics();
  const { bytes, report, warnings } = await model.export(run.validation);
  warnings.forEach((warning) => job.onWarning?.(warning));
  const net = join(out, `${generation}-${sha256(bytes).slice(0, 8)}${family.extension(plan.arch)}`);
  await writeAtomic(net, bytes);
  const written = await writeNetManifest(net, claims(), signing);
  await recorder.writeSummary(net, report);
  const { trainingLoss, validationLoss } = keptMeasurement(progress)!;
  return {
    name: written.name,
    net,
    manifest: written.path,
    checkpoint: checkpointPath,
    sha256: written.sha256,
    arch: plan.arch,
    backend: model.backend,
    positions: progress.positions,
    stoppedEarly: progress.stoppedEarly,
    resumedAt,
    positionsPerSecond: seconds && Math.round((progress.positions - resumedAt) / seconds),
    trainingLoss,
    validationLoss,
    validationPositions: run.validation.length / family.sampler(plan).words,
    quantisation: report,
  };
}

async function resume(job: TrainingJob, checkpointPath: string): Promise<TrainingRun> {
  const checkpoint = existsSync(checkpointPath) ? await readCheckpoint(checkpointPath) : undefined;
  const difference = checkpoint && differenceFrom(checkpoint, job);
  if (difference) {
    throw new IgnError(
      'OTHER_RUN',
      `${checkpointPath} belongs to a run with ${difference}; name another output folder, or delete that one to start again`,
    );
  }
  for (const set of [...job.training, ...job.validation]) await set.verify(job);
  return TrainingRun.start(job, checkpoint);
}
