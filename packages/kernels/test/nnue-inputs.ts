import { createHash } from 'node:crypto';
import type { NnueKernel, NnueLoss, NnueProgram, NnueStep } from '../src/internal.js';

export function generator(seed: number) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function randomTables(width: number, { buckets = 3, outputBuckets = 3, sharedRows = 100 }) {
  const random = generator(width);
  const table = (length: number, limit: number) => Int32Array.from({ length }, () => random() * limit);
  return {
    width,
    buckets,
    outputBuckets,
    sharedRows,
    bucketRows: 192,
    anchors: Int32Array.of(5, 13),
    anchorBuckets: table(128, buckets),
    anchorMasks: table(128, 64),
    planes: table(32, 4).map((plane) => plane - 1),
    sharedRowOf: table(sharedRows ? buckets * 192 : 0, sharedRows),
    outputBucketOfCount: table(33, outputBuckets),
  };
}

/** Noise, not chess: any number of pieces and of kings, so that no board can lead the addon astray. */
export function randomSamples(count: number, seed: number) {
  const random = generator(seed);
  const word = () => (random() * 65536) ^ ((random() * 65536) << 16);
  const samples = Uint32Array.from({ length: 8 * count }, word);
  for (let at = 0; at < samples.length; at += 8) {
    while (random() < 0.7) for (const half of [0, 1]) samples[at + half] &= word();
    new Float32Array(samples.buffer)[at + 6] = 1200 * random() - 600;
    samples[at + 7] = (samples[at + 7] & 0x3fff0300) | [0, 1, 2, 4, 10][Math.floor(random() * 5)];
  }
  return samples;
}

/** A threat or pawn-pair table in which most entries have a row. */
export function randomRelation(kind: 'threats' | 'pawnPairs', rows: number, limit: number) {
  const random = generator(rows);
  const masks = Int32Array.from({ length: 128 }, (_, i) => (i < 64 ? 0 : 56) ^ (i & 4 ? 7 : 0));
  const rowOf = new Int32Array(144 * 4096).map((_, i) => {
    const isNear = kind === 'threats' || Math.abs((i & 7) - ((i >> 6) & 7)) < 2;
    return isNear && random() < 0.7 ? random() * rows : -1;
  });
  return { kind, rows, masks, rowOf, weightLimit: limit };
}

/** Each step is a kind, its size, its scale (1 for floats) and its other fields. It reads the one before by default. */
export function randomProgram(width: number, steps: [string, number, number, object?][], more = {}): NnueProgram {
  const operations = [{ kind: 'accumulate', size: 2 * width, scale: 255, isFloat: false, layer: 0 }];
  const layers: NnueProgram['layers'] = [];
  for (const [kind, size, scale, fields] of steps) {
    const plain = { shift: 0, sumDivide: 1, sumShift: 0, sumFactor: 1, biasMultiply: 1, biasDivide: 1, limit: 127 };
    const operation = { kind, size, scale, isFloat: scale === 1, from: operations.length - 1, ...plain, ...fields };
    operations.push({ ...operation, layer: layers.length });
    if (kind !== 'dense') continue;
    const input = operations[operation.from];
    layers.push({
      inputs: 32 * Math.ceil(input.size / 32),
      outputs: size,
      weightLimit: input.isFloat ? 1.98 : operation.limit,
    });
  }
  const hasPsqt = steps.some(([kind]) => kind === 'psqt');
  const outputScale = 600 / operations.at(-1).scale;
  const flags = {
    hasBase: false,
    packsPieceMoments: false,
    hasByteGradients: false,
    hasSlowWeights: false,
    hasFactors: false,
  };
  return {
    ...randomTables(width, more),
    ...flags,
    layers,
    operations,
    hasPsqt,
    outputScale,
    outputOffset: 20,
    relations: [],
    ...more,
  };
}

const withPsqt = (last: number) => [
  ['psqt', 1, 9600],
  ['add', 1, 9600, { from: last, other: last + 1, sign: 1 }],
];

/** As Stockfish 12's, and with a PSQT as 14's. */
export function clipped(width: number, [first, second]: number[], more = {}, hasPsqt = true) {
  const steps = [
    ['clip', 2 * width, 127, { max: 127 }],
    ['dense', first, 8128],
    ['clip', first, 127, { shift: 6, max: 127 }],
    ['dense', second, 8128],
    ['clip', second, 127, { shift: 6, max: 127 }],
    ['dense', 1, 9600],
  ];
  return randomProgram(width, hasPsqt ? [...steps, ...withPsqt(6)] : steps, more);
}

