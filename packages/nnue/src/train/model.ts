import type {
  CommonParameters,
  ExportedNet,
  Model,
  ModelOptions,
  ModelState,
  StepSettings,
  StateView,
} from '@ign-train/core/internal';
import {
  chooseBackend,
  createKernelOn,
  createProgramKernel,
  NNUE_SAMPLE_WORDS,
  type GpuKernel,
  type NnueKernel,
  type NnueProgram,
} from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { growNet } from '../grow.js';
import { architectureOfPlan } from '../named.js';
import type { NnueNet } from '../net.js';
import { exportFloats } from './export.js';
import { foldTensors } from './fold.js';
import { loadTensors, inPieces, savedNames, type FloatTensors } from './kernel-state.js';
import { learningByStage, lossOf } from './learning.js';
import { Optimiser } from './optimiser.js';
import type { NnueParameters } from './parameters.js';
import { programOf } from './program.js';
import { randomState, sourceOf, stateOfNet, tensorsPastLimits } from './starting-state.js';
import { isAverage, WeightAverage } from './weight-average.js';

export class NnueModel implements Model {
  readonly backend: string;
  readonly device: Model['device'];
  readonly stepsInFlight?: number;
  private readonly parameters: CommonParameters & NnueParameters;
  private readonly architecture: Architecture;
  private readonly program: NnueProgram;
  private readonly kernel: NnueKernel;
  private readonly gpu?: GpuKernel;
  /** One for each stage. */
  private readonly optimisers: Optimiser[];
  private readonly average: WeightAverage;
  private readonly unused?: Float32Array;
  /** For as long as this is still the starting net: its text in base64, and its file if the state does not say it all. */
  private text?: string;
  private source?: Uint8Array;

  constructor({ parameters, threads, device, from, state, onWarning }: ModelOptions<NnueParameters, NnueNet>) {
    this.parameters = parameters;
    this.architecture = architectureOfPlan(parameters);
    this.program = programOf(this.architecture, parameters, Boolean(from ?? state?.metadata.hasBase));
    const backend = chooseBackend({ onWarning });
    const gpu = (this.gpu = createKernelOn(device, this.program, parameters.batch, onWarning));
    this.kernel = gpu ?? createProgramKernel(this.program, parameters.batch, { backend, threads });
    this.backend = gpu?.card.api ?? backend;
    this.device = gpu && { name: gpu.card.name, driver: gpu.card.driver };
    this.stepsInFlight = gpu?.stepsInFlight;
    this.optimisers = learningByStage(parameters).map(
      (learning) => new Optimiser(this.architecture, this.program, learning),
    );
    const start = from && growNet(from, this.architecture, parameters.seed);
    const { source, ...saved } = state?.tensors ?? {};
    const { unused, ...tensors } = state
      ? (saved as FloatTensors)
      : start
        ? stateOfNet(start, this.program)
        : randomState(this.architecture, this.program, parameters.seed, parameters.target);
    const entries = Object.entries(tensors);
    loadTensors(this.kernel, Object.fromEntries(entries.filter(([name]) => !isAverage(name))));
    const weights = this.optimisers[0].tensors.filter(({ part }) => part !== 'factors').map(({ name }) => name);
    this.average = new WeightAverage(
      this.kernel,
      weights,
      Object.fromEntries(entries.filter(([name]) => isAverage(name))),
    );
    this.unused = unused;
    const isStartingNet = from && from === start;
    this.text = isStartingNet
      ? Buffer.from(from.text).toString('base64')
      : (state?.metadata.text as string | undefined);
    this.source = isStartingNet ? sourceOf(from) : (source as Uint8Array | undefined);
    const clipped = start ? tensorsPastLimits(start, this.optimisers[0].learning) : [];
    if (clipped.length)
      onWarning?.(`the starting net has values beyond the limits of ${clipped.join(', ')}, which training will clip`);
  }

  async step(samples: Uint32Array, settings: StepSettings): Promise<number> {
    const { step, learningRate, scoreWeight, stage = 0, stageStep, stageSteps } = settings;
    const optimiser = this.optimisers[stage];
    const { learning } = optimiser;
    this.text = this.source = undefined;
    const sum = this.kernel.run(samples, lossOf(learning, scoreWeight), optimiser.stepAt(step, learningRate));
    // The CPU's tensors can be read only between steps. A card's are read in turn, so before the next step is queued.
    if (!this.gpu) await sum;
    if (learning.averaging) this.average.afterStep(stageStep, stageSteps, learning.averaging);
    return (await sum) / (samples.length / NNUE_SAMPLE_WORDS);
  }

  /** By the last stage's settings, which keeps a run's measurements comparable. */
  async loss(samples: Uint32Array, scoreWeight: number): Promise<number> {
    const words = this.parameters.batch * NNUE_SAMPLE_WORDS;
    const loss = lossOf(this.optimisers.at(-1)!.learning, scoreWeight);
    let sum = 0;
    for (let at = 0; at < samples.length; at += words)
      sum += await this.kernel.run(samples.subarray(at, at + words), loss);
    return sum / (samples.length / NNUE_SAMPLE_WORDS);
  }

  save(): ModelState {
    const state = this.stateWith((name) => this.kernel.get(name));
    if (this.text === undefined) return state;
    // A net that was only converted has no optimiser state, and its checkpoint need not carry the zeros.
    for (const name of this.kernel.names())
      if (state.tensors[name]?.every((value) => value === 0)) delete state.tensors[name];
    return state;
  }

  view(): StateView {
    return this.text === undefined ? this.stateWith((name) => inPieces(this.kernel, name)) : this.save();
  }

  private stateWith<Values>(read: (name: string) => Values): {
    tensors: Record<string, Values | Float32Array | Uint8Array>;
    metadata: ModelState['metadata'];
  } {
    const { unused, source } = this;
    const trained = this.optimisers[0].tensors.map(({ name }) => name);
    const ofKernel = Object.fromEntries(savedNames(this.kernel, trained).map((name) => [name, read(name)]));
    return {
      tensors: { ...(unused && { unused }), ...(source && { source }), ...ofKernel, ...this.average.means },
      metadata: { hasBase: this.program.hasBase, text: this.text },
    };
  }

  async export(validation: Uint32Array): Promise<ExportedNet> {
    const { architecture, kernel } = this;
    const read = (name: string): Float32Array | undefined =>
      kernel.names().includes(name) ? kernel.get(name) : undefined;
    const floats = foldTensors(architecture, this.program, read, this.unused);
    const text = this.text === undefined ? undefined : Buffer.from(this.text, 'base64');
    return exportFloats(this.parameters, floats, validation, text, this.source);
  }

  close(): void {
    this.kernel.close?.();
  }
}
