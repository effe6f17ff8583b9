import { IgnError } from '@ign-train/base';
import {
  Random,
  type ExportedNet,
  type Model,
  type ModelOptions,
  type ModelState,
  type StepSettings,
} from '@ign-train/core/internal';
import type { Backend } from '@ign-train/kernels';
import {
  chooseBackend,
  createFmKernel,
  FM_CURVES,
  FM_SAMPLE_WORDS,
  fmStride,
  type FmKernel,
} from '@ign-train/kernels/internal';
import { Architecture, BIAS_SLOT, codesOf, SCALE } from '@ign-train/reversi/internal';
import { EvalFile } from '../file/eval-file.js';
import { edaxLayout } from './layout.js';
import { architectureToTrain, type FmParameters } from './parameters.js';
import { quantiseLatents, quantiseWeights, tieLatents, type Rows } from './quantise.js';
import { measureErrors } from './report.js';
import { readSample } from './samples.js';
import { leadingLane, tying } from './symmetry.js';

const LEAST_CAPACITY = 4096;
const SEEDED_SAMPLES = 256;
const SEEDED_SQUARES = 6;
const SEED_RANGE = 0.2;
const CLIPPED_SHARE_TO_WARN = 0.01;

/** A factorization machine over Edax's patterns. With a starting net, it learns a smooth change to its linear weights. */
export class FmModel implements Model {
  readonly backend: Backend;
  private readonly architecture: Architecture;
  private readonly curves: Float32Array;
  private readonly kernel: FmKernel;
  private readonly table: Rows;
  /** The starting net. Its latents are kept only until the first step, so that an untrained model exports it unchanged. */
  private start?: EvalFile;
  private trained: boolean;
  private losesAsymmetry = false;

  constructor(private readonly options: ModelOptions<FmParameters, EvalFile>) {
    const { parameters, threads, from, state, onWarning } = options;
    this.architecture = architectureToTrain(parameters.arch);
    const { width, shapes } = this.architecture;
    this.start = from ?? (state && startingNetOf(state));
    this.trained = state?.metadata.trained === true;
    if (parameters.freezeLinear && !(this.start && width)) {
      throw new IgnError(
        'BAD_PARAMETER',
        'freezeLinear needs an edax-fm architecture and a net to start from (--from)',
      );
    }
    const layout = edaxLayout(this.architecture, parameters.smoothing);
    this.curves = layout.curves;
    const backend = (this.backend = chooseBackend({ onWarning }));
    const capacity = Math.max(parameters.batch, LEAST_CAPACITY);
    this.kernel = createFmKernel({ ...layout, base: this.start?.weights }, capacity, { backend, threads });
    this.table = { rows: this.kernel.rows, stride: fmStride(width) };
    if (state && this.trained) {
      for (const name of ['rows', 'squares', 'lastSteps'] as const) {
        if (state.tensors[name]?.length !== this.kernel[name].length) {
          throw new IgnError('BAD_CHECKPOINT', `the checkpoint's "${name}" do not fit ${parameters.arch}`);
        }
        this.kernel[name].set(state.tensors[name]);
      }
    } else if (this.start?.width && width) this.losesAsymmetry = !tieLatents(this.table, this.start, shapes);
  }

  async step(samples: Uint32Array, { step, learningRate, scoreWeight }: StepSettings): Promise<number> {
    const { freezeLinear, latentRateRatio, linearPenalty, latentPenalty, standalone = 0 } = this.options.parameters;
    if (!this.trained) this.beginTraining(samples);
    const linearRate = freezeLinear ? 0 : learningRate;
    const latentRate = learningRate * latentRateRatio;
    const loss = await this.kernel.run(samples, scoreWeight, {
      step,
      linearRate,
      latentRate,
      linearPenalty,
      latentPenalty,
      standalone,
    });
    return loss / (samples.length / FM_SAMPLE_WORDS);
  }

  async loss(samples: Uint32Array, scoreWeight: number): Promise<number> {
    return (await this.predict(samples, scoreWeight)).loss;
  }

  save(): ModelState {
    const { start, trained } = this;
    const { rows, squares, lastSteps } = this.kernel;
    return {
      tensors: {
        ...(start && { startWeights: start.weights, startLatents: start.latents, header: start.header }),
        ...(trained && { rows, squares, lastSteps }),
      },
      metadata: { trained, ...(start?.architecture.isPartial && { startArch: start.arch }) },
    };
  }

