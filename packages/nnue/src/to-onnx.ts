// The forward pass of `floatForward` as an ONNX graph, with the features computed inside it.
import { KING, makePiece } from '@ign-train/chess';
import { OnnxGraph } from '@ign-train/core/internal';
import { SKIP_SCALE, type Architecture } from './architecture.js';
import type { FeatureSet } from './features.js';
import type { Weights } from './weights.js';

const DESCRIPTION =
  "pieces: for each square from a1 to h8, 0 if it is empty, 1 to 6 for White's pawn to king, and 7 to 12 for Black's. " +
  "side: 0 if White is to move, else 1. value: for the side to move, in hundreds of the engine's units.";
const PIECE_CODES = 13;

const upTo = (length: number): number[] => [...Array(length).keys()];

/** For the mover and then the other side: each square's row [2, 64], and whether it has one [2, 1, 64]. */
function activeRows(graph: OnnxGraph, features: FeatureSet, pieces: string, side: string): [string, string] {
  const { kingBuckets, kingMasks, planes, blockRows, unusedRows } = features;
  const times = (value: string, factor: number): string => graph.op('Mul', [value, graph.integers([factor])]);
  const colours = graph.op('Abs', [graph.op('Sub', [graph.reshape(side, 1, 1), graph.integers([0, 1], [2, 1])])]);
  const squares = graph.reshape(pieces, 1, 64);
  const isKing = graph.op('Equal', [squares, graph.op('Add', [times(colours, 6), graph.integers([KING + 1])])]);
  const kings = graph.op('ArgMax', [graph.cast(isKing, 'int32')], { axis: 2 });
  const views = graph.reshape(graph.op('Add', [times(colours, 64), kings]), 2);

  const inFirstPlane = upTo(128).flatMap((view) =>
    upTo(64).map((square) => kingBuckets[view] * blockRows + unusedRows + (square ^ kingMasks[view])),
  );
  const planeOf = [0, 1].flatMap((viewer) => [
    -1,
    ...upTo(12).map((code) => planes[16 * viewer + makePiece(Math.floor(code / 6), code % 6)]),
  ]);
  const seen = graph.op('Add', [times(colours, PIECE_CODES), squares]);
  const rows = graph.op('Add', [
    graph.op('Gather', [graph.integers(inFirstPlane, [128, 64]), views]),
    graph.op('Gather', [graph.integers(planeOf.map((plane) => 64 * Math.max(0, plane))), seen]),
  ]);
  const isInput = graph.constant(Float32Array.from(planeOf, (plane) => Number(plane >= 0)));
  return [rows, graph.reshape(graph.op('Gather', [isInput, seen]), 2, 1, 64)];
}

export function nnueGraph(architecture: Architecture, weights: Weights): OnnxGraph {
  const { name, features, width, one, activation, stacks, stackOfCount, hasPsqt, layers, valueScale } = architecture;
  const graph = new OnnxGraph(name, DESCRIPTION);
  const add = (...terms: string[]): string => graph.op('Sum', terms);
  const times = (value: string, factor: string): string => graph.op('Mul', [value, factor]);
  const over = (value: string, divisor: number): string => graph.op('Div', [value, graph.scalar(divisor)]);
  const clip = (value: string, ceiling = 127): string =>
    graph.op('Clip', [value, ...[0, ceiling].map((end) => graph.scalar(end))]);
  const unshifted = (value: string, divisor: number): string =>
    clip(over(add(value, graph.scalar((1 - divisor) / 2)), divisor));
  const floats = (values: Int16Array | Int32Array, shape: number[], label: string): string =>
    graph.cast(graph.constant(values, shape, label), 'float32');

  const pieces = graph.input('pieces', 'int64', [64]);
  const [rows, isInput] = activeRows(graph, features, pieces, graph.input('side', 'int64', [1]));
  /** [2, columns]. The table stays in integers, so that the file is no larger than the net. */
  function sumRows(table: Int16Array | Int32Array, columns: number, label: string): string {
    const picked = graph.op('Gather', [graph.constant(table, [table.length / columns, columns], label), rows]);
    return graph.reshape(graph.op('MatMul', [isInput, graph.cast(picked, 'float32')]), 2, columns);
  }

  // Every stack is computed, and the one for the number of pieces is kept.
  const count = graph.sum(graph.op('Sign', [pieces]), 1);
  const isStack = [...stackOfCount].flatMap((chosen) => upTo(stacks).map((stack) => Number(stack === chosen)));
  const choice = graph.op('Gather', [graph.constant(Float32Array.from(isStack), [33, 1, stacks]), count]);
  const ofStack = (value: string, size: number): string =>
    graph.reshape(graph.op('MatMul', [choice, graph.reshape(value, stacks, size)]), size);
  function affine(layer: number, x: string): string {
    const { inputs, paddedInputs, outputs } = layers[layer];
    const { weights: padded, biases } = weights.layers[layer];
    const unpadded = padded.filter((_, at) => at % paddedInputs < inputs);
    const matrix = floats(unpadded, [stacks * outputs, inputs], `layer${layer}.weight`);
    const bias = floats(biases, [stacks * outputs], `layer${layer}.bias`);
    return ofStack(graph.op('Gemm', [graph.reshape(x, inputs), matrix, bias], { transB: 1 }), outputs);
  }

  const views = clip(
    add(sumRows(weights.rows, width, 'features.weight'), floats(weights.bias, [width], 'features.bias')),
    one,
  );
  const terms: string[] = [];
  if (activation === 'squared') {
    terms.push(affine(0, over(times(views, views), one)));
  } else if (activation === 'clipped') {
    terms.push(affine(2, unshifted(affine(1, unshifted(affine(0, views), 64)), 64)));
  } else {
    const products = times(graph.slice(views, 2, 0, width / 2), graph.slice(views, 2, width / 2, width));
    const [first, last] = [affine(0, unshifted(products, 128)), layers[0].outputs - 1];
    const y = graph.slice(first, 1, 0, last);
    const x = graph.op('Concat', [unshifted(times(y, y), 2 ** 19), unshifted(y, 64)], { axis: 1 });
    terms.push(
      affine(2, unshifted(affine(1, x), 64)),
      times(graph.slice(first, 1, last, last + 1), graph.scalar(SKIP_SCALE)),
    );
  }
  if (hasPsqt) {
    const halves = graph.constant(Float32Array.of(0.5, -0.5), [1, 2]);
    terms.push(ofStack(graph.op('MatMul', [halves, sumRows(weights.psqt, stacks, 'psqt')]), 1));
  }
  graph.output('value', over(add(...terms), 100 / valueScale), [1]);
  return graph;
}
