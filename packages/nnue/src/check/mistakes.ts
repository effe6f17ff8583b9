// Names the likely reason why an engine's values are not a net's.
import { IgnError } from '@ign-train/base';
import { parseFen, type Board } from '@ign-train/chess';
import { pieceCount, bestAgreement, type Column, type Comparison } from '@ign-train/chess/internal';
import type { Architecture, Tensors } from '../architecture.js';
import { mean, median } from '../diagnosis/probe.js';
import { runsOf, forEachStretch, STORED_ARRAYS } from '../files/sections.js';
import { Inference } from '../inference.js';
import { architectureOf } from '../named.js';
import { netValues } from './readings.js';
import { variantsOf } from './variants.js';

const FIRST_LOOK = 8;
/** Rounding blurs the ratio of smaller values. */
const LEAST_FOR_RATIO = 100;

/** The layers that the same file holds if it has another order of axes. The tables stay as they are. */
function reordered({ architecture, tensors }: Inference, other: Architecture): Tensors {
  const moved = { ...tensors };
  const otherRuns = runsOf(other.sections);
  for (const [at, run] of runsOf(architecture.sections).entries()) {
    const { name } = run.tensor;
    if (!/^l[1-9]w$/.test(name)) continue;
    const stored = new STORED_ARRAYS[run.tensor.type](run.count);
    forEachStretch(run, (to, from, length) => stored.set(tensors[name].subarray(from, from + length), to));
    if (moved[name] === tensors[name]) moved[name] = tensors[name].slice();
    forEachStretch(otherRuns[at], (from, to, length) => moved[name].set(stored.subarray(from, from + length), to));
  }
  return moved;
}

function correlation(xs: number[], ys: number[]): number {
  const covariance = (a: number[], b: number[]): number => mean(a.map((x, at) => x * b[at])) - mean(a) * mean(b);
  return covariance(xs, ys) / Math.sqrt(covariance(xs, xs) * covariance(ys, ys)) || 0;
}

/** The column that follows these values best, by the sign too. */
function closestColumn(columns: Column[], values: number[]): { numbers: number[]; likeness: number } {
  const filled = columns.map(({ numbers }) => values.map((_, at) => numbers[at] ?? 0));
  return filled
    .map((numbers) => ({ numbers, likeness: correlation(numbers, values) }))
    .sort((a, b) => b.likeness - a.likeness)[0];
}

/** The one change to the description that gives the engine's values, or all but their scale. */
function mendingChange(net: Inference, { fens, columns }: Comparison, engineName: string): string | undefined {
  const likenessOf = (values: number[]): number => closestColumn(columns, values).likeness;
  const before = likenessOf(fens.map((fen) => net.valueOfBoard(parseFen(fen))));
  let nearest = { likeness: Math.max(0.97, 1 - (1 - before) / 3), mistake: undefined as string | undefined };
  for (const { mistake, description } of variantsOf(net.architecture)) {
    let architecture: Architecture;
    try {
      architecture = architectureOf(description);
    } catch (error) {
      if (error instanceof IgnError) continue;
      throw error;
    }
    if (architecture.tensors.l0w.length !== net.architecture.tensors.l0w.length) continue;
    const { readingsOf, hasFloats } = netValues(new Inference(architecture, reordered(net, architecture)), engineName);
    if (likenessOf(fens.slice(0, FIRST_LOOK).map((fen) => readingsOf(fen).value)) < 0.9) continue;
    const readings = fens.map(readingsOf);
    if (bestAgreement(columns, readings, hasFloats)!.isExact)
      return `${mistake}. With that, all ${fens.length} values agree`;
    const likeness = likenessOf(readings.map(({ value }) => value));
    if (likeness > nearest.likeness + 1e-4)
      nearest = { likeness, mistake: `${mistake}. With that the values come near, but something else differs too` };
  }
  return nearest.mistake;
}

