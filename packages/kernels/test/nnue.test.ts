import { createHash } from 'node:crypto';
import { systemProgram } from 'test-support';
import { describe, expect, test } from 'vitest';
import { availableBackends, createNnueKernel, type Backend } from '../src/index.js';
import { type NnueShape, createProgramKernel, type NnueProgram } from '../src/internal.js';
import { generator, randomProgram, randomRelation, randomSamples, randomShape } from './nnue-inputs.js';

const nativeBackends = availableBackends().filter((backend) => backend !== 'typescript');
console.info(`native paths under test: ${nativeBackends.join(', ') || 'none'}`);

async function trainBriefly(net: NnueShape | NnueProgram, counts: number[], backend: Backend, threads: number) {
  const [capacity, options] = [Math.max(...counts), { backend, threads }];
  const kernel =
    'operations' in net ? createProgramKernel(net, capacity, options) : createNnueKernel(net, capacity, options);
  const random = generator(7);
  const trained = kernel.names().filter((name) => !/moment|variance|pending/.test(name));
  for (const name of trained) {
    const [, number, part] = /^layer(.)\.(\w+)/.exec(name) ?? [];
    const unit = part && net.layers[Number(number) - 1][part].unit;
    const dense = unit * (part === 'bias' ? 0.5 : number === '1' ? 0.15 : 'operations' in net ? 0.6 : 2.2);
    const spread = dense || (/psqt/.test(name) ? 4000 : 40);
    kernel.set(
      name,
      kernel.get(name).map(() => spread * (random() - 0.5) + (name === 'input.bias' ? 50 : 0)),
    );
  }
  const losses = [];
  for (const [i, count] of counts.entries()) {
    losses.push(await kernel.run(randomSamples(count, i), 0.7, { rate: 0.003, keep: 0.999, ownKeep: 0.9 }));
  }
  losses.push(await kernel.run(randomSamples(counts.at(-1)!, 9), 1));
  const digest = (name: string) => createHash('sha256').update(kernel.get(name)).digest('hex');
  const idle = kernel
    .names()
    .filter((name) => /moment/.test(name) && kernel.get(name).every((x) => Math.abs(x) < 1e-6));
  return { losses, idle, tensors: kernel.names().map((name) => [name, digest(name)]) };
}

const floatLayers = randomProgram(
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
  { lossExponent: 2.6, relations: [randomRelation('threats', 1500, 127), randomRelation('pawnPairs', 90, 20)] },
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

const squaresIntoLayers = (shift: number, max: number, lossExponent: number) =>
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
    { lossExponent },
  );

describe.each<[string, NnueShape | NnueProgram, number[]]>([
  ['clipped', randomShape('clipped', 256, [32, 32], { stacks: 1, hasPsqt: false }), [300, 1, 33]],
  ['odd sizes', randomShape('clipped', 96, [7, 70], { hasBase: true }), [200, 5, 64]],
  ['pairwise', randomShape('pairwise', 256, [16, 32]), [200, 31, 90]],
  ['pairwise, wide layers', randomShape('pairwise', 192, [100, 128]), [60, 60]],
  ['squared', randomShape('squared', 160, []), [400, 3, 70]],
  ['several segments', randomShape('clipped', 32, [8, 32], { buckets: 1, sharedRows: 0 }), [2500, 1024]],
  ['threats, pawn pairs and float layers', floatLayers, [600, 40]],
  ['wide integers, and threats in 16 bits', wideIntegers, [150, 40]],
  ['whole squares into a layer', squaresIntoLayers(0, 65025, 1), [70, 20]],
  ['limited squares into a layer', squaresIntoLayers(7, 60, 4), [70, 20]],
])('%s', (_, net, counts) => {
  test('every native path and thread count gives the bits of the reference', async (context) => {
    if (!nativeBackends.length) systemProgram(context, 'c++');
    expect(nativeBackends).toContain('portable');
    const expected = await trainBriefly(net, counts, 'typescript', 1);
    expect(expected.losses.every((loss) => loss > 0)).toBe(true);
    expect(expected.idle).toEqual([]);
    for (const backend of nativeBackends) {
      for (const threads of [1, 2, 7]) expect(await trainBriefly(net, counts, backend, threads)).toEqual(expected);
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

  test.each([
    [4, { from: 4 }],
    [4, { size: 17 }],
    [4, { kind: 'slice', start: 1 }],
    [6, { other: 9 }],
    [6, { kind: 'add', sign: 1, from: 4, other: 2 }],
    [7, { layer: 2 }],
    [9, { parts: 2 }],
    [9, { kind: 'sort' }],
    [1, { max: 256 }],
  ])('refuses operation %i with %o', (number, change) => {
    const operations = floatLayers.operations.map((step, i) => (i === number ? { ...step, ...change } : step));
    const program = { ...floatLayers, relations: [], operations } as NnueProgram;
    expect(() => createProgramKernel(program, 8, { backend })).toThrow(/range|wrong/);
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
