import type { PatternNet } from '../evaluation/pattern-net.js';
import { SCALE } from '../evaluation/patterns.js';
import { finalScore, flips, highBit, highHalf, legalMoves, lowBit, lowestBit } from '../board/bitboards.js';
import type { Board } from '../board/board.js';
import { MobilityEvaluator, PatternEvaluator, type Evaluator } from '../evaluation/evaluators.js';
import { endgameBound, squareCosts } from './plain-endgame.js';
import { INFINITE, type Tree } from './tree.js';

/** As in Edax, an evaluation never claims as much as a finished game can. */
const MAX_EVALUATION = 63 * SCALE;
const MAX_HISTORY = 1 << 22;
const NODES_BETWEEN_CLOCKS = 16;

/** A principal-variation alpha-beta search with no selective pruning, in TypeScript alone. */
export class PlainTree implements Tree {
  readonly bound = endgameBound;
  private readonly evaluator: Evaluator;
  /** For each ply, up to 64 moves as `key << 6 | square`; the highest key goes first. */
  private readonly moveLists = new Int32Array(61 * 64);
  /** By side and square: how well the move has done so far. */
  private readonly history = Int32Array.from({ length: 2 * 64 }, (_, at) => 16 - squareCosts[at & 63]);
  private nodes = 0;
  private deadline = Infinity;
  private stopped = false;

  /** Without a net it counts mobility and corners. */
  constructor(net?: PatternNet) {
    this.evaluator = net ? new PatternEvaluator(net) : new MobilityEvaluator();
  }

  value(board: Board, depth: number, alpha: number, beta: number, milliseconds: number): number {
    const { moverLow, moverHigh, otherLow, otherHigh, side, ply } = board;
    this.evaluator.reset(board);
    if (depth === 0) return this.leaf(moverLow, moverHigh, otherLow, otherHigh, side, ply);
    // What did well in earlier searches fades.
    for (let at = 0; at < this.history.length; at++) this.history[at] -= this.history[at] >> 3;
    this.deadline = performance.now() + milliseconds;
    this.stopped = false;
    const value = this.node(moverLow, moverHigh, otherLow, otherHigh, side, ply, depth, alpha, beta);
    return this.stopped ? NaN : value;
  }

  // `ml`, `mh`, `ol` and `oh` are the low and high halves of the mover's discs and of the other side's.
  // prettier-ignore
  private node(
    ml: number, mh: number, ol: number, oh: number,
    side: number, ply: number, depth: number, alpha: number, beta: number,
  ): number {
    if (++this.nodes % NODES_BETWEEN_CLOCKS === 0 && performance.now() > this.deadline) this.stopped = true;
    const { moveLists, history, evaluator } = this;
    const first = ply * 64;
    let end = this.listMoves(ml, mh, ol, oh, side, ply, depth);
    if (end === first) {
      if (!(legalMoves(ol, oh, ml, mh) | highHalf[0])) return SCALE * finalScore(ml, mh, ol, oh);
      return 0 - this.node(ol, oh, ml, mh, side ^ 1, ply, depth, 0 - beta, 0 - alpha);
    }

    let best = -INFINITE;
    let bestMove = 0;
    while (end > first && best < beta) {
      let next = first;
      for (let at = first + 1; at < end; at++) if (moveLists[at] > moveLists[next]) next = at;
      const square = moveLists[next] & 63;
      moveLists[next] = moveLists[--end];

      const low = flips(square, ml, mh, ol, oh);
      const high = highHalf[0];
      const pl = ml | low | lowBit(square);
      const ph = mh | high | highBit(square);
      evaluator.update(side, square, low, high, 1);
      let value = INFINITE;
      if (depth === 1) value = 0 - this.leaf(ol ^ low, oh ^ high, pl, ph, side ^ 1, ply + 1);
      else {
        const scout = best > -INFINITE && depth > 2 && beta > alpha + 1;
        if (scout) value = 0 - this.node(ol ^ low, oh ^ high, pl, ph, side ^ 1, ply + 1, depth - 1, ~alpha, 0 - alpha);
        if (!scout || (value > alpha && value < beta)) {
          value = 0 - this.node(ol ^ low, oh ^ high, pl, ph, side ^ 1, ply + 1, depth - 1, 0 - beta, 0 - alpha);
        }
      }
      evaluator.update(side, square, low, high, -1);
      if (this.stopped) return 0;
      if (value <= best) continue;
      best = value;
      bestMove = square;
      if (value > alpha) alpha = value;
    }
    if (best >= alpha && history[side * 64 + bestMove] < MAX_HISTORY) history[side * 64 + bestMove] += 4 * depth;
    return best;
  }

  private leaf(ml: number, mh: number, ol: number, oh: number, side: number, ply: number): number {
    if (ply === 60 || !(ml | mh)) return SCALE * finalScore(ml, mh, ol, oh);
    return Math.max(-MAX_EVALUATION, Math.min(MAX_EVALUATION, this.evaluator.value(side, ply, ml, mh, ol, oh)));
  }

  /** Near the leaves moves are keyed by their history, further up by a shallow search. Gives the end of the list. */
  private listMoves(ml: number, mh: number, ol: number, oh: number, side: number, ply: number, depth: number): number {
    let end = ply * 64;
    let movesLow = legalMoves(ml, mh, ol, oh);
    let movesHigh = highHalf[0];
    while (movesLow | movesHigh) {
      const square = movesLow ? lowestBit(movesLow) : 32 + lowestBit(movesHigh);
      movesLow ^= lowBit(square);
      movesHigh ^= highBit(square);
      let key = this.history[side * 64 + square];
      if (depth > 2) {
        const low = flips(square, ml, mh, ol, oh);
        const high = highHalf[0];
        const pl = ml | low | lowBit(square);
        const ph = mh | high | highBit(square);
        this.evaluator.update(side, square, low, high, 1);
        key =
          depth > 5
            ? 0 - this.node(ol ^ low, oh ^ high, pl, ph, side ^ 1, ply + 1, (depth >> 1) - 2, -INFINITE, INFINITE)
            : 0 - this.leaf(ol ^ low, oh ^ high, pl, ph, side ^ 1, ply + 1);
        this.evaluator.update(side, square, low, high, -1);
      }
      this.moveLists[end++] = (key << 6) | square;
    }
    return end;
  }
}
