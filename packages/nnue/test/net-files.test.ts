import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ign-train/base/internal';
import { repository } from 'test-support';
import { expect, test } from 'vitest';
import { loadArchitecture } from '../src/index.js';
import { NnueNet, parseArchitecture } from '../src/internal.js';
import { syntheticNet } from './synthetic.js';

const goldenFolder = new URL('golden/', import.meta.url);

test.each(readdirSync(goldenFolder))('%s: the same file and the same values as the engine', async (file) => {
  const golden = JSON.parse(readFileSync(new URL(file, goldenFolder), 'utf8'));
  const isPreset = golden.arch.includes('x2-');
  const architecture = await loadArchitecture(
    isPreset ? golden.arch : join(repository, `examples/nets/${golden.arch}.yaml`),
  );
  const bytes = syntheticNet(architecture, golden.seed).toBytes();
  expect([bytes.length, sha256(bytes)]).toEqual([golden.bytes, golden.sha256]);
  // What is read gives these values and was written as these bytes, so it need not be written again.
  const net = NnueNet.read(bytes, file, isPreset ? undefined : architecture.description)!;
  expect([net.arch, net.source]).toEqual([isPreset ? golden.arch : architecture.name, undefined]);
  const gaps = golden.cases.map(({ fen, raw, value }) =>
    Math.abs(isPreset ? net.evaluate(fen) - raw : net.value(fen) - value),
  );
  expect(Math.max(...gaps)).toBeLessThanOrEqual(golden.tolerance ?? 0);
  expect(gaps.filter(Boolean).length).toBeLessThan(2);
});

test.each([
  'halfkp_32x2-7-50',
  'halfkav2_64x2-1-1',
  'halfkav2_hm_64x2-16-32',
  'halfkav2_hm_64x2-15-32',
  'halfkav2_hm_128x2-31-128',
  'halfkav2_hm_128x2-15-32',
  'halfkav2_hm_threats_16x2-15-32',
  'halfkav2_hm_threats_pairs_16x2-32-32',
  'chess768_16x2-1',
  'chess768_32x2-1',
  'chess768_hm_k0011223_64x2-1x8',
])('a file says that it is %s', (arch) => {
  const bytes = syntheticNet(arch, 5).toBytes();
  const net = NnueNet.read(bytes, 'net')!;
  expect(net.arch).toBe(arch);
  expect(sha256(net.toBytes())).toBe(sha256(bytes));
});

test("bullet's own files need their architecture, and keep their padding", () => {
  const bytes = Buffer.from(syntheticNet('chess768_32x2-1', 1).toBytes());
  bytes.fill('bullet', bytes.length - 62);
  expect(NnueNet.read(bytes, 'net')).toBeUndefined();
  expect(sha256(NnueNet.read(bytes, 'net', 'chess768_32x2-1')!.toBytes())).toBe(sha256(bytes));
  expect(() => NnueNet.read(bytes, 'net', 'chess768_64x2-1')).toThrow(
    'net: 49408 bytes, but a chess768_64x2-1 net has 98752',
  );
});

test('damaged files say what is wrong', () => {
  const bytes = Buffer.from(syntheticNet('halfkav2_32x2-16-32', 1).toBytes());
  const read = (file: Uint8Array) => () => NnueNet.read(file, 'a.nnue');
  const changedAt = (offset: number) => bytes.map((byte, i) => (i === offset ? byte ^ 0x40 : byte));
  expect(read(bytes.subarray(0, 6))).toThrow(/a.nnue: the file ends at byte 6/);
  expect(read(bytes.subarray(0, -1))).toThrow(/but a halfkav2_32x2-16-32 net has \d+/);
  expect(read(Buffer.concat([bytes, Buffer.alloc(1)]))).toThrow(/but a halfkav2_32x2-16-32 net has/);
  expect(read(changedAt(6))).toThrow(/no known architecture/);
  const lastStack = bytes.length - (4 + 64 + 16 * 64 + 128 + 32 * 32 + 4 + 32);
  expect(read(changedAt(lastStack))).toThrow(`byte ${lastStack}: the stack 7 hash`);
});

test.each([
  ['halfkb_256x2-32-32', /did you mean "?halfkp_256x2-32-32/i],
  ['halfkp_100x2-32-32', /multiple of 16/],
  ['halfkp_256x2-0-32', /1 to 128/],
  ['chess768_256x2-32-32', /use chess768_256x2-1/],
])('%s is refused', (arch, message) => {
  expect(() => parseArchitecture(arch)).toThrow(message);
});
