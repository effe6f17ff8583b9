// The training loop. It writes nothing, so that training, reproducing and benchmarking can all drive it.
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { DataSet } from '../data/data-set.js';
import { Background, handledLater } from './background.js';
import { Batches, type Batch } from './loader/batches.js';
import { BlockSampler } from './loader/block-samples.js';
import type { ReaderThreads } from './loader/readers.js';
import type { Checkpoint, RunInputs } from './checkpoint.js';
import { lowerTheRate } from './divergence.js';
import { prepareFamily, type Model, type ModelFamily, type ModelState, type NetFile } from './family.js';
import type { StepSettings, StateView } from './family.js';
import { repeatOnCpu } from './guard.js';
import type { Plan } from './plan.js';
import { newProgress, type Measurement, type RunProgress } from './progress.js';
import { scheduleAt } from './schedule.js';
import { SampleSource } from './loader/sample-source.js';
import { thinned, Validation } from './loader/validation.js';

const CHECKPOINT_VALIDATION_SAMPLES = 8192;
/** About how many samples of its batches a run keeps, to tell what the net saw. */
const SEEN_SAMPLES = 32768;

export interface RunSetup extends TaskOptions {
  family: ModelFamily;
  plan: Plan;
  training: DataSet[];
  /** Empty to hold games out of the training data. A stage may pick among them. */
  validation: DataSet[];
  from?: { net: NetFile; sha256: string };
  threads: number;
  /** As `--device` names it. It never changes the result. */
  device?: string;
  readers?: ReaderThreads;
}

export interface AdvanceOptions {
  onMeasurement?: (measurement: Measurement) => Promise<void>;
  /** Asked before each step; true stops short, as the signal does. */
  until?: () => boolean;
  /** Whether the state at the end will be signed. That of a run that stops short is taken to be. */
  isSigned?: boolean;
}

/** A step that the model has been given. */
interface Flight {
  batch: Batch;
  settings: StepSettings;
  loss: Promise<number>;
  isMeasured: boolean;
}

export function inputsOf({ training, validation, from }: RunSetup): RunInputs {
  const digests = (sets: DataSet[]): string[] => sets.map((set) => set.sha256);
  return { training: digests(training), validation: digests(validation), startingWeights: from?.sha256 };
}

export class TrainingRun {
  /** Of the starting weights, if this call took the run's first step. */
  firstLoss?: number;
  private readonly batches: Batches;
  private readonly seen: number[] = [];
  private readonly guards = new Background();
  private lastFlight?: Flight;
  /** The last step that the CPU was given to repeat, with the state after it until that is used or stale. */
  private guarded?: { step: number; state?: ModelState };
  /** The few validation samples that a checkpoint holds. */
  private savedValidation?: Uint32Array;

  private constructor(
    private readonly setup: RunSetup,
    private readonly validations: Validation,
    private readonly source: SampleSource,
    readonly model: Model,
    readonly progress: RunProgress,
  ) {
    const sources = { ...setup, source, holdOuts: validations.holdOuts };
    this.batches = new Batches(sources, progress.positions, progress.cursors, model.stepsInFlight ?? 1);
  }

  /** With `isOwn`, the checkpoint is this run's own, and its validation samples need not be read again. */
  static async start(setup: RunSetup, checkpoint: Partial<Checkpoint> = {}, isOwn = false): Promise<TrainingRun> {
    const { family, plan, threads, device, from, readers, signal, onWarning } = setup;
    const { state, progress = newProgress() } = checkpoint;
    await prepareFamily(family, setup);
    const source = new SampleSource(new BlockSampler(family, plan), readers);
    const sets = [...setup.training, ...setup.validation];
    for (const [done, set] of sets.entries()) {
      setup.onProgress?.({ task: 'verifying', done, total: sets.length, unit: 'data sets' });
      await set.checkSizes();
      signal?.throwIfAborted();
    }
    const validations = await Validation.open({ ...setup, source }, signal);
    // Data sets of its own are quickly read, and may prove useless. Held-out games can wait.
    for (const stage of plan.stages.keys())
      if (!isOwn && validations.setsOf(stage).length) await validations.samples(stage, signal);
    const model = family.createModel({
      parameters: plan,
      threads,
      device,
      state,
      from: state ? undefined : from?.net,
      onWarning,
    });
    if (model.review && plan.stages.some((_, stage) => `${validations.setsOf(stage)}` !== `${validations.setsOf(0)}`)) {
      const cause = `${plan.arch} keeps the weights that did best on validation, so its stages must share their validation data`;
      throw new IgnError('BAD_PARAMETER', cause);
    }
    const run = new TrainingRun(setup, validations, source, model, progress);
    if (isOwn) run.savedValidation = checkpoint.validation;
    return run;
  }

