// Narrow nets that between them use every word of the description.
import { loadZstd } from '@ign-train/core/internal';
import { join } from 'node:path';
import { repository } from 'test-support';
import { loadArchitecture, type NetDescription } from '../src/index.js';
import { engineRanges, syntheticNet } from './synthetic.js';

// One kind is packed, and the tests read it without the family, which would load the decoder.
await loadZstd();

export async function example(name: string, width = 16): Promise<NetDescription> {
  const { description } = await loadArchitecture(join(repository, `examples/nets/${name}.yaml`));
  // The pinned runs are those of the nets alone, without their engines' formulas.
  const net = { ...description, version: 1, engine: undefined } as const;
  return structuredClone({ ...net, accumulator: { ...description.accumulator, width } });
}

const halogen = await example('halogen');
const mirrored = { pieces: { mirror: 'a-d' } } as const;
const pairwise = { width: 32, scale: 255, activation: 'pairwise', shift: 9 } as const;
const dense = ['l1w', 'l1b', 'l2w', 'l2b', 'l3w', 'l3b'];
const floats = { ...engineRanges(60), l0w: 60 };

const kinds: Record<string, [NetDescription, Parameters<typeof syntheticNet>[2]]> = {
  'squares, a header and padded buckets': [await example('caissa'), engineRanges(120, 9000)],
  'threats, and a stored type that is wider': [halogen, engineRanges(100, [-4000, 12000])],
  'ReLU, shifts and squares from a8': [
    {
      inputs: { pieces: { mirror: 'e-h', firstSquare: 'a8' } },
      accumulator: { width: 48, scale: 4064, activation: 'crelu', shift: 5 },
      layers: [
        { width: 16, type: 'i8', scale: 32, activation: 'relu', shift: 5 },
        { width: 32, type: 'i16', scale: 32, bias: 'i32', activation: 'relu', shift: 5 },
        { width: 1, type: 'i16', scale: 12900, bias: 'i32' },
      ],
      value: { shift: 12 },
      file: ['l0w', 'l0b', ...dense],
    },
    { l0w: 600, l0b: [0, 3000], l1w: 12, l2w: 30, l3w: 9000 },
  ],
  'a file of floats, with a split axis': [
    {
      inputs: { pieces: {} },
      accumulator: pairwise,
      outputBuckets: 2,
      layers: [
        { width: 16, type: 'i8', scale: 128, bias: 'f32', activation: 'dual' },
        { width: 32, type: 'f32', activation: 'screlu' },
        { width: 1, type: 'f32' },
      ],
      value: { scale: 298 },
      file: [
        ...['l0w', 'l0b'].map((tensor) => ({ tensor, type: 'f32' as const })),
        { tensor: 'l1w', type: 'f32', order: ['bucket', 'input', 'output'], interleave: 4 },
        ...dense.slice(1),
      ],
    },
    floats,
  ],
  'pawn pairs, a layer that reads two, and bare LEB128': [
    {
      inputs: { ...mirrored, pawnPairs: {} },
      accumulator: pairwise,
      layers: [
        { width: 8, type: 'i8', scale: 64, bias: 'f32', activation: 'dual' },
        { width: 8, type: 'f32', activation: 'screlu' },
        { width: 1, type: 'f32', from: ['l2', 'l1'] },
      ],
      value: { scale: 287 },
      file: [{ leb128: ['l0w', 'pairs', 'l0b', ...dense], header: false }],
    },
    floats,
  ],
  '32-bit layers, one added to another': [
    {
      inputs: { pieces: { mirror: 'a-d', kings: 'merged' } },
      accumulator: { ...pairwise, scale: 256, max: 255 },
      layers: [
        {
          ...{ width: 8, type: 'i8', scale: 128, beforeBias: { shift: 2 } },
          activation: [
            { function: 'crelu', multiply: 64 },
            { function: 'square-clip', shift: 6 },
          ],
        },
        { width: 16, type: 'i32', scale: 64, inputShift: 6, activation: 'crelu', add: 'l1' },
        { width: 1, type: 'i32', scale: 64 },
      ],
      value: { scale: 400 },
      file: [{ ascii: 'NET' }, { u16: [1, 2] }, { pad: 16 }, 'l0w', 'l0b', ...dense],
    },
    { ...floats, l1b: [-1000, 3000], l2w: 20, l2b: 100000, l3w: 60, l3b: 1000000 },
  ],
  'gates, a PSQT beside floats, and zstd': [
    {
      inputs: { ...mirrored, psqt: { scale: 9600 } },
      accumulator: { width: 16, scale: 255, activation: 'screlu', shift: 8 },
      layers: [
        { width: 8, type: 'i8', scale: 64, bias: 'f32', activation: 'hardswish' },
        { width: 16, type: 'f32', activation: 'swiglu', add: 'l1' },
        { width: 1, type: 'f32' },
      ],
      value: { scale: 240 },
      file: [{ zstd: ['l0w', 'psqt', 'l0b', ...dense] }],
    },
    floats,
  ],
};

export const KINDS = Object.keys(kinds);
export const descriptionOf = (kind: string): NetDescription => structuredClone(kinds[kind][0]);

/** Takes one of `KINDS`, or a preset's name. */
export async function netOf(kind: string, seed = 7) {
  return kind in kinds
    ? syntheticNet(await loadArchitecture(kinds[kind][0]), seed, kinds[kind][1])
    : syntheticNet(kind, seed);
}
