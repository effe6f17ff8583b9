import { listMoves, parseFen, START_FEN } from '@ign-train/chess';
import { Random, encodeOnnx, OnnxGraph } from '@ign-train/core/internal';
import { describe, expect, test } from 'vitest';
import type { ZeroArchitecture } from '../src/index.js';
import { moveIndex, type Prediction, orientation } from '../src/internal.js';
import { PIECES } from '../src/encoding.js';
import { architectureOf, type Architecture } from '../src/net/architecture.js';
import { MOVE_BIAS, scorePlaces } from '../src/net/policy-head.js';
import { zeroGraph } from '../src/net/to-onnx.js';
import { shapesOf, sizeOf } from '../src/net/weights.js';
import { loadOptional } from '../src/optional.js';
import { Passes } from '../src/train/passes.js';
import { loadTensorFlow } from '../src/train/tensorflow.js';
import { wdlLoss } from '../src/train/value-loss.js';
import { openNetwork, randomPositions, untrainedBytes } from './support.js';

const tower: ZeroArchitecture = {
  name: 'zero-tower',
  build({ conv, dense, relu, add }, board) {
    const stem = relu(conv('stem', board, 4, 3));
    const planes = add(stem, conv('block', stem, 4, 5));
    return { moves: conv('moves', planes, 12, 1), value: dense('value', planes, 1) };
  },
};

describe.each<Architecture>([architectureOf('zero-32'), architectureOf('zero-wdl-16'), tower])(
  '$name',
  async (architecture) => {
    const { encoding: { size, encode } = PIECES, hasWdl } = architecture;
    const random = new Random(3);
    const noise = (size: number, range: number) => new Float32Array(size).map(() => range * (2 * random.float() - 1));
    const shapes = Object.entries(shapesOf(architecture));
    const weights = Object.fromEntries(shapes.map(([name, shape]) => [name, noise(sizeOf(shape), 0.15)]));
    const boards = Array.from(randomPositions(6), (board) => board.clone()).filter((_, i) => i % 7 === 0);
    const inputs = new Float32Array(size * boards.length);
    boards.forEach((board, i) => encode(board, orientation(board.side), inputs, size * i));
    const passes = new Passes(await loadTensorFlow({ threads: 1 }), architecture);

    test('ONNX Runtime gives what training computes, within 1e-4', async () => {
      const { moves, value } = passes.forward(weights, inputs);
      const network = await openNetwork(await encodeOnnx(zeroGraph(architecture, weights)));
      const predictions = await Promise.all(boards.map((board) => network.predict(board)));
      const places = new Uint16Array(2);
      const valueGaps = ({ value: given, wdl }: Prediction, i: number) => {
        if (!hasWdl) return [given - Math.tanh(value[i])];
        const [win, draw, loss] = value.subarray(3 * i, 3 * i + 3).map(Math.exp);
        const all = win + draw + loss;
        return [given - (win - loss) / all, ...[win, draw, loss].map((one, k) => wdl![k] - one / all)];
      };
      const gaps = boards.flatMap((board, i) => [
        ...valueGaps(predictions[i], i),
        ...listMoves(board).map((move) => {
          const index = moveIndex(move, orientation(board.side));
          scorePlaces(board, orientation(board.side), index, places, 0);
          const logit = moves[768 * i + places[0]] + moves[768 * i + places[1]] + weights[MOVE_BIAS][index];
          return predictions[i].policy[index] - logit;
        }),
      ]);
      expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1e-4);
      expect(new Set(predictions.map((one) => one.value.toFixed(2))).size).toBeGreaterThan(20);
    });

    test('the gradient of every layer agrees with finite differences', () => {
      const slopes = { moves: noise(768 * boards.length, 1), value: noise((hasWdl ? 3 : 1) * boards.length, 10) };
      const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, i) => sum + value * b[i], 0);
      for (const [name, gradient] of Object.entries(passes.backward(weights, inputs, () => slopes))) {
        const direction = gradient.map((slope) => 1e-4 * Math.sign(slope));
        const [up, down] = [1, -1].map((sign) => {
          const moved = weights[name].map((weight, i) => weight + sign * direction[i]);
          const { moves, value } = passes.forward({ ...weights, [name]: moved }, inputs);
          return dot(moves, slopes.moves) + dot(value, slopes.value);
        });
        expect((up - down) / 2 / dot(gradient, direction), name).toBeCloseTo(1, 1);
      }
    });
  },
);

test.each([1, 0, NaN])('the win, draw and loss gradient agrees with finite differences for the result %d', (result) => {
  const [logits, slopes] = [Float32Array.of(0.7, -0.2, 0.1), new Float32Array(3)];
  const loss = (at: Float32Array, into = new Float32Array(3)) => {
    const sums = { valueLoss: 0, drawLoss: 0 };
    wdlLoss(at, { value: -0.3, result, mirrored: false, visits: new Uint32Array() }, 1, 1, into, sums);
    return sums.valueLoss + sums.drawLoss;
  };
  loss(logits, slopes);
  for (let i = 0; i < 3; i++) {
    const [up, down] = [0.01, -0.01].map((step) => loss(logits.with(i, logits[i] + step)));
    expect(slopes[i]).toBeCloseTo((up - down) / 0.02, 4);
  }
});

test('a mistake in an architecture is named', () => {
  const build: ZeroArchitecture['build'] = ({ dense }, board) => ({ moves: dense('a', board, 10), value: board });
  expect(() => shapesOf({ name: 'zero-bad', build })).toThrow('zero-bad: "moves" has 10 values, not 768');
  expect(() => architectureOf('zero-3')).toThrow(/a width from 8 to 4096/);
});

/** As another trainer might write it. */
function foreignModel(inputs: number, value: number) {
  const graph = new OnnxGraph('other', '');
  const x = graph.input('x', 'float32', [inputs]);
  const constantRow = (size: number, fill: number) =>
    graph.op('MatMul', [x, graph.constant(new Float32Array(inputs * size).fill(fill / 32), [inputs, size])]);
  graph.output('v', constantRow(1, value), [1]);
  graph.output('p', constantRow(1968, 0), [1968]);
  return encodeOnnx(graph).then((bytes) =>
    Buffer.from(Buffer.from(bytes).toString('latin1').replace('ign-train', 'elsewhere'), 'latin1'),
  );
}

test('a model from another trainer plays if its shapes fit, and is told what to change if not', async () => {
  const network = await openNetwork(await foreignModel(768, 0.5));
  expect((await network.predict(parseFen(START_FEN))).value).toBeCloseTo(0.5);
  await expect(openNetwork(await foreignModel(837, 0))).rejects.toThrow(
    /net.onnx: the model takes x \[batch, 837\].*Export it with one float32 input \[batch, 768\]/,
  );
  const unbounded = await openNetwork(await foreignModel(768, 3));
  await expect(unbounded.predict(parseFen(START_FEN))).rejects.toThrow(/the value 3, which is not from -1 to 1/);
});

test('a file that is cut anywhere is refused by name', async () => {
  const bytes = await untrainedBytes(1);
  for (const length of [0, 2, 100, bytes.length >> 1, bytes.length - 20, bytes.length - 1])
    await expect(openNetwork(bytes.subarray(0, length))).rejects.toThrow(/^net.onnx: not a whole ONNX model/);
});

test('a missing package comes with the command that installs it', () => {
  expect(() => loadOptional('no-such-runtime', 'playing', 'npm install it')).toThrow(
    /playing needs no-such-runtime, which is not installed.\n.*npm install it/,
  );
});
