import type { Score } from '@ign-train/play/internal';
import { Board } from '../board/board.js';
import { listMoves } from '../board/generate.js';
import type { Evaluator } from './evaluation/evaluator.js';
import { Budget, type Limit } from './budget.js';
import { INFINITE, MATE, MATE_BOUND, toScore } from './scores.js';
import { DEFAULT_HASH_MB, TranspositionTable } from './transposition-table.js';
import { Tree } from './tree.js';

const FIRST_ASPIRATION_DEPTH = 5;

export interface Analysis {
  /** The best line. It is empty when the game is over. */
  line: number[];
  score: Score;
  /** The last depth that was searched to its end. */
  depth: number;
  deepestPly: number;
  nodes: number;
  timeMs: number;
}

export interface AnalysisOptions {
  /** Search only these legal moves. */
  rootMoves?: readonly number[];
  /** Asked every few hundred nodes. */
  shouldStop?: () => boolean;
  onIteration?: (analysis: Analysis) => void;
}

/** Iterative deepening on the calling thread. However soon it is stopped, it has a move and a score. */
export class Searcher {
  readonly table: TranspositionTable;
  private readonly board = new Board();
  private readonly tree: Tree;

  constructor(evaluator: Evaluator, hashMb = DEFAULT_HASH_MB) {
    this.table = new TranspositionTable(hashMb);
    this.tree = new Tree(this.board, evaluator, this.table);
  }

  /** Forgets all earlier searches. */
  newGame(): void {
    this.tree.newGame();
  }

  analyse(position: Board, limit: Limit, options: AnalysisOptions = {}): Analysis {
    const { tree } = this;
    const board = this.board.copy(position);
    const budget = new Budget(limit, board.side, options.shouldStop);
    const rootMoves = options.rootMoves?.length ? options.rootMoves : listMoves(board);
    let value = rootMoves.length === 0 && board.inCheck() ? -MATE : 0;
    let depth = 0;
    tree.newSearch(rootMoves, budget);
    const analysis = (): Analysis => {
      const { deepestPly, nodes } = tree;
      return { line: tree.line(), score: toScore(value), depth, deepestPly, nodes, timeMs: budget.elapsedMs };
    };

    while (rootMoves.length > 0 && depth < budget.depth) {
      this.aspire(depth + 1, value);
      if (tree.line().length === 0) return { ...analysis(), line: [rootMoves[0]], score: toScore(tree.evaluate()) };
      // An unfinished iteration counts as far as it got: a move takes the lead only when its own search has ended.
      value = tree.lineScore;
      if (tree.stopped) break;
      depth++;
      options.onIteration?.(analysis());
      if (depth === 1) tree.nodesUntilCheck = 0;
      if (limit.mate !== undefined && value > MATE - 2 * limit.mate) break;
      const isSettled =
        rootMoves.length === 1 || (Math.abs(value) > MATE_BOUND && depth > 2 * (MATE - Math.abs(value)));
      if ((limit.clock && isSettled) || !budget.allowsIteration(tree.nodes)) break;
    }
    return analysis();
  }

  /** Searches a narrow window around the last value, and widens it until the score falls inside. */
  private aspire(depth: number, guess: number): void {
    let margin = depth < FIRST_ASPIRATION_DEPTH ? 2 * INFINITE : 20 + (Math.abs(guess) >> 4);
    let alpha = Math.max(guess - margin, -INFINITE);
    let beta = Math.min(guess + margin, INFINITE);
    for (;;) {
      const score = this.tree.search(alpha, beta, depth, 0, false);
      if (this.tree.stopped || (score > alpha && score < beta)) return;
      margin *= 2;
      if (score <= alpha) alpha = Math.max(score - margin, -INFINITE);
      else beta = Math.min(score + margin, INFINITE);
    }
  }
}
