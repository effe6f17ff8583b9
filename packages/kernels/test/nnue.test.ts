import { systemProgram } from 'test-support';
import { describe, expect, test } from 'vitest';
import { availableBackends, type Backend } from '../src/index.js';
import { createProgramKernel, type NnueProgram } from '../src/internal.js';
import { CASES, clipped, floatLayers, PLAIN_LOSS, randomSamples, trainBriefly } from './nnue-inputs.js';

const nativeBackends = availableBackends().filter((backend) => backend !== 'typescript');
console.info(`native paths under test: ${nativeBackends.join(', ') || 'none'}`);

describe.each(Object.entries(CASES))('%s', (_, one) => {
  const trainOn = (backend: Backend, threads: number) =>
    trainBriefly(createProgramKernel(one.program, Math.max(...one.counts), { backend, threads }), one);

  test('every native path and thread count gives the bits of the reference', async (context) => {
    if (!nativeBackends.length) systemProgram(context, 'c++');
    expect(nativeBackends).toContain('portable');
    const expected = await trainOn('typescript', 1);
    expect(expected.losses.every((loss) => loss > 0)).toBe(true);
    expect(expected.idle).toEqual([]);
    for (const backend of nativeBackends) {
      for (const threads of [1, 2, 7]) expect(await trainOn(backend, threads)).toEqual(expected);
    }
  });
});

describe.each(nativeBackends.slice(0, 1))('the addon (%s)', (backend) => {
  const shape = clipped(32, [8, 32]);

  test.each([
    { width: 48 },
    { width: 1 << 20 },
    { outputBuckets: 1 },
    { buckets: 1 },
    { sharedRows: 3 },
    { planes: new Int32Array(32).fill(3) },
    { anchorMasks: new Int32Array(128).fill(64) },
    { anchors: new Uint8Array(2) },
    { outputBucketOfCount: new Int32Array(32) },
    { layers: shape.layers.toReversed() },
    { layers: shape.layers.map((layer) => ({ ...layer, inputs: 32 })) },
    { hasFactors: true },
    { layers: shape.layers.map((layer) => ({ ...layer, weightLimit: 128 })) },
  ])('refuses the shape change %#', (change) => {
    expect(() => createProgramKernel({ ...shape, ...change } as NnueProgram, 8, { backend })).toThrow(/range|wrong/);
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

  test('gives any slice of a tensor, until it is closed', () => {
    const kernel = createProgramKernel(clipped(96, [8, 32]), 8, { backend });
    const values = kernel.get('input.own').map((_, i) => i);
    kernel.set('input.own', values);
    expect(kernel.lengthOf!('input.own')).toBe(values.length);
    expect(kernel.slice!('input.own', 50, 333)).toEqual(values.slice(50, 333));
    expect(() => kernel.slice!('input.own', 0, values.length + 1)).toThrow(/range/);
    kernel.close!();
    expect(() => kernel.run(randomSamples(8, 1), PLAIN_LOSS)).toThrow(/closed/);
  });

  test('refuses wrong lengths, and calls during a step', async () => {
    const kernel = createProgramKernel(shape, 8, { backend });
    for (const words of [0, 7, 72])
      expect(() => kernel.run(new Uint32Array(words), PLAIN_LOSS)).toThrow(/wrong length/);
    expect(() => kernel.set('input.bias', new Float32Array(33))).toThrow(/wrong length/);
    const running = kernel.run(randomSamples(8, 1), PLAIN_LOSS);
    expect(() => kernel.run(randomSamples(8, 1), PLAIN_LOSS)).toThrow(/busy/);
    expect(() => kernel.get('pending')).toThrow(/busy/);
    await running;
  });
});
