// The value of an eval.dat as an ONNX graph, with the patterns' codes computed inside it.
import { OnnxGraph } from '@ign-train/core/internal';
import type { PatternNet } from '@ign-train/reversi';
import { BIAS_SLOT, PATTERNS, patterns, SCALE, SLOTS, slotTable } from '@ign-train/reversi/internal';

const DESCRIPTION =
  "squares: for each square from a1 to h8, 0 for a disc of the side to move, 1 for the other side's and 2 if it is empty. " +
  'value: in discs, for the side to move.';

export function fmGraph({ architecture, width, weights, latents }: PatternNet): OnnxGraph {
  const graph = new OnnxGraph(architecture.name, DESCRIPTION);
  const plus = (value: string, numbers: number[]): string => graph.op('Add', [value, graph.integers(numbers)]);
  const gather = (table: string, places: string): string => graph.cast(graph.op('Gather', [table, places]), 'int64');
  const inDiscs = (value: string, unit: number): string =>
    graph.op('Div', [graph.cast(value, 'float32'), graph.scalar(unit)]);

  const squares = graph.input('squares', 'int64', [64]);
  const worths = new Float32Array(64 * PATTERNS);
  patterns.forEach((pattern, number) =>
    pattern.squares.toReversed().forEach((square, digit) => (worths[square * PATTERNS + number] = 3 ** digit)),
  );
  const sums = graph.op('MatMul', [graph.cast(squares, 'float32'), graph.constant(worths, [64, PATTERNS])]);
  const codes = graph.cast(sums, 'int64');

  const discs = graph.reshape(graph.sum(gather(graph.integers([1, 1, 0]), squares), 1), 1);
  const firstOfPly = graph.op('Mul', [plus(discs, [-4]), graph.integers([SLOTS])]);
  const slots = gather(
    graph.constant(slotTable()),
    plus(
      codes,
      patterns.map(({ shape }) => shape.firstCode),
    ),
  );
  const places = graph.op('Concat', [graph.op('Add', [firstOfPly, slots]), plus(firstOfPly, [BIAS_SLOT])], { axis: 1 });
  const terms = [inDiscs(graph.sum(gather(graph.constant(weights, undefined, 'linear'), places), 1), SCALE)];

  if (width > 0) {
    const table = graph.constant(latents, [architecture.rows, width], 'latents');
    const numbers = architecture.patterns.map(({ number }) => number);
    const ownCodes = architecture.isPartial ? graph.op('Gather', [codes, graph.integers(numbers)], { axis: 1 }) : codes;
    const rows = gather(
      table,
      plus(
        ownCodes,
        architecture.patterns.map(({ firstRow }) => firstRow),
      ),
    );
    const square = (value: string): string => graph.op('Mul', [value, value]);
    // Twice the sum over pairs. In integers, as it is a small difference of large numbers.
    const pairs = graph.op('Sub', [square(graph.sum(rows, 1)), graph.sum(square(rows), 1)]);
    terms.push(inDiscs(graph.sum(pairs, 1), 2 * SCALE * SCALE));
  }
  graph.output('value', graph.reshape(graph.op('Sum', terms), 1), [1]);
  return graph;
}
