import { setImmediate } from 'node:timers/promises';
import { IgnError } from '@ign-train/base';
import {
  type ExportedNet,
  type Model,
  type ModelOptions,
  type ModelState,
  type Review,
  type StepSettings,
  encodeOnnx,
} from '@ign-train/core/internal';
import { architectureOf, type Architecture } from '../net/architecture.js';
import type { ZeroNet } from '../net/net.js';
import { MOVE_BIAS } from '../net/policy-head.js';
import { zeroGraph } from '../net/to-onnx.js';
import { randomWeights, shapesOf, sizeOf, type Weights } from '../net/weights.js';
import { Adam } from './adam.js';
import { emptyTally, encodeSamples, scoreBatch, type LossSettings, type Tally } from './loss.js';
import type { ZeroParameters } from './parameters.js';
import { Passes } from './passes.js';
import { SAMPLE_WORDS } from './samples.js';
import { loadTensorFlow } from './tensorflow.js';

/** A held-out loss that is worse than the best by less than this share may be noise. */
const TURN_MARGIN = 0.005;

/** What a checkpoint keeps besides its tensors. */
type Notes = {
  backend: string;
  best?: { loss: number; figures: Review['figures'] };
  /** Measurements in a row that were clearly worse than the best. */
  turns: number;
};

/** A checkpoint's tensors are named `GROUP:NAME`. */
function group(tensors: ModelState['tensors'], name: string): Weights {
  const own = Object.entries(tensors).filter(([key]) => key.startsWith(`${name}:`));
  return Object.fromEntries(own.map(([key, values]) => [key.slice(name.length + 1), values as Float32Array]));
}

/** Trains a policy and value net, and exports the weights that did best on the held-out positions. */
export class ZeroModel implements Model {
  private readonly architecture: Architecture;
  private readonly weights: Weights;
  private readonly adam: Adam;
  private readonly notes: Notes;
  private best: Weights;
  private passes?: Passes;
  private heldOut = emptyTally();

  constructor(private readonly options: ModelOptions<ZeroParameters, ZeroNet>) {
    const { parameters, from, state } = options;
    this.architecture = architectureOf(parameters.arch);
    const shapes = shapesOf(this.architecture);
    const saved = state && group(state.tensors, 'weights');
    this.weights = saved || from ? {} : randomWeights(shapes, parameters.seed);
    for (const [name, shape] of Object.entries(shapes)) {
      const values = this.weights[name] ?? saved?.[name] ?? from?.weights(name);
      if (values?.length !== sizeOf(shape)) {
        const place = from?.file.path ?? 'the checkpoint';
        throw new IgnError('WRONG_ARCHITECTURE', `${place}: its "${name}" does not fit ${parameters.arch}`);
      }
      this.weights[name] = values;
    }
    this.best = group(state?.tensors ?? {}, 'best');
    this.adam = new Adam(group(state?.tensors ?? {}, 'adam'));
    this.notes = { backend: 'none', turns: 0, ...state?.metadata };
  }

  get backend(): string {
    return this.notes.backend;
  }

  async step(samples: Uint32Array, { step, learningRate, scoreWeight }: StepSettings): Promise<number> {
    const passes = await this.start();
    const tally = emptyTally();
    const own: Weights = {};
    const gradients = passes.backward(this.weights, encodeSamples(samples, this.architecture.encoding), (outputs) => {
      const slopes = scoreBatch(samples, outputs, this.lossSettings(scoreWeight), tally);
      own[MOVE_BIAS] = slopes.moveBias;
      return slopes;
    });
    this.adam.update(this.weights, { ...gradients, ...own }, step, learningRate, this.options.parameters.weightDecay);
    return this.meanLoss(tally);
  }

  async loss(samples: Uint32Array, scoreWeight: number): Promise<number> {
    const words = this.options.parameters.batch * SAMPLE_WORDS;
    this.heldOut = emptyTally();
    for (let at = 0; at < samples.length; at += words) {
      const batch = samples.subarray(at, at + words);
      const outputs = (await this.start()).forward(this.weights, encodeSamples(batch, this.architecture.encoding));
      scoreBatch(batch, outputs, this.lossSettings(scoreWeight), this.heldOut);
    }
    return this.meanLoss(this.heldOut);
  }

  review(): Review {
    const { notes, heldOut } = this;
    const { patience } = this.options.parameters;
    const loss = this.meanLoss(heldOut);
    const figures = {
      policyAccuracy: heldOut.hits / heldOut.positions,
      policyLoss: heldOut.policyLoss / heldOut.positions,
      valueLoss: heldOut.valueLoss / (heldOut.values || 1),
    };
    const isBest = !notes.best || loss < notes.best.loss || patience === 0;
    if (isBest) [notes.best, this.best] = [{ loss, figures }, structuredClone(this.weights)];
    notes.turns = loss > notes.best!.loss * (1 + TURN_MARGIN) ? notes.turns + 1 : 0;
    return { figures, isBest, shouldStop: patience > 0 && notes.turns >= patience };
  }

  save(): ModelState {
    const groups = Object.entries({ weights: this.weights, best: this.best, adam: this.adam.moments });
    const tensors = groups.flatMap(([name, all]) => Object.entries(all).map(([key, one]) => [`${name}:${key}`, one]));
    return { tensors: Object.fromEntries(tensors), metadata: this.notes };
  }

  async export(): Promise<ExportedNet> {
    const graph = zeroGraph(this.architecture, this.notes.best ? this.best : this.weights);
    return { bytes: await encodeOnnx(graph), report: { ...this.notes.best?.figures }, warnings: [] };
  }

  /** Only training needs TensorFlow.js. It blocks the thread, so signals and file reads get their turn here. */
  private async start(): Promise<Passes> {
    const [library] = await Promise.all([loadTensorFlow(this.options), setImmediate()]);
    this.notes.backend = library.backend;
    return (this.passes ??= new Passes(library, this.architecture));
  }

  private lossSettings(scoreWeight: number): LossSettings {
    return { moveBias: this.weights[MOVE_BIAS], scoreWeight, valueWeight: this.options.parameters.valueWeight };
  }

  private meanLoss({ positions, policyLoss, valueLoss, drawLoss }: Tally): number {
    return (policyLoss + this.options.parameters.valueWeight * (valueLoss + drawLoss)) / positions;
  }
}
