import { createHash } from 'node:crypto';
import { systemProgram } from 'test-support';
import { describe, expect, test } from 'vitest';
import { availableBackends, createNnueKernel, type Backend, type NnueShape } from '../src/index.js';

const nativeBackends = availableBackends().filter((backend) => backend !== 'typescript');
console.info(`native paths under test: ${nativeBackends.join(', ') || 'none'}`);

function generator(seed: number) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function randomShape(activation: NnueShape['activation'], width: number, hidden: number[], more = {}): NnueShape {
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
function randomSamples(count: number, seed: number) {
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

async function trainBriefly(shape: NnueShape, counts: number[], backend: Backend, threads: number) {
  const kernel = createNnueKernel(shape, Math.max(...counts), { backend, threads });
  const random = generator(7);
  for (const name of kernel.names().filter((name) => !/momentum|variance|pending/.test(name))) {
    const spread = /^layer.\.bias|^psqt/.test(name) ? 4000 : /^layer1/.test(name) ? 10 : /^layer/.test(name) ? 140 : 40;
    kernel.set(
      name,
      kernel.get(name).map(() => spread * (random() - 0.5) + (name === 'input.bias' ? 50 : 0)),
    );
  }
  const losses = [];
  for (const [i, count] of counts.entries()) {
    losses.push(await kernel.run(randomSamples(count, i), 0.7, { rate: 0.003, keep: 0.999, ownKeep: 0.9 }));
  }
  losses.push(await kernel.run(randomSamples(counts[0], 9), 1));
  const digest = (name: string) => createHash('sha256').update(kernel.get(name)).digest('hex');
  return { losses, tensors: kernel.names().map((name) => [name, digest(name)]) };
}

describe.each<[string, NnueShape, number[]]>([
  ['clipped', randomShape('clipped', 256, [32, 32], { stacks: 1, hasPsqt: false }), [300, 1, 33]],
  ['odd sizes', randomShape('clipped', 96, [7, 70], { hasBase: true }), [200, 5, 64]],
  ['pairwise', randomShape('pairwise', 256, [16, 32]), [200, 31, 90]],
  ['pairwise, wide layers', randomShape('pairwise', 192, [100, 128]), [60, 60]],
  ['squared', randomShape('squared', 160, []), [400, 3, 70]],
  ['several segments', randomShape('clipped', 32, [8, 32], { buckets: 1, sharedRows: 0 }), [2500, 1024]],
])('%s', (_, shape, counts) => {
  test('every native path and thread count gives the bits of the reference', async (context) => {
    if (!nativeBackends.length) systemProgram(context, 'c++');
    expect(nativeBackends).toContain('portable');
    const expected = await trainBriefly(shape, counts, 'typescript', 1);
    expect(expected.losses.every((loss) => loss > 0)).toBe(true);
    for (const backend of nativeBackends) {
      for (const threads of [1, 2, 7]) expect(await trainBriefly(shape, counts, backend, threads)).toEqual(expected);
    }
  });
});

describe.each(nativeBackends.slice(0, 1))('the addon (%s)', (backend) => {
  const shape = randomShape('clipped', 32, [8, 32]);

  test.each([
    { width: 48 },
    { width: 1 << 20 },
    { stacks: 1 },
    { buckets: 1 },
    { sharedRows: 3 },
    { planes: new Int32Array(32).fill(3) },
    { anchorMasks: new Int32Array(128).fill(64) },
    { anchors: new Uint8Array(2) },
    { stackOfCount: new Int32Array(32) },
    { layers: shape.layers.slice(1) },
    { layers: shape.layers.map((layer) => ({ ...layer, inputs: 32 })) },
    { activation: 'pairwise' },
  ])('refuses the shape change %#', (change) => {
    expect(() => createNnueKernel({ ...shape, ...change } as NnueShape, 8, { backend })).toThrow(/range|wrong/);
  });

  test('refuses wrong lengths, and calls during a step', async () => {
    const kernel = createNnueKernel(shape, 8, { backend });
    for (const words of [0, 7, 72]) expect(() => kernel.run(new Uint32Array(words), 1)).toThrow(/wrong length/);
    expect(() => kernel.set('input.bias', new Float32Array(33))).toThrow(/wrong length/);
    const running = kernel.run(randomSamples(8, 1), 1);
    expect(() => kernel.run(randomSamples(8, 1), 1)).toThrow(/busy/);
    expect(() => kernel.get('pending')).toThrow(/busy/);
    await running;
  });
});
