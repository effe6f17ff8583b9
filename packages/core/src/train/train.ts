// A training run in its folder: resuming, checkpoints, metrics, the net and the manifests.
import { basename, join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, sha256, withFolderLock, writeAtomic } from '@ign-train/base/internal';
import {
  readArtifact,
  readManifest,
  writeNetManifest,
  type Artifact,
  type NetClaims,
  type Signing,
  type WrittenManifest,
} from '@ign-train/provenance';
import { hasManifest, manifestPath } from '@ign-train/provenance/internal';
import { readCheckpoint, withSortedKeys, type Checkpoint } from './checkpoint.js';
import { checkpointInterval, runWithCheckpoints, type CheckpointOptions } from './checkpointing.js';
import type { Diagnosis } from './diagnosis.js';
import { diverged, lowerTheRate, riseOf } from './divergence.js';
import { specOf, type ExportedNet, type Model, type ModelFamily, type NetFile, type StateView } from './family.js';
import { keptMeasurement, type RunProgress } from './progress.js';
import { Recorder } from './record.js';
import { refuseRepeats } from './loader/repeats.js';
import { inputsOf, TrainingRun, type RunSetup } from './run.js';
import { SavedRun, type EarlierStretch } from './saved-run.js';

export interface TrainingJob extends RunSetup, CheckpointOptions {
  from?: RunSetup['from'] & { path: string };
  out: string;
  generation?: string;
  /** The names of the parameters that were typed, and not left to their defaults. */
  given?: string[];
  /** Accept data sets that hold the same games. */
  allowRepeats?: boolean;
  /** Write the net although its diagnosis finds it unfit. */
  allowUnfit?: boolean;
  /** The nets that labelled the data, where they are at hand, for comparing scales. */
  teachers?: NetFile[];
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
  const name = ['arch', 'positions', ...Object.keys({ ...setup.plan, ...checkpoint.plan })].find(
    (name) => text(checkpoint.plan[name]) !== text(setup.plan[name]),
  );
  if (name === 'stages') return 'other stages';
  if (name) return `${name} ${text(checkpoint.plan[name]) ?? 'unset'}, not ${text(setup.plan[name]) ?? 'unset'}`;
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
  const { out, plan, family } = job;
  const saved = new SavedRun(out);
  const earlier = await readEarlier(job, saved);
  const lineage = {
    training: await Promise.all(job.training.map((set) => readArtifact(set.folder))),
    validation: await Promise.all(job.validation.map((set) => readArtifact(set.folder))),
    startingWeights: job.from && (await readArtifact(job.from.path)),
    resumes: earlier?.artifact,
  };
  const run = await TrainingRun.start(job, earlier?.checkpoint, earlier !== undefined);
  const { progress, model } = run;
  const resumedAt = progress.positions;
  const wasDone = run.isDone;
  const claims = (at = progress): NetClaims => ({ ...lineage, generation, ...claimsOf(job, at, model, earlier) });
  async function keep({ isRecorded, positions }: RunProgress): Promise<void> {
    if (isRecorded && job.keepCheckpoints) await saved.keep(positions);
  }
  async function write(checkpoint: Checkpoint<StateView>): Promise<string> {
    const digest = await saved.save(checkpoint, claims(checkpoint.progress), job.signing);
    await keep(checkpoint.progress!);
    return digest;
  }

  try {
    if (!earlier && !job.allowRepeats) await refuseRepeats(job);
    await keep(progress);
    if (progress.isRecorded) progress.checkpoints.push({ positions: resumedAt, sha256: earlier!.artifact.sha256 });
    const recorder = await Recorder.start(out, generation, job, resumedAt);
    const started = performance.now();
    await trainToTheEnd(job, run, recorder, write);
    const seconds = (performance.now() - started) / 1000;
    const validation = await run.readValidation();
    const { bytes, report, warnings } = await exportAtTheEnd(family, model, saved, validation).catch((error) => {
      // Weights that no file can hold are then only a symptom.
      const rise = riseOf(plan, recorder.summary.firstLoss, keptMeasurement(progress)!);
      throw rise && toIgnError(error).code === 'WEIGHT_OVERFLOW' ? diverged(plan, rise) : error;
    });
    const diagnosis =
      (wasDone && recorder.summary.diagnosis) || (await diagnose(job, run, bytes, validation, recorder));
    await recorder.writeSummary({ quantisation: report, diagnosis });
    // A net that an earlier call wrote stays the run's result.
    if (diagnosis.diverged && !recorder.summary.net) throw diverged(plan, diagnosis.diverged);
    const { unfit = [] } = diagnosis;
    if (unfit.length > 0 && !recorder.summary.net && !job.allowUnfit) {
      const outcome = 'No net was written; the checkpoint is kept, and the same command with --allow-unfit writes it';
      throw new IgnError('UNFIT_NET', `${unfit.join('. And ')}. ${outcome}`, { kind: 'failure' });
    }
    for (const warning of [...warnings, ...unfit, ...diagnosis.warnings]) job.onWarning?.(warning);

    const net = join(out, `${generation}-${sha256(bytes).slice(0, 8)}${family.extension(specOf(plan))}`);
    const written = await writeNet(job, net, bytes, claims(), wasDone ? earlier!.artifact : undefined);
    await recorder.writeSummary({ net: basename(net) });
    const { trainingLoss, validationLoss } = keptMeasurement(progress)!;
    return {
      name: written.name,
      net,
      manifest: written.path,
      checkpoint: saved.path,
      sha256: written.sha256,
      arch: plan.arch,
      backend: run.backend,
      positions: progress.positions,
      stoppedEarly: progress.stoppedEarly,
      resumedAt,
      positionsPerSecond: Math.round((progress.positions - resumedAt) / seconds),
      trainingLoss,
      validationLoss,
      validationPositions: validation.length / family.sampler(plan).words,
      quantisation: report,
    };
  } finally {
    await run.close();
  }
}

