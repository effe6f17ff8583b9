// The training loop. It writes nothing, so that training, reproducing and benchmarking can all drive it.
import { IgnError, type TaskOptions } from '@ign-train/base';
import type { DataSet } from '../data/data-set.js';
import type { BlockReaders } from './block-samples.js';
import type { Checkpoint, RunInputs } from './checkpoint.js';
import type { Model, ModelFamily, NetFile, Sampler } from './family.js';
import type { Plan, Stage } from './plan.js';
import { SampleStream, type Cursor } from './sample-stream.js';
import { scheduleAt } from './schedule.js';
import { chooseHoldOut, OverlapMeter, readValidation, type HoldOut } from './split.js';

/** Rows that are shuffled together, over all of a stage's data sets; fewer where they would take more words than this. */
const [WINDOW_ROWS, WINDOW_WORDS] = [1 << 22, 1 << 25];
const CHECKPOINT_VALIDATION_SAMPLES = 8192;
/** Separate games share a few openings and endings, but not this much. */
const OVERLAP_WARNING = 0.1;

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

export interface RunSetup extends TaskOptions {
  family: ModelFamily;
  plan: Plan;
  training: DataSet[];
  /** Empty to hold games out of the training data. */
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
  private streams: SampleStream[] = [];
  private overlap?: OverlapMeter;

  private constructor(
    private readonly setup: RunSetup,
    private readonly sampler: Sampler,
    private readonly holdOuts: HoldOut[],
    readonly validation: Uint32Array,
    readonly model: Model,
    readonly progress: RunProgress,
  ) {
    if (progress.step === 0 && setup.validation.length) this.overlap = new OverlapMeter(sampler, validation);
  }

  static async start(setup: RunSetup, { state, progress }: Partial<Checkpoint> = {}): Promise<TrainingRun> {
    const { family, plan, training, validation, threads, from, signal, onWarning } = setup;
    const sampler = family.sampler(plan);
    const holdOuts: HoldOut[] = [];
    const parts: Uint32Array[] = [];
    for (const set of validation.length ? validation : training) {
      if (!validation.length) holdOuts.push(await chooseHoldOut(set, sampler, signal));
      parts.push(...(await readValidation(set, sampler, holdOuts.at(-1), signal)));
    }
    const samples = new Uint32Array(parts.reduce((length, part) => length + part.length, 0));
    parts.reduce((at, part) => (samples.set(part, at), at + part.length), 0);
    const model = family.createModel({
      parameters: plan,
      threads,
      state,
      from: state ? undefined : from?.net,
      onWarning,
    });
    progress ??= { step: 0, positions: 0, cursors: [], lossSum: 0, history: [], checkpoints: [], isRecorded: false };
    return new TrainingRun(setup, sampler, holdOuts, samples, model, progress);
  }

  get isDone(): boolean {
    return this.progress.positions >= this.setup.plan.positions || this.progress.stoppedEarly === true;
  }

  checkpoint(isRecorded: boolean): Checkpoint {
    const { words } = this.sampler;
    const available = this.validation.length / words;
    const kept = Math.min(available, CHECKPOINT_VALIDATION_SAMPLES);
    const validation = new Uint32Array(kept * words).map(
      (_, i) => this.validation[Math.floor((Math.floor(i / words) * available) / kept) * words + (i % words)],
    );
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
        const [loss, next] = await Promise.all([stepping, isDue(seen) ? batchAt(seen) : undefined]);
        this.requireFinite(loss, 'training');
        Object.assign(progress, {
          step: progress.step + 1,
          positions: seen,
          cursors,
          lossSum: progress.lossSum + loss * size,
        });
        if (seen === end || seen - this.measuredAt >= this.measureEvery)
          await this.measure(settings.learningRate, onMeasurement);
        this.report();
        if (progress.stoppedEarly) return;
        batch = next;
      }
      if (progress.positions < end) return;
      if (progress.positions === end && progress.cursors.length === 0) await this.close();
      first = end;
    }
  }

  /** Stops reading ahead. */
  async close(): Promise<void> {
    await Promise.all(this.streams.splice(0).map((stream) => stream.close()));
  }

  private get measuredAt(): number {
    return this.progress.history.at(-1)?.positions ?? 0;
  }

  /** Up to a hundred measurements, as long as they cost only a few percent of the run. Stopping early needs more. */
  private get measureEvery(): number {
    const stepsPerValidation = this.model.review ? 5 : 20;
    return Math.max(
      this.setup.plan.positions / 100,
      (stepsPerValidation * this.validation.length) / this.sampler.words,
    );
  }

  private async readBatch(stageNumber: number, number: number, batch: Uint32Array): Promise<Uint32Array> {
    const { plan, training, readers, onWarning } = this.setup;
    const { sampler } = this;
    const stage = plan.stages[stageNumber];
    if (!this.streams.length) {
      const windowRows = Math.ceil(Math.min(WINDOW_ROWS, WINDOW_WORDS / sampler.words) / stage.data.length);
      const onFirstWindow = (samples: Uint32Array): void => this.overlap?.add(samples);
      this.streams = stage.data.map(({ set }, i) => {
        const options = {
          set: training[set],
          sampler,
          holdOut: this.holdOuts[set],
          names: [plan.seed, stageNumber, i],
          windowRows,
          readers,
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
    learningRate: number,
    onMeasurement?: (measurement: Measurement) => Promise<void>,
  ): Promise<void> {
    const { progress } = this;
    // One blend for the whole run keeps the measurements comparable.
    const validationLoss = await this.model.loss(this.validation, this.setup.plan.stages.at(-1)!.finalScoreWeight);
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
    const message = `the ${kind} loss became ${loss} after ${this.progress.positions} positions; the last checkpoint is untouched. Try a lower learning rate`;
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