  async export(validation: Uint32Array): Promise<ExportedNet> {
    const { kernel, start, architecture } = this;
    if (!this.trained && start?.arch === this.options.parameters.arch) {
      return { bytes: start.toBytes(), report: {}, warnings: [] };
    }
    const { latents, clipped } = quantiseLatents(this.table, architecture);
    const weights = quantiseWeights(this.table, this.curves, start?.weights);
    const net = new EvalFile(weights, latents, start?.header, architecture);
    const slotsSeen = kernel.lastSteps.reduce((seen, step) => seen + Number(step > 0), 0);
    const errors = validation.length ? measureErrors(net, validation, (await this.predict(validation, 1)).values) : {};
    const warnings =
      clipped > CLIPPED_SHARE_TO_WARN * slotsSeen * architecture.width
        ? [`${clipped} latents are at the end of their range; try a higher latentPenalty or a lower latentRateRatio`]
        : [];
    const report = {
      ...errors,
      clippedLatents: clipped,
      slotsSeen,
      slotsUnseen: BIAS_SLOT - slotsSeen,
      build: architecture.constants,
    };
    return { bytes: net.toBytes(), report, warnings };
  }

  private async predict(samples: Uint32Array, scoreWeight: number): Promise<{ values: Float32Array; loss: number }> {
    const values = new Float32Array(samples.length / FM_SAMPLE_WORDS);
    let loss = 0;
    for (let first = 0; first < values.length; first += LEAST_CAPACITY) {
      const end = Math.min(values.length, first + LEAST_CAPACITY);
      loss += await this.kernel.run(samples.subarray(first * FM_SAMPLE_WORDS, end * FM_SAMPLE_WORDS), scoreWeight);
      values.set(this.kernel.values.subarray(0, end - first), first);
    }
    return { values, loss: loss / values.length };
  }

  private beginTraining(samples: Uint32Array): void {
    if (this.losesAsymmetry) {
      this.options.onWarning?.(
        "the starting net's latent vectors are not tied by symmetry, so training starts from their mean",
      );
    }
    this.start &&= new EvalFile(this.start.weights, undefined, this.start.header);
    this.trained = true;
    this.seedLatents(samples);
  }

  /**
   * A lane that is zero in every row has no gradient. It is enough to put noise in a few common rows, those of the
   * smallest patterns in the first batch: the others grow from zero, so a rare pattern carries no noise and an unseen one stays zero.
   */
  private seedLatents(samples: Uint32Array): void {
    const { rows, stride } = this.table;
    const { entries, stabilisers } = tying();
    const { patterns, width } = this.architecture;
    const mostSquares = Math.max(SEEDED_SQUARES, Math.min(...patterns.map(({ squares }) => squares.length)));
    const slots = new Set<number>();
    for (let number = 0; number < Math.min(SEEDED_SAMPLES, samples.length / FM_SAMPLE_WORDS); number++) {
      const codes = codesOf(readSample(samples, number).board);
      for (const { shape, squares, number: pattern } of patterns) {
        if (squares.length <= mostSquares) slots.add(entries[shape.firstCode + codes[pattern]] >> 1);
      }
    }
    const random = new Random(this.options.parameters.seed);
    for (let lane = 0; lane < width; lane++) {
      const at = (slot: number, ofLane = lane): number => slot * stride + FM_CURVES + ofLane;
      if ([...slots].some((slot) => Math.abs(rows[at(slot)]) * SCALE >= 1)) continue;
      for (const slot of slots) {
        const leader = leadingLane(stabilisers[slot], lane);
        rows[at(slot)] = leader < lane ? rows[at(slot, leader)] : SEED_RANGE * (2 * random.float() - 1);
      }
    }
  }
}

function startingNetOf({ tensors, metadata }: ModelState): EvalFile | undefined {
  const { startWeights, startLatents, header } = tensors;
  const architecture = metadata.startArch ? Architecture.parse(String(metadata.startArch)) : undefined;
  return (
    startWeights &&
    new EvalFile(startWeights as Int16Array, startLatents as Int8Array, header as Uint8Array, architecture)
  );
}
