import { readFileSync } from 'node:fs';
import { sha256 } from '@ign-train/base/internal';
import { parseFen } from '@ign-train/chess';
import { NO_PIECE, pieceColour, pieceType } from '@ign-train/chess/internal';
import { decodeOnnx, encodeOnnx } from '@ign-train/core/internal';
import { loadOnnxRuntime } from '@ign-train/zero/internal';
import { expect, test } from 'vitest';
import { nnueFamily, NnueNet } from '../src/internal.js';
import { KINDS, netOf } from './kinds.js';
import { planFor } from './samples.js';

const { cases } = JSON.parse(readFileSync(new URL('golden/halfkp_256x2-32-32.json', import.meta.url), 'utf8'));
const boards = cases.map(({ fen }) => parseFen(fen));

test.each([
  ...KINDS,
  'chess768_32x2-1',
  'chess768_hm_k0011223_64x2-1x8',
  'halfkp_32x2-7-50',
  'halfkav2_32x2-16-32',
  'halfkav2_hm_64x2-15-32',
  'halfkav2_hm_threats_pairs_32x2-32-32',
])('%s in ONNX Runtime is within 1e-4 of ours', async (arch) => {
  const net = await netOf(arch);
  const bytes = await encodeOnnx(net.toOnnx());
  expect((await decodeOnnx(bytes, 'net.onnx')).metadata.arch).toBe(net.arch);
  const { InferenceSession, Tensor } = loadOnnxRuntime().ort;
  const column = (rows: number[][]) =>
    new Tensor(BigInt64Array.from(rows.flat(), BigInt), [rows.length, rows[0].length]);
  const code = (piece: number) => (piece === NO_PIECE ? 0 : 1 + pieceType(piece) + 6 * pieceColour(piece));
  const session = await InferenceSession.create(bytes);
  const { value } = await session.run({
    pieces: column(boards.map(({ squares }) => Array.from(squares.subarray(0, 64), code))),
    side: column(boards.map(({ side }) => [side])),
  });
  await session.release();
  const ours = boards.map(({ squares, side }) => (net.realOutput(squares, side) * net.architecture.valueScale) / 100);
  expect(value.dims).toEqual([boards.length, 1]);
  expect(Math.max(...ours.map((one, i) => Math.abs(one - Number(value.data[i]))))).toBeLessThan(1e-4);
  expect(Math.max(...ours) - Math.min(...ours)).toBeGreaterThan(0.3);
});

// `reproduce` repeats a manifest's conversions, so these bytes are those that the first release wrote.
test.each([
  ['halfkav2_hm_64x2-15-32', 'c7cdabe419418c60'],
  ['chess768_hm_k0011_32x2-1x8', 'c316c8e53e735641'],
])('an untrained %s keeps the bytes of its model', async (arch, digest) => {
  const model = nnueFamily.createModel({ parameters: await planFor(arch), threads: 1 });
  const net = NnueNet.read((await model.export(new Uint32Array())).bytes, 'net')!;
  expect(sha256(await encodeOnnx(net.toOnnx())).slice(0, 16)).toBe(digest);
});
