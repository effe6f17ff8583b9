import { parseFen } from '@ign-train/chess';
import { Random } from '@ign-train/core/internal';
import { expect, test } from 'vitest';
import { loadArchitecture } from '../src/index.js';
import { nnueFamily, NnueNet } from '../src/internal.js';
import { planFor } from './samples.js';

const description = {
  inputs: { pieces: { mirror: 'a-d', kingBuckets: [0, 0, 0, 0, ...Array(28).fill(1)] } },
  accumulator: { width: 48, scale: 255, activation: 'crelu' },
  outputBuckets: 2,
  layers: [
    { width: 4, type: 'i8', scale: 64, bias: 'f32', activation: 'crelu' },
    { width: 1, type: 'f32' },
  ],
  value: { scale: 400 },
  file: ['l0w', 'l0b', 'l1w', 'l1b', 'l2w', 'l2b', { pad: 64 }],
  rawFile: ['l0f', 'l0w', 'l0b', 'l1w', 'l1f', 'l1b', 'l2w', 'l2b'],
};

const random = new Random(1);
const draw = (length, size) => Float32Array.from({ length }, () => size * (random.float() - 0.4));
const raw = {
  l0f: draw(768 * 48, 0.3),
  l0w: draw(2 * 768 * 48, 0.3),
  l0b: draw(48, 0.5),
  l1w: draw(96 * 8, 0.2),
  l1f: draw(96 * 4, 0.2),
  l1b: draw(8, 0.2),
  l2w: draw(4 * 2, 2),
  l2b: draw(2, 1),
};
const bytes = Buffer.concat(Object.values(raw).map(({ buffer }) => new Uint8Array(buffer)));

test("a raw.bin gives what bullet's matrices, stored by columns, compute", async () => {
  await loadArchitecture(description);
  const net = NnueNet.read(bytes, 'raw.bin', description)!;
  // Three pieces, so output bucket 0. White's king on b1 is in king bucket 0, and Black's on c6 in bucket 1.
  const fen = '8/8/2k5/8/8/8/3Q4/1K6 w - -';
  const views = [
    { bucket: 0, rows: [5 * 64 + 1, 4 * 64 + 11, 11 * 64 + 42] },
    { bucket: 1, rows: [5 * 64 + 18, 10 * 64 + 51, 11 * 64 + 57] },
  ];
  const clip = (x) => Math.max(0, Math.min(1, x));
  const inputs = views.flatMap(({ bucket, rows }) =>
    [...raw.l0b].map((bias, i) =>
      clip(rows.reduce((sum, row) => sum + raw.l0f[48 * row + i] + raw.l0w[48 * (768 * bucket + row) + i], bias)),
    ),
  );
  const hidden = [0, 1, 2, 3].map((o) =>
    clip(inputs.reduce((sum, x, i) => sum + x * (raw.l1w[8 * i + o] + raw.l1f[4 * i + o]), raw.l1b[o])),
  );
  const output = hidden.reduce((sum, x, i) => sum + x * raw.l2w[2 * i], raw.l2b[0]);
  expect(hidden.filter((x) => x > 0 && x < 1).length).toBeGreaterThan(1);
  expect(net.evaluateBoard(parseFen(`${fen} 0 1`))).toBeCloseTo(output, 1);
});

test('a run from it starts with the factorisers apart and nothing rounded, and exports the merged net', async () => {
  const from = NnueNet.read(bytes, 'raw.bin', description)!;
  const model = nnueFamily.createModel({ parameters: await planFor(description), threads: 1, from });
  const { tensors } = model.save();
  expect(tensors['input.shared'][64 + 5]).toBe(Math.fround(255 * raw.l0f[48 + 5]));
  expect(tensors['input.base'][64 + 5]).toBe(Math.fround(255 * raw.l0w[48 + 5]));
  expect(tensors['layer1.weight.shared'][1]).toBe(64 * raw.l1f[4]);
  const exported = (await model.export(new Uint32Array())).bytes;
  expect(exported.length % 64).toBe(0);
  expect(Buffer.compare(exported, from.toBytes())).toBe(0);
});

test('a wrong list, size or number is refused', async () => {
  const { rawFile } = description;
  await expect(loadArchitecture({ ...description, rawFile: rawFile.slice(0, -1) })).rejects.toThrow(
    '"rawFile" leaves out l2b',
  );
  await expect(loadArchitecture({ ...description, outputBuckets: 1 })).rejects.toThrow('"rawFile.4" is "l1f"');
  expect(() => NnueNet.read(bytes.subarray(4), 'raw.bin', description)).toThrow(`its raw.bin ${bytes.length}`);
  const damaged = Buffer.from(bytes);
  damaged.writeFloatLE(NaN, 40);
  expect(() => NnueNet.read(damaged, 'raw.bin', description)).toThrow('raw.bin: byte 40: l0f holds NaN');
});