/** From the last checkpoint where the family can, so that the model's memory is free by then. */
async function exportAtTheEnd(
  family: ModelFamily,
  model: Model,
  saved: SavedRun,
  validation: Uint32Array,
): Promise<ExportedNet> {
  if (!family.exporter) return model.export(validation);
  model.close?.();
  const { plan, state } = await readCheckpoint(saved.path, family.exporter.needs);
  return family.exporter.export(plan, state, validation);
}

async function readEarlier(job: TrainingJob, saved: SavedRun): Promise<EarlierStretch | undefined> {
  const earlier = await saved.read();
  if (!earlier) return undefined;
  const difference = differenceFrom(earlier.checkpoint, job);
  if (difference) {
    throw new IgnError(
      'OTHER_RUN',
      `${saved.path} belongs to a run with ${difference}; name another output folder, or delete that one to start again`,
    );
  }
  if (!hasManifest(earlier.artifact)) {
    job.onWarning?.(
      `no manifest says that ign-train trained ${saved.path}, so the net's will say that these weights are of unknown origin, and no check will accept it; put that manifest back, or start again in another folder`,
    );
  }
  return earlier;
}

function claimsOf(
  job: TrainingJob,
  progress: RunProgress,
  { backend, device }: Model,
  earlier?: EarlierStretch,
): Omit<NetClaims, 'training'> {
  const { description, ...plan } = job.plan;
  const last = keptMeasurement(progress);
  return {
    evidence: earlier && !hasManifest(earlier.artifact) ? 'declared' : 'measured',
    architecture: plan.arch,
    description,
    parameters: JSON.parse(JSON.stringify({ ...plan, checkpointEvery: checkpointInterval(job) }, withSortedKeys)),
    toolkit: {
      version: job.toolkitVersion,
      numerics: job.family.numerics,
      backend,
      ...(device && { device: device.name, driver: device.driver }),
    },
    positionsSeen: progress.positions,
    losses: { training: last?.trainingLoss ?? null, validation: last?.validationLoss ?? null },
    checkpoints: progress.checkpoints,
  };
}

async function trainToTheEnd(
  job: TrainingJob,
  run: TrainingRun,
  recorder: Recorder,
  write: (checkpoint: Checkpoint<StateView>) => Promise<string>,
): Promise<void> {
  const { history } = run.progress;
  let hasWarned = false;
  async function onMeasurement(): Promise<void> {
    await recorder.writeMetrics(history);
    const rise = riseOf(job.plan, run.firstLoss ?? recorder.summary.firstLoss, history.at(-1)!);
    if (!rise || hasWarned || run.isDone) return;
    hasWarned = true;
    job.onWarning?.(`the run may be diverging: ${rise}. ${lowerTheRate(job.plan)}`);
  }
  async function writeWithFirstLoss(checkpoint: Checkpoint<StateView>): Promise<string> {
    if (run.firstLoss !== undefined) await recorder.writeSummary({ firstLoss: run.firstLoss });
    return write(checkpoint);
  }
  await runWithCheckpoints(run, job, writeWithFirstLoss, onMeasurement);
  await recorder.writeMetrics(history);
}

async function diagnose(
  job: TrainingJob,
  run: TrainingRun,
  bytes: Uint8Array,
  validation: Uint32Array,
  recorder: Recorder,
): Promise<Diagnosis> {
  const { family, plan, from, teachers = [] } = job;
  const rise = riseOf(plan, recorder.summary.firstLoss, keptMeasurement(run.progress)!);
  // A net that was good to begin with can lose much and still be of use.
  if (!family.diagnose) return { topics: [], warnings: [], diverged: from ? undefined : rise };
  return family.diagnose({
    net: (await family.readNet(bytes, job.out, specOf(plan)))!,
    parameters: plan,
    validation,
    training: run.seenSamples,
    positionsSeen: run.progress.positions,
    rise,
    references: [
      ...(from ? [{ role: 'its starting net', net: from.net, isStart: true }] : []),
      ...teachers.map((net) => ({ role: 'its teacher', net })),
    ],
  });
}

/** `finished` is the last checkpoint, if this call found the run at its end: nothing in it is then this signer's work. */
async function writeNet(
  { signing = {}, out, onWarning }: TrainingJob,
  path: string,
  bytes: Uint8Array,
  claims: NetClaims,
  finished?: Artifact,
): Promise<Omit<WrittenManifest, 'manifest'>> {
  await writeAtomic(path, bytes);
  if (!finished) return writeNetManifest(path, claims, signing);
  const existing = await readManifest(path).catch(() => undefined);
  const last = existing ?? (hasManifest(finished) ? finished : undefined);
  const { signer, hardware } = last?.head.predicate ?? { ...signing, signer: signing.key?.id };
  if (existing) {
    const who = signer ? `the key ${signer.slice(0, 16)}` : 'no key (ign-train sign endorses it)';
    if ((signing.key && signing.key.id !== signer) || (signing.hardware && signing.hardware !== hardware))
      onWarning?.(
        `${out}: this run had ended, so its manifest keeps the hardware that it names, and is signed by ${who}`,
      );
    return { ...existing, path: manifestPath(path) };
  }
  if (signer === signing.key?.id) return writeNetManifest(path, claims, { ...signing, hardware });
  if (!signer) return writeNetManifest(path, claims, { hardware });
  const advice = 'give that key, or make the net with ign-train export';
  throw new IgnError('OTHER_KEY', `${out}: the key ${signer.slice(0, 16)} trained this run to its end; ${advice}`);
}