  /** The device's word where one was asked for, and else the instruction set. */
  get backend(): string {
    return this.setup.device === 'cpu' ? 'cpu' : this.model.backend;
  }

  /** Drawn evenly from the batches of this call. */
  get seenSamples(): Uint32Array {
    return Uint32Array.from(this.seen);
  }

  get isDone(): boolean {
    return this.progress.positions >= this.setup.plan.positions || this.progress.stoppedEarly === true;
  }

  /** The last stage's samples. */
  async readValidation(): Promise<Uint32Array> {
    const samples = await this.validations.samples(this.setup.plan.stages.length - 1);
    await this.settled();
    return samples;
  }

  /** Takes the state at once, and resolves when all that led to it has been checked. */
  async checkpoint(isRecorded: boolean): Promise<Checkpoint<StateView>> {
    const { plan, family } = this.setup;
    const state = this.guarded?.state ?? this.model.view?.() ?? this.model.save();
    const progress = { ...structuredClone(this.progress), isRecorded };
    this.savedValidation ??= thinned(
      await this.readValidation(),
      this.source.sampler.words,
      CHECKPOINT_VALIDATION_SAMPLES,
    );
    await this.settled();
    const inputs = inputsOf(this.setup);
    return { plan, numerics: family.numerics, inputs, progress, state, validation: this.savedValidation };
  }

  /** Takes steps until `positions` have been seen, the run ends or it is stopped. `progress` is whole in each case. */
  async advanceTo(positions: number, options: AdvanceOptions = {}): Promise<void> {
    const end = Math.min(positions, this.setup.plan.positions);
    const until = (): boolean => Boolean(this.setup.signal?.aborted || this.guards.hasFailed || options.until?.());
    try {
      await (this.model.device
        ? this.takeGuardedSteps(end, { ...options, until })
        : this.takeSteps(end, { ...options, until }));
    } catch (error) {
      // A changed shard explains whatever else went wrong.
      await this.settled();
      throw error;
    }
  }

  /** Rejects if a shard that was read has changed, or the CPU did not get the device's bytes. */
  async settled(): Promise<void> {
    await this.source.settled();
    await this.guards.settled();
  }

  /** Stops reading ahead, and frees the device. */
  async close(): Promise<void> {
    await this.batches.close();
    this.source.close();
    this.model.close?.();
  }

  /** The CPU repeats the first step, and the last before a state that is signed. */
  private async takeGuardedSteps(end: number, options: AdvanceOptions): Promise<void> {
    const { progress } = this;
    const isShort = (): boolean => progress.positions < end && !this.isDone;
    if (!this.guarded) {
      if (!isShort() || options.until?.()) return;
      await this.takeGuardedStep(options);
      await this.guards.settled();
    }
    await this.takeSteps(options.isSigned ? end - this.setup.plan.batch : end, options);
    this.guards.throwIfFailed();
    while (isShort() && !(options.until?.() && this.guarded!.step === progress.step))
      await this.takeGuardedStep(options);
  }

