// A move's logit is the score of its piece leaving one square, plus that of its arriving on the other, plus the move's own
// bias. So what one capture on a square teaches holds for all captures there, which matters with little data.
import { type Board } from '@ign-train/chess';
import { pieceType } from '@ign-train/chess/internal';
import type { OnnxGraph } from '@ign-train/core/internal';
import { moveSlots } from '../encoding.js';

const PLANES = 6 * 64;
export const MOVE_SCORES = 2 * PLANES;
export const MOVE_BIAS = 'move-bias';

/** Writes the places of a legal move's two scores. A promotion arrives as the new piece. */
export function scorePlaces(board: Board, orient: number, index: number, places: Uint16Array, at: number): void {
  const { from, to, promotion } = moveSlots[index];
  const type = pieceType(board.squares[from ^ orient]);
  places[at] = 64 * type + from;
  places[at + 1] = PLANES + 64 * (promotion || type) + to;
}

/** The same sums for all moves at once. Those of illegal moves mean nothing. */
export function policyLogits(graph: OnnxGraph, board: string, scores: string, bias: string): string {
  const planes = (value: string, first: number): string =>
    graph.reshape(graph.slice(value, 1, first, first + PLANES), 6, 64);
  const pieces = planes(board, 0);
  const leaving = planes(scores, 0);
  const arriving = planes(scores, PLANES);
  const byOrigin = graph.sum(graph.op('Mul', [pieces, leaving]), 1);
  const byBothSquares = graph.op('MatMul', [graph.op('Transpose', [pieces], { perm: [0, 2, 1] }), arriving]);
  const arrivals = graph.reshape(graph.op('Concat', [byBothSquares, arriving], { axis: 1 }), -1);
  // With the batch as the last axis, Gather copies rows and not single numbers, which is several times quicker.
  const pick = (value: string, places: number[]): string =>
    graph.op('Gather', [graph.op('Transpose', [value]), graph.integers(places)]);
  const origins = moveSlots.map(({ from }) => from);
  const targets = moveSlots.map(({ from, to, promotion }) => 64 * (promotion ? 64 + promotion : from) + to);
  const sums = graph.op('Add', [pick(byOrigin, origins), pick(arrivals, targets)]);
  return graph.op('Add', [graph.op('Transpose', [sums]), bias]);
}
