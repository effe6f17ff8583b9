import { IgnError } from '@ign-train/base';
import { parseDevice } from '@ign-train/kernels/internal';
import type { Block, ColumnArray } from '../data/block.js';
import type { DataSetIndex } from '../data/index-file.js';
import type { OnnxGraph } from '../onnx/graph.js';
import type { Random } from '../random.js';
import type { Diagnosis, DiagnosisInput } from './diagnosis.js';
import type { CommonParameters, ParameterSchemas, StageParameters } from './parameters.js';

/** Everything that a model needs to carry on as if it had never stopped. */
export interface ModelState {
  tensors: Record<string, ColumnArray>;
  /** JSON, such as the header fields of a net file. */
  metadata: Record<string, unknown>;
}

/** A tensor that is read a piece at a time, so that it never needs a whole copy. */
export interface FloatsInPieces {
  length: number;
  pieces(): Iterable<Float32Array>;
}

/** A state that is only to be hashed or written. */
export interface StateView extends Omit<ModelState, 'tensors'> {
  tensors: Record<string, ColumnArray | FloatsInPieces>;
}

/** Exports a run's checkpoint without a model, which saves the time and the memory of the optimiser's state. */
export interface StateExporter<Parameters> {
  needs(tensor: string): boolean;
  export(plan: PlanOf<Parameters>, state: ModelState, validation: Uint32Array): ExportedNet;
}

export interface StepSettings {
  /** Counts from 1. */
  step: number;
  /** The index of the stage, this step's number in it from 0, and how many it has. */
  stage: number;
  stageStep: number;
  stageSteps: number;
  learningRate: number;
  /** The share of the target that comes from the score; the rest comes from the game's result. */
  scoreWeight: number;
}

export interface ExportedNet {
  bytes: Uint8Array;
  /** Measurements on the validation samples, such as the cost of rounding. JSON. */
  report: Record<string, unknown>;
  warnings: string[];
}

/** What a model that watches for overfitting makes of a validation. */
export interface Review {
  /** For the metrics, beside the loss. */
  figures: Record<string, number>;
  /** Whether an export would now have these weights, and not earlier ones. */
  isBest: boolean;
  shouldStop: boolean;
}

/** A model in training. Samples are what its family's `Sampler` made. Calls overlap only as `stepsInFlight` allows. */
export interface Model {
  readonly backend: string;
  /** Set on a GPU. The manifest records it, and the CPU then repeats the steps before whatever is signed. */
  readonly device?: { name: string; driver: string };
  /**
   * How many calls of `step` may be unsettled at once; they run in order. A model that sets this gives copies from
   * `save`, as it trains on while they are written.
   */
  readonly stepsInFlight?: number;
  /** Learns from one batch, and gives its mean loss before the update. */
  step(samples: Uint32Array, settings: StepSettings): Promise<number>;
  /** The mean loss on any number of samples. */
  loss(samples: Uint32Array, scoreWeight: number): Promise<number>;
  /** Follows each `loss` on the validation samples. */
  review?(): Review;
  /** Must not change what later steps do. */
  save(): ModelState;
  /** The same tensors, but readable only until the next step, unless the model has `stepsInFlight`. */
  view?(): StateView;
  /** `validation` may be empty. */
  export(validation: Uint32Array): Promise<ExportedNet>;
  /** Frees its memory, or the device. It may be called twice. */
  close?(): void;
}

export interface Selection {
  index: DataSetIndex;
  block: Block;
  /** The rows to consider; the others are on the far side of the split between training and validation. */
  rows: Uint32Array;
  /** For random skipping and augmentation. Absent for validation, which has neither. */
  random?: Random;
}

/** Turns rows into samples: records of 32-bit words that the loop shuffles without looking inside. */
export interface Sampler {
  readonly words: number;
  /** How many leading words identify the position, for noticing validation that overlaps the training data. */
  readonly keyWords: number;
  /** Validation stops reading a data set at this many samples. Default 200,000. */
  readonly validationSamples?: number;
  /** Writes at most one sample for each row that passes the filters, and gives their number. */
  select(selection: Selection, samples: Uint32Array): number;
}

/** An architecture as it travels: its name, or its description where a name does not say it all. */
export type ArchSpec = string | object;

/** An architecture as a plan or a manifest stores it. */
export interface StoredArchitecture {
  arch: string;
  description?: Record<string, unknown>;
}

export const specOf = ({ arch, description }: StoredArchitecture): ArchSpec => description ?? arch;

/** A net as an engine loads it. */
export interface NetFile {
  readonly arch: string;
  /** The net as data, where `arch` does not say it all. */
  readonly description?: Record<string, unknown>;
  /** More fields for `net info`. JSON. */
  describe(): Record<string, unknown>;
  /** The format's `raw` output for a position written as text (FEN or OBF). */
  evaluate(position: string): number | Promise<number>;
  /** `raw` in the engine's unit, rounded as the engine rounds it. */
  value?(position: string): number;
  /** Text files, by name, that help an author to load the net. */
  portingKit?(): Record<string, string>;
  /** Its forward pass in real arithmetic. Absent where the file is ONNX already. */
  toOnnx?(): OnnxGraph;
  toBytes(): Uint8Array;
}

