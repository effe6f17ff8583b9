import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ign-train/base/internal';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { scratch, systemProgram } from 'test-support';
import { describe, expect, test } from 'vitest';
import { descriptionSchema } from '../src/description/schema.js';
import { decodeLeb128, encodeLeb128 } from '../src/files/leb128.js';
import { unzstd } from '../src/files/zstd.js';
import { growNet } from '../src/grow.js';
import { loadArchitecture, type NetDescription } from '../src/index.js';
import { nnueFamily, NnueNet, parseArchitecture } from '../src/internal.js';
import { descriptionOf, example, KINDS, netOf } from './kinds.js';
import { planFor } from './samples.js';
import { syntheticNet } from './synthetic.js';

const golden = JSON.parse(readFileSync(new URL('golden/halogen.json', import.meta.url), 'utf8'));
const fens: string[] = golden.cases.map(({ fen }) => fen);
const outputs = (net: NnueNet) => fens.map((fen) => net.evaluate(fen));

async function throughCheckpoint(net: NnueNet) {
  const parameters = await planFor(net.architecture.description);
  const state = nnueFamily.createModel({ parameters, threads: 1, from: net }).save();
  return (await nnueFamily.createModel({ parameters, threads: 1, state }).export(new Uint32Array())).bytes;
}

test('the published schema is valid and is the one in use', async () => {
  expect(new Ajv2020().validateSchema(descriptionSchema)).toBe(true);
  await expect(`${JSON.stringify(descriptionSchema, null, 2)}\n`).toMatchFileSnapshot('../schemas/description.v2.json');
});

describe.each([...KINDS, 'halfkav2_hm_threats_pairs_16x2-8-8'])('%s', (kind) => {
  test('the file reads as it was written, and comes through a checkpoint', async () => {
    const net = await netOf(kind);
    const bytes = net.toBytes();
    const read = NnueNet.read(bytes, 'net', net.architecture.description)!;
    expect(outputs(read)).toEqual(outputs(net));
    expect(new Set(outputs(net)).size).toBeGreaterThan(35);
    expect(sha256(await throughCheckpoint(read))).toBe(sha256(bytes));
    expect(() => NnueNet.read(bytes.subarray(0, -70), 'net', net.architecture.description)).toThrow(
      /^net: (\d+ bytes, but a .* net has .*\d+|.* does not unpack)/,
    );
  });

  test("the kit's C program gives the same outputs and values", async (context) => {
    const [compiler, folder, net] = [systemProgram(context, 'cc'), scratch(), await netOf(kind)];
    const kit = net.portingKit();
    writeFileSync(join(folder, 'evaluate.c'), kit['evaluate.c']);
    writeFileSync(join(folder, 'net'), kind.includes('zstd') ? unzstd(net.toBytes(), 1e6) : net.toBytes());
    execFileSync(compiler, ['-Wall', '-Werror', '-ffp-contract=off', 'evaluate.c', '-o', 'evaluate'], { cwd: folder });
    const printed = execFileSync(join(folder, 'evaluate'), [join(folder, 'net')], { input: kit['positions.txt'] });
    const values = kit['positions.txt']
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => `${line.split(' | ')[2]} ok`);
    expect(String(printed).match(/\S+ \S+$/gm)).toEqual(values);
  });
});

test('a split axis and a file of floats put each weight where an engine looks for it', async () => {
  const net = await netOf('a file of floats, with a split axis');
  const stored = new Float32Array(new Uint8Array(net.toBytes()).buffer).subarray(769 * 32);
  const [bucket, output, input] = [1, 5, 22];
  const weight = net.tensors.l1w[(bucket * 16 + output) * 32 + input];
  expect(weight).not.toBe(0);
  expect(stored[bucket * 512 + (input >> 2) * 64 + output * 4 + (input & 3)]).toBe(weight / 128);
});

