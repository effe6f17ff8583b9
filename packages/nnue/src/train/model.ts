import type { CommonParameters, ExportedNet, Model, ModelOptions, ModelState, StepSettings } from '@ign-train/core';
import { wholePower } from '@ign-train/core/internal';
import type { Backend } from '@ign-train/kernels';
import {
  chooseBackend,
  createNnueKernel,
  NNUE_SAMPLE_WORDS,
  type NnueKernel,
  type NnueShape,
} from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { growNet } from '../grow.js';
import { architectureOfPlan } from '../named.js';
import { NnueNet } from '../net.js';
import { countSaturating, measureGap } from './export-report.js';
import { kernelShape } from './kernel-shape.js';
import type { NnueParameters } from './parameters.js';
import { foldWeights, quantise } from './quantise.js';
import { randomState, stateOfNet, type Tensors } from './starting-state.js';

export class NnueModel implements Model {
  readonly backend: Backend;
  private readonly parameters: CommonParameters & NnueParameters;
  private readonly architecture: Architecture;
  private readonly shape: NnueShape;
  private readonly kernel: NnueKernel;
  private readonly unused?: Float32Array;
  /** The starting net's description, in base64, for as long as this is still that net. */
  private text?: string;

  constructor({ parameters, threads, from, state, onWarning }: ModelOptions<NnueParameters, NnueNet>) {
    this.parameters = parameters;
    this.architecture = architectureOfPlan(parameters);
    this.shape = kernelShape(this.architecture, parameters, Boolean(from ?? state?.metadata.hasBase));
    this.backend = chooseBackend({ onWarning });
    this.kernel = createNnueKernel(this.shape, parameters.batch, { backend: this.backend, threads });
    this.text =
      from?.arch === this.architecture.name
        ? Buffer.from(from.text).toString('base64')
        : (state?.metadata.text as string | undefined);
    const { unused, ...tensors } =
      (state?.tensors as Tensors | undefined) ??
      (from
        ? stateOfNet(growNet(from, this.architecture, parameters.seed))
        : randomState(this.architecture, this.shape, parameters.seed, parameters.target));
    this.unused = unused;
    for (const [name, values] of Object.entries(tensors)) this.kernel.set(name, values);
  }

  async step(samples: Uint32Array, { step, learningRate, scoreWeight }: StepSettings): Promise<number> {
    const { weightDecay, kingDecay } = this.parameters;
    const keep = Math.max(0, 1 - learningRate * weightDecay);
    this.text = undefined;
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
    const tensors: Tensors = this.unused ? { unused: this.unused } : {};
    for (const name of this.kernel.names()) {
      const values = this.kernel.get(name);
      // A net that was only converted has no optimiser state, and its checkpoint need not carry the zeros.
      if (this.text === undefined || values.some((value) => value !== 0)) tensors[name] = values;
    }
    return { tensors, metadata: { hasBase: this.shape.hasBase, text: this.text } };
  }

  async export(validation: Uint32Array): Promise<ExportedNet> {
    const { architecture } = this;
    const floats = foldWeights(architecture, this.shape, this.kernel, this.unused);
    const net = new NnueNet(
      architecture,
      quantise(architecture, floats),
      this.text === undefined ? undefined : Buffer.from(this.text, 'base64'),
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
