// Finding a position's active rows inside an ONNX graph. Shapes leave out the batch; [2] is the mover, then the other.
import { KING, makePiece } from '@ign-train/chess/portable';
import type { OnnxGraph } from '@ign-train/core/internal';
import { relationIndex, type RelationTable } from '@ign-train/kernels/portable';
import type { FeatureSet } from '../features.js';

/** Row numbers [2, n], and a weight of 1 or 0 for each [2, 1, n]. */
export interface ActiveRows {
  rows: string;
  isActive: string;
}

const PIECE_CODES = 13;
/** No piece makes more than eight threats, and sixteen pawns make fewer pairs. */
const MAX_RELATIONS = 256;

export const upTo = (length: number): number[] => [...Array(length).keys()];

/** The squares strictly between two on a line, or none for a knight's move. */
function between(from: number, to: number): number[] {
  const files = (to & 7) - (from & 7);
  const ranks = (to >> 3) - (from >> 3);
  if (files && ranks && Math.abs(files) !== Math.abs(ranks)) return [];
  const steps = Math.max(Math.abs(files), Math.abs(ranks));
  return upTo(steps)
    .slice(1)
    .map((step) => from + (step * (to - from)) / steps);
}

export class OnnxViews {
  private readonly colours: string;
  private readonly squares: string;
  /** 64 * colour + king square, [2]. */
  private readonly views: string;

  constructor(
    private readonly graph: OnnxGraph,
    pieces: string,
    side: string,
  ) {
    this.colours = graph.op('Abs', [graph.op('Sub', [graph.reshape(side, 1, 1), graph.integers([0, 1], [2, 1])])]);
    this.squares = graph.reshape(pieces, 1, 64);
    const isKing = graph.op('Equal', [
      this.squares,
      graph.op('Add', [this.times(this.colours, 6), graph.integers([KING + 1])]),
    ]);
    const kings = graph.op('ArgMax', [graph.cast(isKing, 'int32')], { axis: 2 });
    this.views = graph.reshape(graph.op('Add', [this.times(this.colours, 64), kings]), 2);
  }

  pieceRows({ kingBuckets, kingMasks, planes, blockRows, unusedRows }: FeatureSet): ActiveRows {
    const { graph } = this;
    const inFirstPlane = upTo(128).flatMap((view) =>
      upTo(64).map((square) => kingBuckets[view] * blockRows + unusedRows + (square ^ kingMasks[view])),
    );
    const planeOf = [0, 1].flatMap((viewer) => [
      -1,
      ...upTo(12).map((code) => planes[16 * viewer + makePiece(Math.floor(code / 6), code % 6)]),
    ]);
    const seen = this.seen();
    const rows = graph.op('Add', [
      graph.op('Gather', [graph.integers(inFirstPlane, [128, 64]), this.views]),
      graph.op('Gather', [graph.integers(planeOf.map((plane) => 64 * Math.max(0, plane))), seen]),
    ]);
    const isInput = graph.constant(Float32Array.from(planeOf, (plane) => Number(plane >= 0)));
    return { rows, isActive: graph.reshape(graph.op('Gather', [isInput, seen]), 2, 1, 64) };
  }

  /** Looks up every pair of squares that has any row, and packs the few rows that it finds. */
  relationRows({ kind, masks, rowOf }: RelationTable): ActiveRows {
    const { graph } = this;
    const rowAt = (codes: number, from: number, to: number): number => {
      const piece = Math.floor(codes / PIECE_CODES);
      const other = codes % PIECE_CODES;
      return piece && other ? rowOf[relationIndex(piece - 1, other - 1, from, to)] : -1;
    };
    const allCodes = upTo(PIECE_CODES ** 2);
    const pairs = upTo(4096)
      .map((pair) => [pair >> 6, pair & 63])
      .filter(([from, to]) => allCodes.some((codes) => rowAt(codes, from, to) >= 0));

    const asViewed = [0, 1].flatMap((viewer) => [0, ...upTo(12).map((code) => 1 + ((code + 6 * viewer) % 12))]);
    const turned = upTo(128).flatMap((view) => upTo(64).map((square) => square ^ masks[view]));
    const board = graph.op(
      'GatherElements',
      [
        graph.op('Gather', [graph.integers(asViewed), this.seen()]),
        graph.op('Gather', [graph.integers(turned, [128, 64]), this.views]),
      ],
      { axis: 2 },
    );
    const [pieces, others] = [0, 1].map((end) =>
      graph.op('Gather', [board, graph.integers(pairs.map((pair) => pair[end]))], { axis: 2 }),
    );
    const firstOfPair = graph.integers(pairs.map((_, pair) => pair * allCodes.length));
    const index = graph.op('Add', [graph.op('Add', [this.times(pieces, PIECE_CODES), others]), firstOfPair]);
    // From here on a row is its number plus 1, so that 0 can stand for none.
    const table = Int32Array.from(pairs.flatMap(([from, to]) => allCodes.map((codes) => rowAt(codes, from, to) + 1)));
    let found = graph.cast(graph.op('Gather', [graph.constant(table), index]), 'int64');
    if (kind === 'threats') {
      const blocks = new Float32Array(64 * pairs.length);
      pairs.forEach(([from, to], pair) =>
        between(from, to).forEach((square) => (blocks[square * pairs.length + pair] = 1)),
      );
      const blockers = graph.op('MatMul', [graph.cast(board, 'float32'), graph.constant(blocks, [64, pairs.length])]);
      found = graph.op('Mul', [found, graph.cast(graph.op('Less', [blockers, graph.scalar(0.5)]), 'int64')]);
    }
    const isFound = graph.op('Sign', [found]);
    const places = graph.op('Mul', [graph.op('CumSum', [isFound, graph.integers([2], [])]), isFound]);
    const zeros = graph.op('Mul', [this.colours, graph.integers(Array(MAX_RELATIONS + 1).fill(0))]);
    const packed = graph.op('ScatterElements', [zeros, places, found], { axis: 2 });
    const isActive = graph.op('Sign', [packed]);
    return {
      rows: graph.op('Sub', [packed, isActive]),
      isActive: graph.reshape(graph.cast(isActive, 'float32'), 2, 1, MAX_RELATIONS + 1),
    };
  }

  /** 13 * the viewer's colour + each square's code, [2, 64]. */
  private seen(): string {
    return this.graph.op('Add', [this.times(this.colours, PIECE_CODES), this.squares]);
  }

  private times(value: string, factor: number): string {
    return this.graph.op('Mul', [value, this.graph.integers([factor])]);
  }
}
