import { forEachStretch, runsOf } from '../src/files/sections.js';
import { type Architecture } from '../src/index.js';
import { NnueNet, parseArchitecture } from '../src/internal.js';
import { allocateTensors } from '../src/weights.js';

/** By tensor: the lowest and the highest draw, or one number for ± that. A float is its draw over 65536. */
type Ranges = Record<string, number | [number, number]>;

const stockfish = (l1w: number, l2w = 20, l3w = 127): Ranges => ({
  ...{ l0b: [-32, 96], l0w: 24, psqt: 4000, l1w, l2w, l3w },
  ...{ l1b: [-2000, 6000], l2b: [-2000, 6000], l3b: [-2000, 6000] },
});
const withThreats = (l1w: number): Ranges => ({
  ...stockfish(l1w),
  ...{ l0b: [-64, 192], l0w: 70, threats: 32, pairs: 32, psqt: 10000, threatPsqt: 10000, pairPsqt: 10000 },
});
export const engineRanges = (l1w: number, l1b: Ranges[string] = [-16384, 49152]): Ranges => ({
  ...{ l0w: 40, l0b: [-32, 224], threats: 20, pairs: 20, l1w, l1b },
  ...{ l2w: 16384, l2b: [-16384, 49152], l3w: 65536, l3b: 32768 },
});

/** Those of the nets that the engines were given when they printed the golden values. */
const goldenRanges: Record<string, Ranges> = {
  'halfkp_256x2-32-32': stockfish(4, 16),
  'halfkav2_512x2-16-32': stockfish(3, 24),
  'halfkav2_hm_1024x2-8-32': stockfish(2, 32),
  'halfkav2_hm_1024x2-15-32': stockfish(6),
  'halfkav2_hm_128x2-15-32': stockfish(16),
  'halfkav2_hm_1536x2-15-32': stockfish(5),
  'halfkav2_hm_2560x2-15-32': stockfish(4),
  'halfkav2_hm_3072x2-15-32': stockfish(4),
  'halfkav2_hm_threats_1024x2-15-32': withThreats(6),
  'halfkav2_hm_threats_pairs_1024x2-32-32': withThreats(12),
  renegade: engineRanges(20, 16000),
  caissa: engineRanges(40, 100000),
  alexandria: engineRanges(5),
  obsidian: engineRanges(10),
  halogen: engineRanges(7, [-4000, 12000]),
};

function draw(
  values: Int16Array | Int32Array | Float32Array,
  from: number,
  to: number,
  low: number,
  high: number,
  state: Int32Array,
) {
  const unit = values instanceof Float32Array ? 1 / 65536 : 1;
  const range = (high - low + 1) >>> 0;
  let seed = state[0];
  for (let i = from; i < to; i++) {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), seed | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    values[i] = (low + (((t ^ (t >>> 14)) >>> 0) % range)) * unit;
  }
  state[0] = seed;
}

/** A seeded net, drawn in the order of its file. A list of `limits` is for the three layers' weights. */
export function syntheticNet(arch: string | Architecture, seed: number, limits?: number[] | Ranges) {
  const architecture = typeof arch === 'string' ? parseArchitecture(arch) : arch;
  const name = architecture.description.name!;
  const usual = goldenRanges[name] ?? { ...withThreats(12), ...stockfish(12, 30) };
  const ranges = { ...usual, ...(Array.isArray(limits) ? stockfish(limits[0], limits[1], limits[2]) : limits) };
  const tensors = allocateTensors(architecture);
  const state = Int32Array.of(seed);
  for (const run of runsOf(architecture.sections)) {
    const range = ranges[run.tensor.name];
    const [low, high] = Array.isArray(range) ? range : [-range, range];
    const { size, paddedSize } = run.tensor.axes.at(-1)!;
    forEachStretch(run, (_, start, length) => {
      for (let at = start; at < start + length; at += paddedSize) {
        const end = Math.min(start + length, at - (at % paddedSize) + size);
        draw(tensors[run.tensor.name], at, end, low, high, state);
      }
    });
  }
  const hasText = architecture.sections.some(({ kind }) => kind === 'text');
  return new NnueNet(architecture, tensors, hasText ? Buffer.from(`synthetic ${name}`) : undefined);
}
