// A net read as an ONNX graph, in real arithmetic. Each vector is [batch, size]; the accumulator's are [batch, 2, size / 2].
import { OnnxGraph } from '@ign-train/core/portable';
import type { Architecture, Numbers, Tensors } from '../architecture.js';
import { walk } from '../walk.js';
import { OnnxViews, upTo } from './inputs.js';

const DESCRIPTION =
  "pieces: for each square from a1 to h8, 0 if it is empty, 1 to 6 for White's pawn to king, and 7 to 12 for Black's. " +
  "side: 0 if White is to move, else 1. value: for the side to move, in hundreds of the engine's units.";

export function nnueGraph(architecture: Architecture, tensors: Tensors): OnnxGraph {
  const { name, features, relations, width, outputBuckets, outputBucketOfCount, layers, operations, valueScale } =
    architecture;
  const graph = new OnnxGraph(name, DESCRIPTION);
  const add = (...terms: string[]): string => graph.op('Sum', terms);
  const times = (value: string, factor: string): string => graph.op('Mul', [value, factor]);
  const scaled = (value: string, factor: number): string => (factor === 1 ? value : times(value, graph.scalar(factor)));
  const over = (value: string, divisor: number): string =>
    divisor === 1 ? value : graph.op('Div', [value, graph.scalar(divisor)]);
  const clip = (value: string, max: number): string =>
    graph.op('Clip', [value, ...[0, max].map((end) => graph.scalar(end))]);
  /** A shift rounds down, and so loses almost half a unit on average. */
  const unshifted = (value: string, shift: number): string =>
    shift ? over(add(value, graph.scalar((1 - 2 ** shift) / 2)), 2 ** shift) : value;
  const floats = (values: Numbers, shape: number[], label: string): string =>
    graph.cast(graph.constant(values, shape, label), 'float32');

  const pieces = graph.input('pieces', 'int64', [64]);
  const views = new OnnxViews(graph, pieces, graph.input('side', 'int64', [1]));
  const tables = [
    { weights: 'l0w', psqt: 'psqt', ...views.pieceRows(features) },
    ...relations.map((relation) => ({ ...relation, ...views.relationRows(relation) })),
  ];
  /** [2, columns] for each table. The tables stay in integers, so that the file is no larger than need be. */
  const sumRows = (part: 'weights' | 'psqt', columns: number): string[] =>
    tables.map(({ [part]: tensor, rows, isActive }) => {
      const table = tensors[tensor];
      const label = tensor === 'l0w' ? 'features.weight' : tensor;
      const picked = graph.op('Gather', [graph.constant(table, [table.length / columns, columns], label), rows]);
      return graph.reshape(graph.op('MatMul', [isActive, graph.cast(picked, 'float32')]), 2, columns);
    });

  // Every output bucket is computed, and the one for the number of pieces is kept.
  const count = graph.sum(graph.op('Sign', [pieces]), 1);
  const isBucket = [...outputBucketOfCount].flatMap((chosen) =>
    upTo(outputBuckets).map((outputBucket) => Number(outputBucket === chosen)),
  );
  const choice = graph.op('Gather', [graph.constant(Float32Array.from(isBucket), [33, 1, outputBuckets]), count]);
  const ofBucket = (value: string, size: number): string =>
    graph.reshape(graph.op('MatMul', [choice, graph.reshape(value, outputBuckets, size)]), size);

  /** The largest that a product of the vector's numbers can be, if it was clipped. */
  function largestProduct(from: number, shift: number): number {
    const source = operations[from];
    return source.kind === 'clip' ? source.max ** 2 / 2 ** shift : Infinity;
  }

  // A vector is the terms that add up to it, so that several additions become one node.
  const one = (terms: string[]): string => (terms.length > 1 ? add(...terms) : terms[0]);
  const raw = walk<string[]>(operations, {
    accumulate: () => [add(...sumRows('weights', width), floats(tensors.l0b, [width], 'features.bias'))],
    psqt() {
      const halves = graph.constant(Float32Array.of(0.5, -0.5), [1, 2]);
      return [ofBucket(graph.op('MatMul', [halves, one(sumRows('psqt', outputBuckets))]), 1)];
    },
    clip: ({ shift, max }, _, x) => [clip(unshifted(one(x), shift), max)],
    square({ from, shift, max }, _, x) {
      const squares = times(one(x), one(x));
      return [shift || largestProduct(from, 0) > max ? clip(unshifted(squares, shift), max) : squares];
    },
    pairwise({ from, parts, size, shift }, _, x) {
      const axis = parts;
      const half = size / parts;
      const products = times(graph.slice(one(x), axis, 0, half), graph.slice(one(x), axis, half, 2 * half));
      return [shift ? clip(unshifted(products, shift), Math.ceil(largestProduct(from, shift))) : products];
    },
    hardSwish: (_, __, x) => [graph.op('HardSwish', [one(x)])],
    dense({ layer, sumDivide, sumShift, sumFactor, biasMultiply, biasDivide }, _, x) {
      const { inputs, paddedInputs, outputs } = layers[layer];
      const input = scaled(over(one(x), sumDivide * 2 ** sumShift), sumFactor);
      const unpadded = tensors[`l${layer + 1}w`].filter((_, at) => at % paddedInputs < inputs);
      const matrix = floats(unpadded, [outputBuckets * outputs, inputs], `layer${layer}.weight`);
      const bias = scaled(
        floats(tensors[`l${layer + 1}b`], [outputBuckets * outputs], `layer${layer}.bias`),
        biasMultiply / biasDivide,
      );
      const sums = ofBucket(graph.op('Gemm', [graph.reshape(input, inputs), matrix, bias], { transB: 1 }), outputs);
      return sumShift ? [sums, graph.scalar((sumFactor * (2 ** -sumShift - 1)) / 2)] : [sums];
    },
    rescale: ({ multiply, divide, shift }, _, x) => [unshifted(scaled(one(x), multiply / divide), shift)],
    toFloat: ({ factor }, _, x) => [scaled(one(x), factor)],
    slice: ({ start, size }, _, x) => [graph.slice(one(x), 1, start, start + size)],
    concat: (_, __, x, other) => [graph.op('Concat', [one(x), one(other)], { axis: 1 })],
    add: ({ sign }, _, x, other) => [...x, scaled(one(other), sign)],
  }).at(-1)!;
  graph.output('value', over(add(...raw), 100 / valueScale), [1]);
  return graph;
}
