import { OnnxGraph } from '@ign-train/core/internal';
import { MOVES, PIECES } from '../encoding.js';
import type { Architecture, PresetLayers } from './architecture.js';
import { MOVE_BIAS, policyLogits } from './policy-head.js';
import { shapesOf, type Weights } from './weights.js';

const DESCRIPTION =
  "board: 12 planes of 64 squares, the mover's pawns to king and then the other side's, turned over for Black. " +
  'policy: a logit for each of 1,968 moves; ignore the illegal ones. value: -1 to 1 for the side to move.';
const WDL_DESCRIPTION =
  ' After those planes, board has attacks, castling rights and en passant, as docs/onnx.md of ign-train lists them. ' +
  'wdl: the chances of a win, a draw and a loss; value is the first less the last.';

export function zeroGraph(architecture: Architecture, weights: Weights): OnnxGraph {
  const { name, encoding = PIECES, hasWdl } = architecture;
  const graph = new OnnxGraph(name, hasWdl ? DESCRIPTION + WDL_DESCRIPTION : DESCRIPTION);
  const shapes = shapesOf(architecture);
  const weight = (name: string): string => graph.constant(weights[name], shapes[name].shape, name);
  const weightsOf = (layer: string): string[] => [weight(`${layer}.weight`), weight(`${layer}.bias`)];
  const layers: PresetLayers<string> = {
    dense: (name, input) => graph.op('Gemm', [input, ...weightsOf(name)]),
    conv(name, input, _, size) {
      const pads = Array<number>(4).fill(size >> 1);
      return graph.reshape(graph.op('Conv', [graph.reshape(input, -1, 8, 8), ...weightsOf(name)], { pads }), -1);
    },
    relu: (input) => graph.op('Relu', [input]),
    add: (first, second) => graph.op('Add', [first, second]),
    slice: (input, start, end) => graph.slice(input, 1, start, end),
    scale: (input, factor) => graph.op('Mul', [input, graph.scalar(factor)]),
  };
  const board = graph.input('board', 'float32', [encoding.size]);
  const { moves, value } = architecture.build(layers, board);
  graph.output('policy', policyLogits(graph, board, moves, weight(MOVE_BIAS)), [MOVES]);
  if (hasWdl) {
    const chances = graph.op('Softmax', [value], { axis: 1 });
    graph.output('value', graph.op('Sub', [graph.slice(chances, 1, 0, 1), graph.slice(chances, 1, 2, 3)]), [1]);
    graph.output('wdl', chances, [3]);
  } else graph.output('value', graph.op('Tanh', [value]), [1]);
  return graph;
}