/** Where the positions that differ are just those that something picks out. */
function patternOf({ features }: Architecture, boards: Board[], isWrong: boolean[]): string | undefined {
  const kingsOf = (board: Board): number[] =>
    [0, 1].map((colour) => {
      const king = board.king(colour);
      return king ^ features.kingMasks[64 * colour + king];
    });
  const suspects: [(keys: number[]) => string, (board: Board) => number[]][] = [
    [
      ([side]) => `the side to move: only positions with ${side ? 'Black' : 'White'} to move differ`,
      ({ side }) => [side],
    ],
    [
      (counts) => `the output buckets: only positions of ${counts.join(', ')} pieces differ; check outputBuckets`,
      (board) => [pieceCount(board)],
    ],
    [
      () => 'the formula: only positions whose half-move clock is running differ; check engine.score',
      ({ halfmove }) => [Math.sign(halfmove)],
    ],
    [
      (squares) =>
        `the king buckets: only positions with a king on ${squares.map((at) => 'abcdefgh'[at & 7] + ((at >> 3) + 1)).join(', ')}, as its own view has it, differ; check kingBuckets there`,
      kingsOf,
    ],
  ];
  for (const [describe, keysOf] of suspects) {
    const cleared = new Set(boards.flatMap((board, at) => (isWrong[at] ? [] : keysOf(board))));
    const blamed = boards
      .filter((_, at) => isWrong[at])
      .map((board) => keysOf(board).filter((key) => !cleared.has(key)));
    if (blamed.filter(({ length }) => length === 0).length > 0.1 * blamed.length) continue;
    const alone = blamed.filter(({ length }) => length === 1).flat();
    const others = blamed.filter((keys) => !keys.some((key) => alone.includes(key))).flat();
    return describe([...new Set([...alone, ...others])].sort((a, b) => a - b));
  }
}

function scaleMistake(values: number[], numbers: number[], boards: Board[]): string | undefined {
  const large = [...values.keys()].filter((at) => Math.abs(values[at]) >= LEAST_FOR_RATIO && boards[at].halfmove === 0);
  const ratioOf = (some: number[]): number => Number(median(some.map((at) => numbers[at] / values[at])).toPrecision(3));
  const ratio = ratioOf(large);
  const [few, many] = [false, true].map((isFull) =>
    ratioOf(large.filter((at) => pieceCount(boards[at]) > 17 === isFull)),
  );
  const strays = large.filter((at) => Math.abs(numbers[at] - ratio * values[at]) > 1.5 + 0.004 * Math.abs(numbers[at]));
  if (strays.length < 0.1 * large.length && Math.abs(ratio - 1) > 0.002)
    return `the scale: the engine's values are ${ratio} times the net's; check value, or give engine.pawn if the engine prints centipawns`;
  if (Math.abs(many / few - 1) > 0.03)
    return `the scale, which goes by material: the engine's values are ${few} times the net's in endings and ${many} times with most pieces on; give its formula as engine.score, or have eval print the net's own value`;
}

/** `comparison` is not exact, and has some column. */
export function likelyMistake(net: Inference, comparison: Comparison, engineName: string): string {
  const { fens, columns, best } = comparison;
  const { column, expected, equal } = best!;
  const boards = fens.map((fen) => parseFen(fen));
  const gaps = expected.map((number, at) => Math.abs(number - (column.numbers[at] ?? Infinity)));
  if (gaps.every((gap) => gap <= 2))
    return 'rounding: no value is off by more than 2; "divide" rounds toward zero and "shift" down, and see dequantise';
  const change = mendingChange(net, comparison, engineName);
  if (change) return change;
  const pattern =
    equal >= 0.1 * fens.length &&
    patternOf(
      net.architecture,
      boards,
      gaps.map((gap) => gap > 1),
    );
  if (pattern) return pattern;
  const values = boards.map((board) => net.valueOfBoard(board));
  const { numbers, likeness } = closestColumn(columns, values);
  const scale = likeness > 0.9 && scaleMistake(values, numbers, boards);
  if (scale) return scale;
  return likeness > 0.9
    ? 'the net: the values are much alike, as those of its parent would be; rebuild the engine, and then check the scales and activations'
    : 'the net or its layout: the values have little likeness; rebuild the engine with this net, and then check the inputs and the order of file';
}
