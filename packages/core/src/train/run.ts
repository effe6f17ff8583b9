// The training loop. It writes nothing, so that training, reproducing and benchmarking can all drive it.
import { IgnError, type TaskOptions } from '@ign-train/base';
import type { DataSet } from '../data/data-set.js';
import type { BlockReaders } from './block-samples.js';
import type { Checkpoint, RunInputs } from './checkpoint.js';
import { lowerTheRate } from './divergence.js';
import type { Model, ModelFamily, NetFile, Sampler } from './family.js';
import type { Plan, Stage } from './plan.js';
import { newProgress, type Measurement, type RunProgress } from './progress.js';
import { SampleStream } from './sample-stream.js';
import { scheduleAt } from './schedule.js';
import { ShardChecks } from './shard-checks.js';
import { OverlapMeter } from './split.js';
import { thinned, Validation } from './validation.js';

/** Rows that are shuffled together, over all of a stage's data sets; fewer where they would take more words than this. */
const [WINDOW_ROWS, WINDOW_WORDS] = [1 << 22, 1 << 25];
const CHECKPOINT_VALIDATION_SAMPLES = 8192;
/** About how many samples of its batches a run keeps, to tell what the net saw. */
const SEEN_SAMPLES = 32768;
/** Separate games share a few openings and endings, but not this much. */
const OVERLAP_WARNING = 0.1;

export interface RunSetup extends TaskOptions {
  family: ModelFamily;
  plan: Plan;
  training: DataSet[];
  /** Empty to hold games out of the training data. A stage may pick among them. */
  validation: DataSet[];
  from?: { net: NetFile; sha256: string };
  threads: number;
  readers?: BlockReaders;
}

export function inputsOf({ training, validation, from }: RunSetup): RunInputs {
  const digests = (sets: DataSet[]): string[] => sets.map((set) => set.sha256);
  return { training: digests(training), validation: digests(validation), startingWeights: from?.sha256 };
}

/** How many samples of batch `number` come from each data set. */
function batchShares({ data }: Stage, size: number, number: number): number[] {
  const total = data.reduce((sum, { weight }) => sum + weight, 0);
  // A low-discrepancy offset rounds each boundary up as often as its fraction asks, so even a tiny weight gets its due.
  const offset = (number * 0.6180339887498949) % 1;
  let weight = 0;
  const ends = data.map((source, i) =>
    i + 1 === data.length ? size : Math.min(size, Math.floor((size * (weight += source.weight)) / total + offset)),
  );
  return ends.map((end, i) => end - (ends[i - 1] ?? 0));
}

export class TrainingRun {
  /** The last stage's. A run that started quickly has only its checkpoint's few until `readValidation`. */
  validation: Uint32Array = new Uint32Array();
  /** Of the starting weights, if this call took the run's first step. */
  firstLoss?: number;
  private streams: SampleStream[] = [];
  private overlap?: OverlapMeter;
  private readonly seen: number[] = [];

  private constructor(
    private readonly setup: RunSetup,
    private readonly sampler: Sampler,
    private readonly validations: Validation,
    private readonly checks: ShardChecks,
    readonly model: Model,
    readonly progress: RunProgress,
  ) {}

  /** With `quickly`, a run that carries on puts off whatever takes longer the more data it has. */
  static async start(setup: RunSetup, checkpoint: Partial<Checkpoint> = {}, quickly = false): Promise<TrainingRun> {
    const { family, plan, threads, from, readers, signal, onWarning } = setup;
    const { state, progress = newProgress() } = checkpoint;
    const sampler = family.sampler(plan);
    const checks = new ShardChecks(quickly, readers);
    const sets = [...setup.training, ...setup.validation];
    for (const [done, set] of sets.entries()) {
      setup.onProgress?.({ task: 'verifying', done, total: sets.length, unit: 'data sets' });
      await set.checkSizes();
      signal?.throwIfAborted();
    }
    const validations = await Validation.open(setup, sampler, checks, signal);
    for (const stage of quickly ? [] : plan.stages.keys()) await validations.samples(stage, signal);
    const model = family.createModel({
      parameters: plan,
      threads,
      state,
      from: state ? undefined : from?.net,
      onWarning,
    });
    if (model.review && plan.stages.some((_, stage) => `${validations.setsOf(stage)}` !== `${validations.setsOf(0)}`)) {
      const cause = `${plan.arch} keeps the weights that did best on validation, so its stages must share their validation data`;
      throw new IgnError('BAD_PARAMETER', cause);
    }
    const run = new TrainingRun(setup, sampler, validations, checks, model, progress);
    if (quickly) run.validation = checkpoint.validation!;
    else await run.readValidation();
    return run;
  }

