import type { Board } from '../board/board.js';
import { SCALE } from '../evaluation/patterns.js';
import { INFINITE, type Tree } from './tree.js';

const ORDERING_DEPTH = 4;

type Search = (board: Board, alpha: number, beta: number) => number;

/**
 * A thread cannot be stopped within a native call. So a search beyond `maxDepth`, or a solve beyond `maxEmpties`, is cut
 * into calls that take about a second at most.
 */
export function inPieces(tree: Tree, maxDepth = 11, maxEmpties = 22): Tree {
  /** One ply of the search. `unit` is a disc. */
  function split(board: Board, alpha: number, beta: number, unit: number, below: Search): number {
    const turn = board.nextTurn();
    if (!turn) return unit * board.finalScore();
    if (turn !== board) return 0 - split(turn, 0 - beta, 0 - alpha, unit, below);
    const children = board.moves().map((move) => {
      const child = board.play(move)!;
      return { child, cost: tree.value(child, Math.min(ORDERING_DEPTH, child.empties), -INFINITE, INFINITE, Infinity) };
    });
    let best = -INFINITE;
    for (const { child } of children.sort((a, b) => a.cost - b.cost)) {
      const floor = Math.max(alpha, best);
      const scouts = best > -INFINITE && beta > floor + 1;
      let found = scouts ? 0 - below(child, ~floor, 0 - floor) : 0;
      if (!scouts || (found > floor && found < beta)) found = 0 - below(child, 0 - beta, 0 - floor);
      best = Math.max(best, found);
      if (best >= beta) break;
    }
    return best;
  }

  function value(board: Board, depth: number, alpha: number, beta: number, milliseconds: number): number {
    if (depth <= maxDepth || milliseconds < Infinity) return tree.value(board, depth, alpha, beta, milliseconds);
    return split(board, alpha, beta, SCALE, (child, low, high) => value(child, depth - 1, low, high, Infinity));
  }

  function bound(board: Board, alpha: number): number {
    return board.empties <= maxEmpties ? tree.bound(board, alpha) : split(board, alpha, alpha + 1, 1, bound);
  }

  return { value, bound };
}