/** As Stockfish 15's. */
function pairwise(width: number, [first, second]: number[], more = {}) {
  const hidden = first - 1;
  const steps = [
    ['clip', 2 * width, 127, { max: 127 }],
    ['pairwise', width, 127, { parts: 2, shift: 7 }],
    ['dense', first, 8128],
    ['slice', hidden, 8128, { start: 0 }],
    ['square', hidden, 127, { shift: 19, max: 127 }],
    ['clip', hidden, 127, { from: 4, shift: 6, max: 127 }],
    ['concat', 2 * hidden, 127, { from: 5, other: 6 }],
    ['dense', second, 8128],
    ['clip', second, 127, { shift: 6, max: 127 }],
    ['dense', 1, 9600],
    ['slice', 1, 8128, { from: 3, start: hidden }],
    ['rescale', 1, 9600, { multiply: 9600, divide: 8128 }],
    ['add', 1, 9600, { from: 10, other: 12, sign: 1 }],
  ];
  return randomProgram(width, [...steps, ...withPsqt(13)], more);
}

/** As bullet's. */
function squared(width: number, more = {}) {
  const steps = [
    ['clip', 2 * width, 255, { max: 255 }],
    ['square', 2 * width, 255 ** 2, { max: 255 ** 2 }],
    ['dense', 1, 255 * 64, { sumDivide: 255 }],
  ];
  return randomProgram(width, steps, more);
}

export const floatLayers = randomProgram(
  128,
  [
    ['clip', 256, 255, { max: 255 }],
    ['pairwise', 128, 127, { parts: 2, shift: 9 }],
    ['dense', 16, 1, { sumFactor: 1 / 2000 }],
    ['clip', 16, 1, { max: 1 }],
    ['square', 16, 1, { from: 3, max: 1 }],
    ['concat', 32, 1, { from: 4, other: 5 }],
    ['dense', 26, 1],
    ['hardSwish', 26, 1],
    ['pairwise', 13, 1, { parts: 1 }],
    ['concat', 45, 1, { other: 6 }],
    ['dense', 1, 1],
  ],
  { relations: [randomRelation('threats', 1500, 127), randomRelation('pawnPairs', 90, 20)] },
);

const wideIntegers = randomProgram(
  96,
  [
    ['clip', 192, 100, { shift: 1, max: 200 }],
    ['dense', 12, 1600, { sumShift: 2, biasMultiply: 127, biasDivide: 255 }],
    ['clip', 12, 800, { shift: 1, max: 2 ** 31 - 1 }],
    ['square', 12, 2500, { from: 2, shift: 10, max: 2500 }],
    ['concat', 24, 800, { from: 3, other: 4 }],
    ['dense', 10, 17000, { limit: 32767, sumDivide: 3 }],
    ['pairwise', 5, 17600, { parts: 1, shift: 14 }],
    ['dense', 1, 70000, { limit: 2 ** 20, sumShift: 4 }],
    ['rescale', 1, 9600, { multiply: 96, divide: 175, shift: 2 }],
    ['psqt', 1, 9600],
    ['add', 1, 9600, { from: 9, other: 10, sign: -1 }],
    ['toFloat', 1, 1, { factor: 1 / 9600 }],
  ],
  { relations: [randomRelation('threats', 300, 1000)] },
);

const squaresIntoLayers = (shift: number, max: number, more = {}) =>
  randomProgram(
    64,
    [
      ['clip', 128, 255, { max: 255 }],
      ['square', 128, 65025 >> shift, { shift, max }],
      ['dense', 70, 8128, { sumShift: 9 - shift }],
      ['clip', 70, 127, { shift: 2, max: 127 }],
      ['square', 70, 127, { from: 3, shift: 11, max: 127 }],
      ['concat', 140, 127, { from: 4, other: 5 }],
      ['dense', 1, 1, { sumFactor: 1 / 8128 }],
    ],
    more,
  );

const modern = {
  sharedRows: 128,
  hasFactors: true,
  packsPieceMoments: true,
  hasByteGradients: true,
  hasSlowWeights: true,
};
const stockfishLoss = { sigmoidOffset: 130, labelScale: 450, labelOffset: 150, exponent: 2.435, asymmetry: 0.23 };
const ranger = { beta1: 0.99, beta2: 0.9999, momentumRounding: 12345, varianceRounding: 4000, sparsity: 37 };

export interface Case {
  program: NnueProgram;
  /** The sizes of its batches. */
  counts: number[];
  loss?: Partial<NnueLoss>;
  step?: Partial<NnueStep>;
}

