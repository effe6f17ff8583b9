import { readFileSync } from 'node:fs';
import { encodeOnnx } from '@ign-train/core/internal';
import { EvalFile } from '@ign-train/fm';
import { Board } from '@ign-train/reversi';
import { Architecture, codesOf } from '@ign-train/reversi/internal';
import { loadOnnxRuntime } from '@ign-train/zero/internal';
import { expect, test } from 'vitest';
import { syntheticNet } from './support.js';

const golden = JSON.parse(readFileSync(new URL('golden/edax-fm-k32.json', import.meta.url), 'utf8'));
const net = syntheticNet(golden.seed, golden.k);
const boards: Board[] = golden.cases.map(({ obf }) => Board.parse(obf));

async function discs(file: EvalFile) {
  const { InferenceSession, Tensor } = loadOnnxRuntime().ort;
  const digits = boards.flatMap((board) => Array.from({ length: 64 }, (_, square) => board.digit(square)));
  const session = await InferenceSession.create(await encodeOnnx(file.toOnnx()));
  const { value } = await session.run({ squares: new Tensor(BigInt64Array.from(digits, BigInt), [boards.length, 64]) });
  return [...(value.data as Float32Array)];
}
const widestGap = (values: number[], expected: (i: number) => number) =>
  Math.max(...values.map((value, i) => Math.abs(value - expected(i))));

test("the linear model in ONNX Runtime gives Edax's values", async () => {
  expect(widestGap(await discs(new EvalFile(net.weights)), (i) => golden.cases[i].linear / 128)).toBeLessThan(1e-4);
});

test("the FM in ONNX Runtime is within 1e-4 of the sum over pairs, and within a unit of Edax's value", async () => {
  function pairs(board: Board) {
    const starts = codesOf(board).map((code, i) => (net.architecture.patterns[i].firstRow + code) * net.width);
    const rows = starts.map((start) => [...net.latents.subarray(start, start + net.width)]);
    const dots = rows.flatMap((a, i) => rows.slice(0, i).map((b) => a.reduce((sum, x, lane) => sum + x * b[lane], 0)));
    return dots.reduce((sum, dot) => sum + dot) / 128 ** 2;
  }
  const values = await discs(net);
  expect(widestGap(values, (i) => net.linear(boards[i]) / 128 + pairs(boards[i]))).toBeLessThan(1e-4);
  expect(widestGap(values, (i) => golden.cases[i].raw / 128)).toBeLessThan(1 / 128 + 1e-4);
});

test('so is an FM with latents for only some patterns', async () => {
  const architecture = Architecture.parse('edax-fm-8-edge-diag7');
  const some = new EvalFile(net.weights, net.latents.subarray(0, 8 * architecture.rows), undefined, architecture);
  expect(widestGap(await discs(some), (i) => some.discs(boards[i]))).toBeLessThan(1 / 128 + 1e-4);
});
