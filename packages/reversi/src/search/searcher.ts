import type { Board } from '../board/board.js';
import type { PatternNet } from '../evaluation/pattern-net.js';
import { SCALE } from '../evaluation/patterns.js';
import { squareCosts } from './plain-endgame.js';
import { PlainTree } from './plain-tree.js';
import { INFINITE, type Tree } from './tree.js';

export interface SearchLimits {
  /** Moves to look ahead; a pass is not counted. */
  depth?: number;
  /** Deepens until this many milliseconds have passed. */
  moveTime?: number;
  /** Positions with at most this many empty squares are solved exactly. */
  solve?: number;
}

export interface Choice {
  /** A square; undefined when the side to move has no move. */
  move: number | undefined;
  /** Discs for the side to move. */
  score: number;
}

interface RootMove {
  move: number;
  child: Board;
  /** The cheapest is searched first, and of equal moves the first is played. */
  cost: number;
}

const rootMoves = (board: Board, costOf: (move: number, child: Board) => number): RootMove[] =>
  board
    .moves()
    .map((move) => {
      const child = board.play(move)!;
      return { move, child, cost: costOf(move, child) };
    })
    .sort((a, b) => a.cost - b.cost);

/** Alpha-beta with no selective pruning, and an exact solver. At a fixed depth its choices are repeatable. */
export class Searcher {
  /** Of the last search's deepest whole iteration; all the empty squares where it solved. */
  depthReached = 0;

  /** Without a net it counts mobility and corners. */
  constructor(
    net?: PatternNet,
    private readonly tree: Tree = new PlainTree(net),
  ) {}

  search(board: Board, { depth, moveTime, solve = 0 }: SearchLimits): Choice {
    if (board.empties <= solve) {
      this.depthReached = board.empties;
      return this.solve(board, this.estimate(board, 0) / SCALE);
    }
    const turn = board.nextTurn();
    if (!turn) {
      this.depthReached = 0;
      return { move: undefined, score: board.finalScore() };
    }
    const deadline = performance.now() + (moveTime ?? Infinity);
    const last = Math.min(depth ?? 60, board.empties);
    const best: Choice = { move: undefined, score: 0 };
    let now = moveTime === undefined ? last : 1;
    while (now <= last && this.iterate(turn, now, now === 1 ? Infinity : deadline, best)) this.depthReached = now++;
    return turn === board ? best : { move: undefined, score: 0 - best.score };
  }

  /** The final disc difference for the side to move, with perfect play. A good `guess` only saves time. */
  exactScore(board: Board, guess = 0): number {
    let lower = -64;
    let upper = 64;
    for (let target = 2 * Math.round(guess / 2), tries = 0; lower < upper; tries++) {
      target = Math.max(lower + 2, Math.min(upper, target));
      const found = this.tree.bound(board, target - 1);
      // Strides grow while the value keeps running away, and the range is halved once it is caught from both sides.
      const stride = 2 * (tries >> 1);
      if (found >= target) target = (lower = found) + 2 + stride;
      else target = (upper = found) - stride;
      if (lower > -64 && upper < 64) target = lower + 2 * Math.ceil((upper - lower) / 4);
    }
    return lower;
  }

  /** The exact score and a move that reaches it. Of equal moves it takes the same one whatever was solved before. */
  solve(board: Board, guess = 0): Choice {
    const score = this.exactScore(board, guess);
    const moves = rootMoves(board, (move, child) => 8 * child.moves().length + squareCosts[move]);
    return { score, move: moves.find(({ child }) => this.tree.bound(child, -score) <= -score)?.move };
  }

  private estimate(board: Board, depth: number, deadline = Infinity, alpha = -INFINITE, beta = INFINITE): number {
    return this.tree.value(board, depth, alpha, beta, deadline === Infinity ? Infinity : deadline - performance.now());
  }

  /** Searches to one depth, and puts each better move in `best` at once. Tells whether it finished in time. */
  private iterate(board: Board, depth: number, deadline: number, best: Choice): boolean {
    const moves = rootMoves(board, (move, child) => {
      if (move === best.move) return -Infinity;
      const cost = depth > 2 ? this.estimate(child, depth > 5 ? (depth >> 1) - 2 : 0, deadline) : squareCosts[move];
      return 64 * cost - move;
    });
    if (moves.some(({ cost }) => Number.isNaN(cost))) return false;
    let alpha = -INFINITE;
    for (const { move, child } of moves) {
      const scouts = alpha > -INFINITE && depth > 2;
      let value = scouts ? 0 - this.estimate(child, depth - 1, deadline, ~alpha, 0 - alpha) : INFINITE;
      if (value > alpha) value = 0 - this.estimate(child, depth - 1, deadline, -INFINITE, 0 - alpha);
      if (Number.isNaN(value)) return false;
      if (value <= alpha) continue;
      alpha = value;
      best.move = move;
      best.score = value / SCALE;
    }
    return true;
  }
}