  async readValidation(): Promise<Uint32Array> {
    this.validation = await this.validations.samples(this.setup.plan.stages.length - 1);
    await this.checks.settled();
    return this.validation;
  }

  /** Drawn evenly from the batches of this call. */
  get seenSamples(): Uint32Array {
    return Uint32Array.from(this.seen);
  }

  get isDone(): boolean {
    return this.progress.positions >= this.setup.plan.positions || this.progress.stoppedEarly === true;
  }

  checkpoint(isRecorded: boolean): Checkpoint {
    const validation = thinned(this.validation, this.sampler.words, CHECKPOINT_VALIDATION_SAMPLES);
    const { plan, family } = this.setup;
    const progress = { ...this.progress, isRecorded };
    return {
      plan,
      numerics: family.numerics,
      inputs: inputsOf(this.setup),
      progress,
      state: this.model.save(),
      validation,
    };
  }

  /** Takes steps until `positions` have been seen, the run ends or the signal fires. `progress` is whole in each case. */
  async advanceTo(positions: number, onMeasurement?: (measurement: Measurement) => Promise<void>): Promise<void> {
    try {
      await this.takeSteps(positions, onMeasurement);
    } finally {
      // A changed shard explains whatever else went wrong.
      await this.checks.settled();
    }
  }

  /** Stops reading ahead. */
  async close(): Promise<void> {
    await this.closeStreams();
    this.checks.close();
  }

  private async takeSteps(
    positions: number,
    onMeasurement?: (measurement: Measurement) => Promise<void>,
  ): Promise<void> {
    const { plan, signal } = this.setup;
    const { progress } = this;
    let first = 0;
    for (const [stageNumber, stage] of plan.stages.entries()) {
      const end = first + stage.positions;
      const isDue = (seen: number): boolean => seen < Math.min(end, positions) && !this.isDone && !signal?.aborted;
      const buffers = [0, 1].map(() => new Uint32Array(plan.batch * this.sampler.words));
      const batchAt = async (seen: number): Promise<Uint32Array> => {
        const number = (seen - first) / plan.batch;
        return this.readBatch(stageNumber, number, buffers[number % 2].subarray(0, (end - seen) * this.sampler.words));
      };
      for (let batch = isDue(progress.positions) ? await batchAt(progress.positions) : undefined; batch;) {
        const size = batch.length / this.sampler.words;
        const settings = scheduleAt(
          stage,
          (progress.positions - first) / plan.batch,
          Math.ceil(stage.positions / plan.batch),
        );
        const seen = progress.positions + size;
        const cursors = seen < end ? this.streams.map((stream) => stream.cursor) : [];
        // The next batch is gathered while the step runs.
        const stepping = this.model.step(batch, { step: progress.step + 1, ...settings });
        if (this.setup.family.diagnose) this.keepSome(batch);
        const [loss, next] = await Promise.all([stepping, isDue(seen) ? batchAt(seen) : undefined]);
        this.requireFinite(loss, 'training');
        if (progress.step === 0) this.firstLoss = loss;
        Object.assign(progress, {
          step: progress.step + 1,
          positions: seen,
          cursors,
          lossSum: progress.lossSum + loss * size,
        });
        if (seen === end || (await this.isMeasurementDue(stageNumber)))
          await this.measure(stageNumber, settings.learningRate, onMeasurement);
        this.report();
        if (progress.stoppedEarly) return;
        batch = next;
      }
      if (progress.positions < end) return;
      if (progress.positions === end && progress.cursors.length === 0) await this.closeStreams();
      first = end;
    }
  }

  private async closeStreams(): Promise<void> {
    await Promise.all(this.streams.splice(0).map((stream) => stream.close()));
  }

  /** A batch is in random order, so its first samples stand for it. */
  private keepSome(batch: Uint32Array): void {
    const { words } = this.sampler;
    const due = (positions: number): number => Math.floor((SEEN_SAMPLES * positions) / this.setup.plan.positions);
    const count = due(this.progress.positions + batch.length / words) - due(this.progress.positions);
    for (const word of batch.subarray(0, count * words)) this.seen.push(word);
  }

