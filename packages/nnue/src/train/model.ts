import type { CommonParameters, ExportedNet, Model, ModelOptions, ModelState, StepSettings } from '@ign-train/core';
import { wholePower } from '@ign-train/core/internal';
import type { Backend } from '@ign-train/kernels';
import {
  chooseBackend,
  createProgramKernel,
  NNUE_SAMPLE_WORDS,
  type NnueKernel,
  type NnueProgram,
} from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { growNet } from '../grow.js';
import { architectureOfPlan } from '../named.js';
import { NnueNet } from '../net.js';
import { countSaturating, measureGap } from './export-report.js';
import type { NnueParameters } from './parameters.js';
import { programOf } from './program.js';
import { foldTensors, quantise, type FloatTensors } from './quantise.js';
import { randomState, sourceOf, stateOfNet, tensorsPastLimits } from './starting-state.js';

export class NnueModel implements Model {
  readonly backend: Backend;
  private readonly parameters: CommonParameters & NnueParameters;
  private readonly architecture: Architecture;
  private readonly program: NnueProgram;
  private readonly kernel: NnueKernel;
  private readonly unused?: Float32Array;
  /** For as long as this is still the starting net: its text in base64, and its file if the state does not say it all. */
  private text?: string;
  private source?: Uint8Array;

  constructor({ parameters, threads, from, state, onWarning }: ModelOptions<NnueParameters, NnueNet>) {
    this.parameters = parameters;
    this.architecture = architectureOfPlan(parameters);
    this.program = programOf(this.architecture, parameters, Boolean(from ?? state?.metadata.hasBase));
    this.backend = chooseBackend({ onWarning });
    this.kernel = createProgramKernel(this.program, parameters.batch, { backend: this.backend, threads });
    const start = from && growNet(from, this.architecture, parameters.seed);
    const { source, ...saved } = state?.tensors ?? {};
    const { unused, ...tensors } = state
      ? (saved as FloatTensors)
      : start
        ? stateOfNet(start)
        : randomState(this.architecture, this.program, parameters.seed, parameters.target);
    for (const [name, values] of Object.entries(tensors)) this.kernel.set(name, values);
    this.unused = unused;
    if (from && from === start) [this.text, this.source] = [Buffer.from(from.text).toString('base64'), sourceOf(from)];
    else [this.text, this.source] = [state?.metadata.text as string | undefined, source as Uint8Array | undefined];
    const clipped = start ? tensorsPastLimits(start, this.program) : [];
    if (clipped.length)
      onWarning?.(`the starting net has values beyond the limits of ${clipped.join(', ')}, which training will clip`);
  }

  async step(samples: Uint32Array, { step, learningRate, scoreWeight }: StepSettings): Promise<number> {
    const { weightDecay, kingDecay } = this.parameters;
    const keep = Math.max(0, 1 - learningRate * weightDecay);
    this.text = this.source = undefined;
    const sum = await this.kernel.run(samples, scoreWeight, {
      rate: (learningRate * Math.sqrt(1 - wholePower(0.999, step))) / (1 - wholePower(0.9, step)),
      keep,
      ownKeep: keep * Math.max(0, 1 - learningRate * kingDecay),
    });
    return sum / (samples.length / NNUE_SAMPLE_WORDS);
  }

  async loss(samples: Uint32Array, scoreWeight: number): Promise<number> {
    const words = this.parameters.batch * NNUE_SAMPLE_WORDS;
    let sum = 0;
    for (let at = 0; at < samples.length; at += words)
      sum += await this.kernel.run(samples.subarray(at, at + words), scoreWeight);
    return sum / (samples.length / NNUE_SAMPLE_WORDS);
  }

  save(): ModelState {
    const { unused, source } = this;
    const tensors: ModelState['tensors'] = { ...(unused && { unused }), ...(source && { source }) };
    for (const name of this.kernel.names()) {
      const values = this.kernel.get(name);
      // A net that was only converted has no optimiser state, and its checkpoint need not carry the zeros.
      if (this.text === undefined || values.some((value) => value !== 0)) tensors[name] = values;
    }
    return { tensors, metadata: { hasBase: this.program.hasBase, text: this.text } };
  }

  async export(validation: Uint32Array): Promise<ExportedNet> {
    const { architecture } = this;
    const floats = foldTensors(architecture, this.program, this.kernel, this.unused);
    const net = new NnueNet(
      architecture,
      quantise(architecture, floats),
      this.text === undefined ? undefined : Buffer.from(this.text, 'base64'),
      this.source,
    );
    const saturating = countSaturating(net, validation);
    const warning =
      `${saturating} of ${validation.length / NNUE_SAMPLE_WORDS} validation positions would saturate the AVX2 ` +
      'arithmetic of Stockfish 14 to 15.1, which would then evaluate them differently; train with --weight-limit 64 to rule that out';
    return {
      bytes: net.toBytes(),
      report: { ...measureGap(net, floats, validation), saturating },
      warnings: saturating ? [warning] : [],
    };
  }
}
