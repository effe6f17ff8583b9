// The nets of Stockfish 12 to 19 and of Igel, at any size.
import type { FileDescription, LayerDescription, NetDescription, PieceName } from '../description/types.js';
import { halfKaV2, halfKaV2Mirrored, halfKp } from './feature-sets.js';

export interface StockfishShape {
  width: number;
  /** The numbers in the name. */
  hidden: [number, number];
  isCompressed: boolean;
}

type Head = Pick<NetDescription, 'accumulator' | 'layers' | 'output'>;

export interface StockfishFormat {
  version: number;
  featureHash: number;
  inputs: NetDescription['inputs'];
  head(shape: StockfishShape): Head;
  /** The tables in the file, after the bias. Absent where they are the pieces' alone, compressed or not. */
  tables?: FileDescription;
}

const HIDDEN = { type: 'i8', scale: 64, bias: { scale: 8128 } } as const;
const CLIP = { activation: 'crelu', shift: 6 } as const;
const LAST: LayerDescription = { width: 1, type: 'i8', scale: 9600 / 127, bias: { scale: 9600 } };

const squareAndClip = (squareShift: number, shift: number): Pick<LayerDescription, 'activation' | 'max'> => ({
  activation: [
    { function: 'square-clip', shift: squareShift },
    { function: 'crelu', shift },
  ],
  max: 127,
});

const clippedHead = ({ width, hidden }: StockfishShape): Head => ({
  accumulator: { width, scale: 127, activation: 'crelu' },
  layers: [...hidden.map((outputs) => ({ width: outputs, ...HIDDEN, ...CLIP })), LAST],
});

/** From Stockfish 15, one more output of the first layer goes straight to the result, which is why the names are odd. */
const pairwiseHead = ({ width, hidden }: StockfishShape, scale: number, shift: number): Head => ({
  accumulator: { width, scale, activation: 'pairwise', shift },
  layers: [
    { width: hidden[0] + 1, activated: hidden[0], ...HIDDEN, ...squareAndClip(19, 6) },
    { width: hidden[1], ...HIDDEN, ...CLIP },
    LAST,
  ],
  output: { skip: { from: 'l1', add: hidden[0], multiply: 9600, divide: 8128 } },
});

const stockfish19Head = ({ width, hidden }: StockfishShape): Head => ({
  accumulator: { width, scale: 256, activation: 'pairwise', max: 255, shift: 9 },
  layers: [
    { width: hidden[0], type: 'i8', scale: 128, ...squareAndClip(21, 7) },
    { width: hidden[1], type: 'i8', scale: 64, ...squareAndClip(19, 6) },
    { width: 1, type: 'i8', scale: 128, from: ['l1', 'l2'] },
  ],
  output: { skip: { from: 'l1', add: Math.max(0, hidden[0] - 2), subtract: hidden[0] - 1 }, multiply: 75, divide: 128 },
});

const MINOR: PieceName[] = ['pawn', 'knight', 'bishop', 'rook'];

/** The targets of bishops and rooks, and of knights and queens, who also have queens among theirs. */
const officerTargets = (...kings: PieceName[]): Partial<Record<PieceName, PieceName[]>> => ({
  knight: [...MINOR, 'queen', ...kings],
  bishop: [...MINOR, ...kings],
  rook: [...MINOR, ...kings],
  queen: [...MINOR, 'queen', ...kings],
});

const leb128 = (...tensors: string[]): FileDescription[number] => ({ leb128: tensors });

/** By the start of the name. */
export const STOCKFISH_FORMATS: ReadonlyMap<string, StockfishFormat> = new Map(
  Object.entries<StockfishFormat>({
    halfkp: { version: 0x7af32f16, featureHash: 0x5d69d5b8, inputs: { pieces: halfKp }, head: clippedHead },
    halfkav2: {
      version: 0x7af32f20,
      featureHash: 0x5f234cb8,
      inputs: { pieces: halfKaV2, psqt: true },
      head: clippedHead,
    },
    halfkav2_hm: {
      version: 0x7af32f20,
      featureHash: 0x7f234cb8,
      inputs: { pieces: halfKaV2Mirrored, psqt: true },
      head: (shape) => (shape.hidden[0] % 2 ? pairwiseHead(shape, 127, 7) : clippedHead(shape)),
    },
    halfkav2_hm_threats: {
      version: 0x7af32f20,
      featureHash: 0x8f234cb8,
      inputs: {
        pieces: halfKaV2Mirrored,
        threats: {
          mirror: 'a-d',
          mutual: 'once',
          targets: { pawn: ['pawn', 'knight', 'rook'], ...officerTargets('king'), king: MINOR },
        },
        psqt: true,
      },
      head: (shape) => pairwiseHead(shape, 255, 9),
      tables: ['threats', leb128('l0w'), leb128('threatPsqt', 'psqt')],
    },
    halfkav2_hm_threats_pairs: {
      version: 0x6a448afa,
      featureHash: 0xcb685b13,
      inputs: {
        pieces: halfKaV2Mirrored,
        threats: { mirror: 'a-d', mutual: 'once', targets: { pawn: ['knight', 'rook'], ...officerTargets() } },
        pawnPairs: { mirror: 'a-d' },
        psqt: true,
      },
      head: stockfish19Head,
      tables: ['threats', leb128('threatPsqt'), 'pairs', leb128('pairPsqt'), leb128('l0w'), leb128('psqt')],
    },
  }),
);

/** The hashes name the shape; they do not cover the weights. */
export function stackHash(width: number, outputs: number[]): number {
  return outputs.reduce(
    (hash, count, layer) => {
      const mixed = (0xcc03dae4 + count) ^ (hash >>> 1) ^ (hash << 31);
      return (mixed + (layer < 2 ? 0x538d24c7 : 0)) >>> 0;
    },
    0xec42e90d ^ (2 * width),
  );
}

/** Stockfish 16 and 16.1 read nets of these widths, and no later release does. */
const STOCKFISH_16_WIDTHS = [1536, 2560];

export function stockfishNet(name: string, format: StockfishFormat, shape: StockfishShape): NetDescription {
  const { version, featureHash, inputs } = format;
  const { width, isCompressed } = shape;
  const { accumulator, layers, output } = format.head(shape);
  const transformer = (featureHash ^ (2 * width)) >>> 0;
  const stack = stackHash(
    width,
    layers.map((layer) => layer.width),
  );
  const stored = (tensor: string): FileDescription[number] => (isCompressed ? leb128(tensor) : tensor);
  const isFrom17 = isCompressed && !STOCKFISH_16_WIDTHS.includes(width);
  const dense = layers.flatMap((_, i) => [`l${i + 1}b`, { tensor: `l${i + 1}w`, padInputs: true }]);
  return {
    version: 1,
    name,
    inputs,
    // From 17, the engine doubles an accumulator of scale 127 when it loads the net.
    accumulator: { ...accumulator, ...(isFrom17 && accumulator.scale === 127 && { limit: 16383 }) },
    outputBuckets: inputs.psqt ? Array.from({ length: 33 }, (_, pieces) => Math.max(0, pieces - 1) >> 2) : 1,
    layers,
    ...(output && { output }),
    value: { divide: 16, ...(isFrom17 && inputs.psqt && { psqtApart: true }) },
    file: [
      { u32: [version, (transformer ^ stack) >>> 0] },
      { text: `${name}, trained with ign-train` },
      { u32: [transformer] },
      stored('l0b'),
      ...(format.tables ?? (inputs.psqt ? ['l0w', 'psqt'] : ['l0w']).map(stored)),
      { eachBucket: [{ u32: [stack] }, ...dense] },
    ],
  };
}