  private get measuredAt(): number {
    return this.progress.history.at(-1)?.positions ?? 0;
  }

  /** Unless told, up to a hundred measurements that cost only a few percent of the run. Stopping early needs more. */
  private async isMeasurementDue(stage: number): Promise<boolean> {
    const { plan } = this.setup;
    const since = this.progress.positions - this.measuredAt;
    const { validateEvery } = plan.stages[stage];
    if (validateEvery) return since >= validateEvery;
    if (since < plan.positions / 100) return false;
    const stepsPerValidation = this.model.review ? 5 : 20;
    return since >= (stepsPerValidation * (await this.validations.samples(stage)).length) / this.sampler.words;
  }

  private async readBatch(stageNumber: number, number: number, batch: Uint32Array): Promise<Uint32Array> {
    const { plan, training, readers, onWarning } = this.setup;
    const { sampler } = this;
    const stage = plan.stages[stageNumber];
    if (!this.streams.length) {
      if (number === 0 && this.validations.setsOf(stageNumber).length && (stageNumber === 0 || stage.validation))
        this.overlap = new OverlapMeter(sampler, await this.validations.samples(stageNumber));
      const windowRows = Math.ceil(Math.min(WINDOW_ROWS, WINDOW_WORDS / sampler.words) / stage.data.length);
      const onFirstWindow = (samples: Uint32Array): void => this.overlap?.add(samples);
      this.streams = stage.data.map(({ set }, i) => {
        const options = {
          set: training[set],
          sampler,
          holdOut: this.validations.holdOuts[set],
          names: [plan.seed, stageNumber, i],
          windowRows,
          readers,
          checks: this.checks,
          onFirstWindow,
        };
        return new SampleStream(options, this.progress.cursors[i]);
      });
    }
    const stillWanted = stage.positions - number * plan.batch;
    let at = 0;
    for (const [i, share] of batchShares(stage, batch.length / sampler.words, number).entries()) {
      await this.streams[i].fill(batch.subarray(at, (at += share * sampler.words)), stillWanted);
    }
    const overlap = this.overlap?.share ?? 0;
    this.overlap = undefined;
    if (overlap > OVERLAP_WARNING) {
      onWarning?.(
        `at least ${Math.floor(100 * overlap)}% of the validation positions are also training positions, so the validation loss flatters the net`,
      );
    }
    return batch;
  }

  private async measure(
    stage: number,
    learningRate: number,
    onMeasurement?: (measurement: Measurement) => Promise<void>,
  ): Promise<void> {
    const { progress } = this;
    // One blend for the whole run keeps the measurements comparable.
    const validationLoss = await this.model.loss(
      await this.validations.samples(stage),
      this.setup.plan.stages.at(-1)!.finalScoreWeight,
    );
    this.requireFinite(validationLoss, 'validation');
    const trainingLoss = progress.lossSum / (progress.positions - this.measuredAt);
    const { positions } = progress;
    const { figures, isBest, shouldStop } = this.model.review?.() ?? {};
    progress.history.push({ positions, learningRate, trainingLoss, validationLoss, ...(figures && { figures }) });
    if (isBest) progress.bestAt = positions;
    if (shouldStop && !this.isDone) progress.stoppedEarly = true;
    progress.lossSum = 0;
    await onMeasurement?.(progress.history.at(-1)!);
  }

  private requireFinite(loss: number, kind: string): void {
    if (Number.isFinite(loss)) return;
    const message = `the run diverged: the ${kind} loss became ${loss} after ${this.progress.positions} positions. ${lowerTheRate(this.setup.plan)}. The last checkpoint is untouched`;
    throw new IgnError('NAN_LOSS', message, { kind: 'failure' });
  }

  private report(): void {
    const { positions, lossSum, history } = this.progress;
    const last = history.at(-1);
    const loss = positions > this.measuredAt ? lossSum / (positions - this.measuredAt) : last!.trainingLoss;
    const figures = { loss, ...(last && { validation: last.validationLoss, ...last.figures }) };
    this.setup.onProgress?.({ task: 'training', done: positions, total: this.setup.plan.positions, figures });
  }
}
