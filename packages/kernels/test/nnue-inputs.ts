import type { NnueShape, NnueProgram } from '../src/internal.js';

export function generator(seed: number) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function randomShape(
  activation: NnueShape['activation'],
  width: number,
  hidden: number[],
  more = {},
): NnueShape {
  const random = generator(width);
  const table = (length: number, limit: number) => Int32Array.from({ length }, () => random() * limit);
  const { buckets, stacks, sharedRows } = { buckets: 3, stacks: 3, sharedRows: 100, ...more };
  let inputs = activation === 'pairwise' ? width : 2 * width;
  const layers = [...hidden, 1].map((outputs, i) => {
    const layer = { inputs, outputs, weight: { unit: 64, limit: 127 }, bias: { unit: 8128, limit: 1 << 21 } };
    inputs = 32 * Math.ceil((activation === 'pairwise' && i === 0 ? 2 * outputs - 2 : outputs) / 32);
    return layer;
  });
  return {
    ...{ width, activation, buckets, stacks, sharedRows, layers, bucketRows: 192, hasBase: false, hasPsqt: true },
    ...{ row: { unit: 127, limit: 480 }, bias: { unit: 127, limit: 2047 }, psqt: { unit: 9600, limit: 1 << 20 } },
    ...{ outputScale: 1 / 16, outputOffset: 20, sigmoidScale: 400, skipScale: 9600 / 8128 },
    anchors: Int32Array.of(5, 13),
    anchorBuckets: table(128, buckets),
    anchorMasks: table(128, 64),
    planes: table(32, 4).map((plane) => plane - 1),
    sharedRowOf: table(sharedRows ? buckets * 192 : 0, sharedRows),
    stackOfCount: table(33, stacks),
    ...more,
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
  return { kind, rows, masks, rowOf, range: { unit: 255, limit } };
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
      weight: input.isFloat ? { unit: 1, limit: 1.98 } : { unit: 64, limit: operation.limit },
      bias: { unit: scale, limit: 200 * scale },
    });
  }
  const hasPsqt = steps.some(([kind]) => kind === 'psqt');
  const outputScale = 600 / operations.at(-1).scale;
  const tables = randomShape('clipped', width, []);
  return { ...tables, layers, operations, hasPsqt, outputScale, relations: [], lossExponent: 2, ...more };
}
