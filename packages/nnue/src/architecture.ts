// A description with every default filled in and every check passed: what evaluation, files and training read.
import type { Operation, RelationTable } from '@ign-train/kernels/internal';
import type { NetDescription } from './description/types.js';
import type { FeatureSet } from './features.js';
import type { Section } from './files/sections.js';
import type { Tensor } from './tensor.js';

export type { Axis, Numbers, Tensor, Tensors } from './tensor.js';

export interface LayerShape {
  readonly inputs: number;
  /** Inputs rounded up to a multiple of 32; the weights of the rest are zero. */
  readonly paddedInputs: number;
  readonly outputs: number;
  /** The numbers that stand for a weight and a bias of 1. */
  readonly weightScale: number;
  readonly biasScale: number;
}

export interface Relation extends RelationTable {
  /** The names of its tensors. It has the second if the net has a PSQT. */
  readonly weights: string;
  readonly psqt: string;
}

/** value = raw · multiply / divide >> shift, for the PSQT's part and the rest each on its own if `psqtApart`. */
export interface ValueStep {
  readonly multiply: number;
  readonly divide: number;
  readonly shift: number;
  readonly psqtApart: boolean;
}

export interface Architecture {
  /** A preset's name, or a description's name with `@` and the start of its digest. */
  readonly name: string;
  readonly description: NetDescription;
  /** The table of pieces. */
  readonly features: FeatureSet;
  /** Whether training gives the king buckets shared rows. */
  readonly hasFactoriser: boolean;
  /** Threats, then pawn pairs, if the net has them. */
  readonly relations: readonly Relation[];
  /** Of each side's accumulator. */
  readonly width: number;
  /** What the accumulator goes through. */
  readonly activation: 'clipped' | 'pairwise' | 'squared';
  /** The integer that stands for 1 in the accumulator. */
  readonly one: number;
  readonly hasPsqt: boolean;
  /** Output buckets: copies of the layers, of which the number of pieces picks one. */
  readonly outputBuckets: number;
  readonly outputBucketOfCount: Int32Array;
  readonly layers: readonly LayerShape[];
  readonly operations: readonly Operation[];
  readonly tensors: Readonly<Record<string, Tensor>>;
  /** The net's value is `raw` times this, before rounding. */
  readonly valueScale: number;
  readonly value: ValueStep;
  readonly sections: readonly Section[];
}