  private async takeGuardedStep({ onMeasurement }: AdvanceOptions): Promise<void> {
    const { family, plan, threads } = this.setup;
    // One at a time, as each holds several copies of the state.
    await this.guards.settled();
    const before = this.model.save();
    await this.takeSteps(this.progress.positions + 1, { onMeasurement });
    const { batch, settings, loss } = this.lastFlight!;
    const step = { before, samples: batch.samples.slice(), settings, loss: await loss, after: this.model.save() };
    this.guarded = { step: settings.step, state: step.after };
    const createOnCpu = (state: ModelState): Model => family.createModel({ parameters: plan, threads, state });
    this.guards.add(repeatOnCpu(step, this.model.device!.name, createOnCpu));
  }

  /** The next batch is gathered while the steps before it run. */
  private async takeSteps(end: number, { onMeasurement, until }: AdvanceOptions): Promise<void> {
    const { stepsInFlight = 1 } = this.model;
    const flights: Flight[] = [];
    let { positions: sent, step } = this.progress;
    try {
      while (sent < end && !this.isDone && !until?.()) {
        const batch = await this.batches.next();
        while (flights.length >= stepsInFlight || flights.at(-1)?.isMeasured)
          await this.land(flights.shift()!, onMeasurement);
        if (this.progress.stoppedEarly) return;
        if (this.setup.family.diagnose) this.keepSome(batch, sent);
        sent += batch.size;
        flights.push(await this.launch(batch, ++step, sent));
      }
      while (flights.length) await this.land(flights.shift()!, onMeasurement);
    } finally {
      await Promise.allSettled(flights.map(({ loss }) => loss));
    }
  }

  private async launch(batch: Batch, step: number, positionsAfter: number): Promise<Flight> {
    const { stage, stageStep, stageSteps } = batch;
    const scheduled = scheduleAt(this.setup.plan.stages[stage], stageStep, stageSteps);
    const settings = { step, stage, stageStep, stageSteps, ...scheduled };
    if (this.guarded) this.guarded.state = undefined;
    const loss = handledLater(this.model.step(batch.samples, settings));
    const isMeasured = stageStep + 1 === stageSteps || (await this.isMeasurementDue(stage, positionsAfter));
    return { batch, settings, loss, isMeasured };
  }

  private async land(flight: Flight, onMeasurement: AdvanceOptions['onMeasurement']): Promise<void> {
    const { progress } = this;
    const { batch, settings } = flight;
    const loss = await flight.loss;
    this.requireFinite(loss, 'training');
    this.firstLoss ??= progress.step === 0 ? loss : undefined;
    this.lastFlight = flight;
    progress.step = settings.step;
    progress.positions += batch.size;
    progress.cursors = batch.cursors;
    progress.lossSum += loss * batch.size;
    if (flight.isMeasured) {
      await this.measure(settings);
      await onMeasurement?.(progress.history.at(-1)!);
    }
    this.report();
  }

  /** A batch is in random order, so its first samples stand for it. */
  private keepSome({ samples, size }: Batch, positionsBefore: number): void {
    const due = (positions: number): number => Math.floor((SEEN_SAMPLES * positions) / this.setup.plan.positions);
    const count = due(positionsBefore + size) - due(positionsBefore);
    for (const word of samples.subarray(0, count * this.source.sampler.words)) this.seen.push(word);
  }

  private get measuredAt(): number {
    return this.progress.history.at(-1)?.positions ?? 0;
  }

  /** Unless told, up to a hundred measurements that cost only a few percent of the run. Stopping early needs more. */
  private async isMeasurementDue(stage: number, positions: number): Promise<boolean> {
    const { plan } = this.setup;
    const since = positions - this.measuredAt;
    const { validateEvery } = plan.stages[stage];
    if (validateEvery) return since >= validateEvery;
    if (since < plan.positions / 100) return false;
    const stepsPerValidation = this.model.review ? 5 : 20;
    return since >= (stepsPerValidation * (await this.validations.samples(stage)).length) / this.source.sampler.words;
  }

  private async measure({ stage, learningRate }: StepSettings): Promise<void> {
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
