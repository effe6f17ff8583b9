import { OnnxGraph } from '@ign-train/core/internal';
import { INPUTS, MOVES } from '../encoding.js';
import type { Layers, ZeroArchitecture } from './architecture.js';
import { MOVE_BIAS, policyLogits } from './policy-head.js';
import { shapesOf, type Weights } from './weights.js';

const DESCRIPTION =
  "board: 12 planes of 64 squares, the mover's pawns to king and then the other side's, turned over for Black. " +
  'policy: a logit for each of 1,968 moves; ignore the illegal ones. value: -1 to 1 for the side to move.';

export function zeroGraph(architecture: ZeroArchitecture, weights: Weights): OnnxGraph {
  const graph = new OnnxGraph(architecture.name, DESCRIPTION);
  const shapes = shapesOf(architecture);
  const weight = (name: string): string => graph.constant(weights[name], shapes[name].shape, name);
  const weightsOf = (layer: string): string[] => [weight(`${layer}.weight`), weight(`${layer}.bias`)];
  const layers: Layers<string> = {
    dense: (name, input) => graph.op('Gemm', [input, ...weightsOf(name)]),
    conv(name, input, _, size) {
      const pads = Array<number>(4).fill(size >> 1);
      return graph.reshape(graph.op('Conv', [graph.reshape(input, -1, 8, 8), ...weightsOf(name)], { pads }), -1);
    },
    relu: (input) => graph.op('Relu', [input]),
    add: (first, second) => graph.op('Add', [first, second]),
  };
  const board = graph.input('board', 'float32', [INPUTS]);
  const { moves, value } = architecture.build(layers, board);
  graph.output('policy', policyLogits(graph, board, moves, weight(MOVE_BIAS)), [MOVES]);
  graph.output('value', graph.op('Tanh', [value]), [1]);
  return graph;
}