/** Between them, these reach every path of a kernel. */
export const CASES: Record<string, Case> = {
  clipped: { program: clipped(256, [32, 32], { outputBuckets: 1 }, false), counts: [300, 1, 33] },
  'odd sizes': { program: clipped(96, [7, 70], { hasBase: true }), counts: [200, 5, 64] },
  pairwise: { program: pairwise(256, [16, 32]), counts: [200, 31, 90] },
  'pairwise, wide layers': { program: pairwise(192, [100, 128]), counts: [60, 60] },
  squared: { program: squared(160), counts: [400, 3, 70] },
  'several segments of bytes': {
    program: squared(64, { buckets: 1, sharedRows: 0, hasByteGradients: true }),
    counts: [40, 1500],
  },
  'several segments': { program: clipped(32, [8, 32], { buckets: 1, sharedRows: 0 }), counts: [2500, 1024] },
  'threats, pawn pairs and float layers': { program: floatLayers, counts: [600, 40], loss: { exponent: 2.6 } },
  'wide integers, and threats in 16 bits': { program: wideIntegers, counts: [150, 40] },
  'whole squares into a layer': { program: squaresIntoLayers(0, 65025), counts: [70, 20], loss: { exponent: 1 } },
  'limited squares into a layer': { program: squaresIntoLayers(7, 60), counts: [70, 20], loss: { exponent: 4 } },
  "lookahead, factors, sparsity and Stockfish's loss": {
    program: pairwise(256, [16, 32], { ...modern, relations: [randomRelation('threats', 400, 127)] }),
    counts: [90, 2, 3, 40],
    loss: stockfishLoss,
    step: ranger,
  },
  'the same on squares into one output': {
    program: squared(96, modern),
    counts: [90, 2, 40],
    loss: { sigmoidOffset: 200 },
    step: ranger,
  },
};

export const PLAIN_LOSS = {
  scoreWeight: 0.7,
  sigmoidScale: 400,
  sigmoidOffset: 0,
  labelScale: 400,
  labelOffset: 0,
  exponent: 2,
  asymmetry: 0,
};

/** The number that stands for 1 in a tensor, its limit, and how far apart its starting values lie. */
function rangeOf({ layers, operations, relations }: NnueProgram, name: string) {
  const [, number, part] = /^layer(.)\.(\w+)/.exec(name) ?? [];
  if (/psqt/.test(name)) return { unit: 9600, limit: 1 << 20, spread: 4000 };
  if (!part) return { unit: 127, limit: relations.find(({ kind }) => kind === name)?.weightLimit ?? 480, spread: 40 };
  const { scale, from } = operations.filter(({ kind }) => kind === 'dense')[Number(number) - 1];
  if (part === 'bias') return { unit: scale, limit: 200 * scale, spread: 0.5 * scale };
  const unit = operations[from].isFloat ? 1 : 64;
  return { unit, limit: layers[Number(number) - 1].weightLimit, spread: unit * (number === '1' ? 0.15 : 0.9) };
}

/** Gives the losses, the tensors' digests, and the names of those that no gradient reached. */
export async function trainBriefly(kernel: NnueKernel, { program, counts, loss, step }: Case) {
  const random = generator(7);
  const names = kernel.names().toSorted();
  const updates = {};
  for (const [i, name] of names.filter((name) => !/moment|variance|pending|Sizes/.test(name)).entries()) {
    const { unit, limit, spread } = rangeOf(program, name.replace('.slow', ''));
    kernel.set(
      name,
      kernel.get(name).map(() => spread * (random() - 0.5) + (/^input.bias/.test(name) ? 50 : 0)),
    );
    // No two tensors have the same update, so that none can take another's.
    updates[name] = { stride: 0.003 * unit * (1 + i / 50), keep: /factors/.test(name) ? 0 : 0.99 - i / 500, limit };
  }
  const settings = { ...PLAIN_LOSS, ...loss };
  const adam = { beta1: 0.9, beta2: 0.999, momentumRounding: 1 << 18, varianceRounding: 1 << 11, sparsity: 0 };
  const losses = [];
  for (const [i, count] of counts.entries()) {
    const lookahead = program.hasSlowWeights && i === counts.length - 2 ? 0.4 : 0;
    losses.push(await kernel.run(randomSamples(count, i), settings, { ...adam, ...step, lookahead, updates }));
  }
  losses.push(await kernel.run(randomSamples(counts.at(-1)!, 9), { ...settings, scoreWeight: 1 }));
  const digest = (name: string) => createHash('sha256').update(kernel.get(name)).digest('hex');
  const idle = names.filter((name) => /moment/.test(name) && kernel.get(name).every((x) => Math.abs(x) < 1e-6));
  return { losses, idle, tensors: names.map((name) => [name, digest(name)]) };
}