/** A plan as its family sees it. A stage holds those of the family's parameters that it sets for itself. */
export type PlanOf<Parameters> = CommonParameters & Parameters & { stages?: (StageParameters & Partial<Parameters>)[] };

export interface PrepareOptions {
  threads: number;
  device?: string;
  onWarning?: (message: string) => void;
}

export interface ModelOptions<Parameters, Net> {
  /** A parameter is absent only in a run of a release that lacked it, and must then have the effect that it had there. */
  parameters: PlanOf<Parameters>;
  /** These two never change the result. Without a device, or with `cpu`, it is the CPU. */
  threads: number;
  device?: string;
  /** A net of the same architecture to start from, or a saved state to carry on from; never both. */
  from?: Net;
  state?: ModelState;
  onWarning?: (message: string) => void;
}

/** How a kind of model meets the shared loop, checkpoints, manifests and commands. */
export interface ModelFamily<Parameters = object, Net extends NetFile = NetFile> {
  readonly game: string;
  /** Rises whenever the same inputs would give other bytes. Null where the same bytes are not promised. */
  readonly numerics: number | null;
  /** How often a run sees its data, unless its length is given. Default 8. */
  readonly passes?: number;
  /** The well-known architectures, for help and suggestions. */
  readonly architectures: readonly string[];
  /** The family's own parameters. Recipes and the flags of `train` follow from these. */
  readonly parameterSchemas: ParameterSchemas;
  /** The names of those that a stage may set for itself. */
  readonly stageParameters?: readonly string[];
  /** Whether its models take a `device` other than the CPU. */
  readonly runsOnDevices?: boolean;
  /** Whether the name is this family's to accept or refuse. A description belongs to the family that can `resolve`. */
  owns(arch: string): boolean;
  /**
   * For a family whose nets can be data: checks an architecture, and gives its name, with its description where that
   * name does not say it all. `arch` may be a description's file. `stored` is what a plan has beside it, or null for none.
   */
  resolve?(arch: ArchSpec, stored?: Record<string, unknown> | null): Promise<StoredArchitecture>;
  /** Of the net files, with the dot. */
  extension(arch: ArchSpec): string;
  /** Every parameter of the family, and those common ones for which it knows better. `positions` is the data's. */
  defaults(
    given: Partial<CommonParameters & Parameters> & StoredArchitecture,
    positions: number,
  ): Parameters & Partial<CommonParameters>;
  /** What stands for `defaults` in a checkpoint that was converted from a net. Such files are reproduced, so it never changes. */
  conversionDefaults?(architecture: StoredArchitecture): Parameters & Partial<CommonParameters>;
  /** Throws BAD_PARAMETER for settings that cannot work together. */
  check?(plan: PlanOf<Parameters>): void;
  /** Measures on a stage's data whatever its parameters need and do not give. `rows` may be gone through several times. */
  fit?(
    parameters: CommonParameters & Parameters,
    rows: () => AsyncIterable<Selection & { weight: number }>,
  ): Promise<Partial<Parameters>>;
  /** Loads what training needs, so that a missing package is found before any data is made. */
  prepare?(options: PrepareOptions): Promise<void>;
  sampler(parameters: CommonParameters & Parameters): Sampler;
  createModel(options: ModelOptions<Parameters, Net>): Model;
  readonly exporter?: StateExporter<Parameters>;
  /** Undefined when the bytes are not this family's; throws, naming `path`, when they are but are damaged. */
  readNet(bytes: Uint8Array, path: string, arch?: ArchSpec): Net | undefined | Promise<Net | undefined>;
  /** Whether a run of `arch` can start from this net; it may throw to say why not. Without this, only the same architecture will do. */
  canStartFrom?(arch: ArchSpec, net: Net): boolean;
  /** Looks into a trained net. Without this, a run has diverged when its loss ends far above where it began. */
  diagnose?(input: DiagnosisInput<CommonParameters & Parameters, Net>): Diagnosis;
}

/** Refuses a device that the family cannot use, and loads what it needs. */
export async function prepareFamily(family: ModelFamily, options: PrepareOptions): Promise<void> {
  const { device } = options;
  if (parseDevice(device) && !family.runsOnDevices)
    throw new IgnError(
      'BAD_ARGUMENT',
      `--device ${device}: ${family.architectures[0]} and its like train only on the CPU`,
    );
  await family.prepare?.(options);
}

export const ownsSpec = (family: ModelFamily, arch: ArchSpec): boolean =>
  typeof arch === 'object' ? family.resolve !== undefined : family.owns(String(arch));
