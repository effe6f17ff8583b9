// A net as its author writes it. docs/describing-a-net.md explains every key, and schema.ts has their limits.

export const NUMBER_TYPES = ['i8', 'i16', 'i32', 'f32'] as const;
export const PIECE_NAMES = ['pawn', 'knight', 'bishop', 'rook', 'queen', 'king'] as const;
export const THREAT_KEYS = ['attackerSide', 'attacker', 'targetSide', 'target', 'from', 'to'] as const;
export const AXIS_NAMES = ['bucket', 'output', 'input'] as const;
export const ACTIVATIONS = ['crelu', 'screlu', 'square-clip', 'relu', 'pairwise', 'hardswish', 'swiglu'] as const;

export type NumberType = (typeof NUMBER_TYPES)[number];
export type PieceName = (typeof PIECE_NAMES)[number];
export type ThreatKey = (typeof THREAT_KEYS)[number];
export type AxisName = (typeof AXIS_NAMES)[number];
export type ActivationName = (typeof ACTIVATIONS)[number];

export interface InputTable {
  /** The files that the viewer's king is mirrored onto. */
  mirror?: 'none' | 'a-d' | 'e-h';
  type?: 'i8' | 'i16';
  limit?: number;
}

export interface PieceInputs extends InputTable {
  firstSquare?: 'a1' | 'a8';
  blackView?: 'flipped' | 'rotated';
  /** In place of `mirror` and the two above: what squares are XORed with, by 64 * colour + king square. */
  masks?: number[];
  kingBuckets?: (number | number[])[];
  planes?: 'by-side' | 'by-type' | { own: number[]; enemy: number[] };
  kings?: 'apart' | 'merged' | 'none';
  unusedRows?: number;
  factoriser?: boolean;
}

export interface ThreatInputs extends InputTable {
  targets: Partial<Record<PieceName, PieceName[]>>;
  mutual: 'both' | 'once';
  order?: ThreatKey[];
}

export interface ActivationSettings {
  shift?: number;
  max?: number;
  /** Before the clip of `screlu` and `pairwise`, whose `shift` follows the product. */
  clipShift?: number;
}

export interface Activation extends ActivationSettings {
  function: ActivationName;
  multiply?: number;
}

export interface AccumulatorDescription extends ActivationSettings {
  width: number;
  scale: number;
  activation: 'crelu' | 'screlu' | 'pairwise';
  limit?: number;
}

export interface Ratio {
  multiply?: number;
  divide?: number;
}

export interface BiasDescription extends Ratio {
  type?: NumberType;
  scale?: number;
  limit?: number;
}

export interface LayerDescription extends ActivationSettings {
  width: number;
  type: NumberType;
  scale?: number;
  limit?: number;
  from?: string[];
  inputShift?: number;
  beforeBias?: { divide?: number; shift?: number };
  bias?: NumberType | BiasDescription;
  dequantise?: number;
  activation?: ActivationName | 'dual' | (ActivationName | Activation)[];
  activated?: number;
  add?: string;
}

export interface SectionDescription {
  tensor?: string;
  type?: NumberType;
  scale?: number;
  order?: AxisName[];
  interleave?: number;
  padInputs?: boolean;

  u8?: number[];
  u16?: number[];
  u32?: number[];
  ascii?: string;
  zeros?: number;
  check?: boolean;

  text?: string;

  pad?: number;
  fill?: string;
  label?: string;

  eachBucket?: FileDescription;
  leb128?: FileDescription;
  header?: boolean;
  zstd?: FileDescription;
}

/** A tensor's name alone stores it as it is. */
export type FileDescription = (string | SectionDescription)[];

/** What the engine makes of the net's value. */
export interface EngineFormula {
  /** Weighs the PSQT against the layers. */
  blend?: { psqt: number; layers: number; divide: number };
  /** The static score, as arithmetic on `value`, the pieces and the clock. */
  score?: string;
  /** Added to that. */
  tempo?: number;
  /** The score that it prints as 100. */
  pawn?: number | string;
}

export interface NetDescription {
  version?: 1 | 2;
  name?: string;
  inputs: { pieces: PieceInputs; threats?: ThreatInputs; pawnPairs?: InputTable; psqt?: boolean | { scale: number } };
  accumulator: AccumulatorDescription;
  outputBuckets?: number | number[];
  layers: LayerDescription[];
  output?: Ratio & { skip?: Ratio & { from: string; add: number; subtract?: number } };
  value: Ratio & { scale?: number; shift?: number; psqtApart?: boolean };
  engine?: EngineFormula;
  file: FileDescription;
  /** The tensors of bullet's raw.bin, in its order. `l0f` is the factoriser of `l0w`. */
  rawFile?: string[];
}