test('floats that lie between the integers are rounded for play, and kept through a checkpoint', async () => {
  const net = await netOf('a file of floats, with a split axis');
  const bytes = new Uint8Array(net.toBytes());
  new Float32Array(bytes.buffer).set([2.4 / 255, -2.6 / 255, 1000]);
  const read = NnueNet.read(bytes, 'net', net.architecture.description)!;
  expect([...read.tensors.l0w.subarray(0, 3)]).toEqual([2, -3, 32767]);
  expect(sha256(await throughCheckpoint(read))).toBe(sha256(bytes));
  new Float32Array(bytes.buffer)[0] = NaN;
  expect(() => NnueNet.read(bytes, 'net', net.architecture.description)).toThrow(
    'l0w holds a value that is no finite number',
  );
});

test('LEB128 is the shortest form, for every length', () => {
  expect(Buffer.from(encodeLeb128(Int16Array.of(63, 64, -1, -65, 8192))).toString('hex')).toBe('3fc0007fbf7f80c000');
  const edges = Int32Array.from({ length: 128 }, (_, i) => (i & 64 ? -1 : 1) * (2 ** (i & 31) - ((i >> 5) & 1)));
  const [bytes, decoded] = [encodeLeb128(edges), new Int32Array(128)];
  expect([decodeLeb128(bytes, 0, decoded), decoded]).toEqual([bytes.length, edges]);
});

const alexandria = await example('alexandria');

test.each<[string, (net: NetDescription & Record<string, never>) => unknown]>([
  [
    'unknown key "widht" in "accumulator" (did you mean "width"?)',
    (net) => Object.assign(net.accumulator, { widht: 1 }),
  ],
  ['"layers.1.activation" must be one of', (net) => (net.layers[1].activation = 'scrlu' as never)],
  ['"version" must be one of', (net) => (net.version = 3 as never)],
  ['"accumulator.width" must be multiple of 16', (net) => (net.accumulator.width = 24)],
  ['"accumulator.width" must be <= 4096', (net) => (net.accumulator.width = 2 ** 30)],
  ['"inputs.pieces.kingBuckets" has 28 numbers', (net) => net.inputs.pieces.kingBuckets!.pop()],
  ['"outputBuckets" must NOT have fewer than 33', (net) => (net.outputBuckets as number[]).pop()],
  ['"inputs.pieces.limit" is 2000, so 32 pieces can overflow', (net) => (net.inputs.pieces.limit = 2000)],
  ['"accumulator" is clipped at 2550', (net) => (net.accumulator.scale = 2550)],
  ['"accumulator.shift" leaves products of up to 508', (net) => (net.accumulator.shift = 7)],
  ['"layers.0.limit" is 200', (net) => (net.layers[0].limit = 200)],
  ['"layers.0.dequantise" makes 1 into 16256, but', (net) => (net.layers[0].dequantise = 16256)],
  ['"layers.1.type" must be f32', (net) => Object.assign(net.layers[1], { type: 'i8', scale: 64 })],
  ['"layers.1.shift" has no effect on floats', (net) => (net.layers[1].shift = 6)],
  ['"layers.1.add" adds 32 numbers to 8', (net) => Object.assign(net.layers[1], { width: 8, add: 'l1' })],
  ['"layers.1.from" names l3', (net) => (net.layers[1].from = ['l3'])],
  ['"layers.1" is read by no later layer', (net) => (net.layers[2].from = ['l1'])],
  ['"layers.2.width" must be 1', (net) => (net.layers[2].width = 2)],
  ['"file" leaves out l3b', (net) => net.file.pop()],
  ['"file.8" stores l0b a second time', (net) => net.file.push('l0b')],
  ['"file.8" names the tensor "threats"', (net) => net.file.push('threats')],
  ['"file.0.type" is i8, which the i16 of l0w can overflow', (net) => (net.file[0] = { tensor: 'l0w', type: 'i8' })],
  ['"file.2.order" must list the axes of l1w', (net) => (net.file[2] = { tensor: 'l1w', order: ['input'] })],
  ['"file.8.pad" does not go with "zeros"', (net) => net.file.push({ zeros: 4, pad: 64 })],
])('refused: %s', async (message, spoil) => {
  const description = structuredClone(alexandria);
  spoil(description as never);
  await expect(loadArchitecture(description)).rejects.toThrow(message);
});

test('a sum that can pass 32 bits is refused', async () => {
  const description = descriptionOf('32-bit layers, one added to another');
  description.layers[1].limit = 2 ** 16;
  await expect(loadArchitecture(description)).rejects.toThrow('"layers.1" can overflow its 32-bit sum');
});

test("a preset's description keeps its name only while it is unchanged", async () => {
  const description = structuredClone(parseArchitecture('halfkp_32x2-8-8').description);
  expect((await loadArchitecture(description)).name).toBe('halfkp_32x2-8-8');
  description.value.divide = 8;
  const { name } = await loadArchitecture(description);
  expect(name).toMatch(/^halfkp_32x2-8-8@[0-9a-f]{8}$/);
  await expect(nnueFamily.resolve!(name, { ...alexandria })).rejects.toThrow('is that of alexandria@');
});

test('a stored name without a description is the uncompressed net, which still opens', async () => {
  const arch = 'halfkav2_hm_128x2-15-32';
  const [stored, fresh] = [await planFor(arch, { description: null }), await planFor(arch)];
  expect(['description' in stored, 'description' in fresh]).toEqual([false, true]);
  const { bytes } = await nnueFamily.createModel({ parameters: stored, threads: 1 }).export(new Uint32Array());
  expect(Buffer.from(bytes).includes('LEB128')).toBe(false);
  expect(NnueNet.read(bytes, 'net')).toMatchObject({ arch, description: undefined });
});

describe('growing', () => {
  test.each([
    ['chess768_16x2-1', 'chess768_k00112_48x2-1x4'],
    ['chess768_hm_k0011_16x2-1x2', 'chess768_hm_k0123_16x2-1x8'],
    ['halfkav2_hm_16x2-3-4', 'halfkav2_hm_48x2-7-8'],
    ['halfkav2_hm_threats_pairs_16x2-4-4', 'halfkav2_hm_threats_pairs_32x2-8-6'],
  ])('%s into %s keeps every output', (small, large) => {
    const net = syntheticNet(small, 3);
    const target = parseArchitecture(large);
    expect(outputs(growNet(net, target))).toEqual(outputs(net));
  });

  test('float layers widen, a table is added, and the new neurons are alive', async () => {
    const kind = 'gates, a PSQT beside floats, and zstd';
    const [net, larger] = [await netOf(kind), descriptionOf(kind)];
    larger.accumulator.width = 32;
    larger.layers.slice(0, 2).forEach((layer) => (layer.width *= 2));
    larger.inputs.pawnPairs = {};
    larger.file.unshift('pairs', 'pairPsqt');
    const grown = growNet(net, await loadArchitecture(larger));
    expect(outputs(grown)).toEqual(outputs(net));
    expect(
      [grown.tensors.l0w.subarray(16, 32), grown.tensors.l1w.subarray(15 * 64)].map(
        (values) => new Set(values).size > 5,
      ),
    ).toEqual([true, true]);
  });

  test.each([
    ['chess768_32x2-1', 'chess768_16x2-1', 'a layer would be narrower'],
    ['chess768_16x2-1', 'chess768_hm_16x2-1', 'they turn or mirror the board differently'],
    ['chess768_16x2-1', 'halfkp_16x2-4-4', 'their tables, layers, activations or scales differ'],
  ])('%s does not become %s', (small, large, cause) => {
    expect(() => nnueFamily.canStartFrom!(large, syntheticNet(small, 1))).toThrow(cause);
  });
});
