// PUCT tree search: each simulation walks down to a new position, asks the net about it, and carries the value back up.
import {
  hasLegalMove,
  isInsufficientMaterial,
  legalMoves,
  MAX_MOVES,
  NO_MOVE,
  type Board,
} from '@ign-train/chess/portable';
import { priorsOf } from '../encoding.js';
import type { Predictor } from '../net/network.js';
import { Node } from './node.js';

/** A move that has not been tried counts as this much worse than its position. */
const UNTRIED_PENALTY = 0.15;
/** A simulation that waits for the net counts as this much worse too, which sends the next one elsewhere. */
const PENDING_PENALTY = 0.3;

const legal = new Uint16Array(MAX_MOVES);

function mates(board: Board, move: number): boolean {
  board.make(move);
  const isMate = board.inCheck() && !hasLegalMove(board);
  board.unmake();
  return isMate;
}

export class Tree {
  root = new Node(NO_MOVE, 1);
  /** Whether the net has given chances of a draw. */
  knowsDraws = false;

  constructor(
    /** The root's position, with the moves that led to it. */
    readonly board: Board,
    private readonly net: Predictor,
    private readonly exploration: number,
    /** The only moves to try at the root. */
    private readonly rootMoves?: readonly number[],
  ) {}

  /** Several may be under way at once. Gives false if it met one of those, and so found nothing new. */
  async simulate(): Promise<boolean> {
    const { board } = this;
    const path = [this.root];
    let leaf = this.root;
    while (leaf.children && (!leaf.isProven || leaf === this.root)) {
      const child = this.select(leaf);
      if (!child) break;
      board.make(child.move);
      path.push((leaf = child));
    }
    const isTaken = leaf.pending > 0 && !leaf.children;
    const moves = isTaken || leaf.isProven || leaf.isDraw ? undefined : this.movesOrEnd(leaf);
    const prediction = moves && this.net.predict(board);
    const { side } = board;
    // The net does not see the fifty-move count, and would otherwise shuffle a won game away.
    const urgency = 1 - board.halfmove / 200;
    for (let ply = 1; ply < path.length; ply++) board.unmake();
    if (isTaken) return false;

    let value = leaf.value;
    let draw = Number(leaf.isDraw);
    if (moves) {
      for (const node of path) node.pending++;
      const { policy, value: forMover, wdl } = await prediction!;
      for (const node of path) node.pending--;
      const priors = priorsOf(policy, moves, side);
      leaf.children = moves.map((move, i) => new Node(move, priors[i] || 0));
      value = -forMover * urgency;
      if (wdl) draw = 1 - (1 - wdl[1]) * urgency;
      this.knowsDraws = wdl !== undefined;
    }
    for (let ply = path.length - 1; ply >= 0; ply--, value = -value) {
      path[ply].visits++;
      path[ply].total += value;
      path[ply].draws += draw;
      if (path[ply + 1]?.isProven) path[ply].prove();
    }
    return true;
  }

  /** The child with the best sum of its value and a bonus for being likely and little tried. */
  private select(node: Node): Node | undefined {
    const untried = -node.value - (node === this.root ? 0 : UNTRIED_PENALTY);
    const bonus = this.exploration * Math.sqrt(node.visits + node.pending);
    let best: Node | undefined;
    let bestScore = -Infinity;
    for (const child of node.children!) {
      if (child.isProven) continue;
      const { visits, pending } = child;
      const mean = visits > 0 ? child.total / visits : untried;
      const score = mean + (bonus * child.prior - PENDING_PENALTY * pending) / (1 + visits + pending);
      if (score > bestScore) [best, bestScore] = [child, score];
    }
    return best;
  }

  /** The legal moves on the board. Where the rules or a mate in one decide the position, marks `leaf` instead. */
  private movesOrEnd(leaf: Node): number[] | undefined {
    const { board, rootMoves } = this;
    const isRoot = leaf === this.root;
    const moves: number[] = [];
    if (isRoot && rootMoves) moves.push(...rootMoves);
    else for (let i = 0, count = legalMoves(board, legal); i < count; i++) moves.push(legal[i]);
    if (moves.length === 0 && board.inCheck()) {
      leaf.mateIn = 0;
      return undefined;
    }
    // A position that comes twice can be made to come a third time.
    const isDrawn = !isRoot && (board.halfmove >= 100 || board.repetitions() > 0 || isInsufficientMaterial(board));
    leaf.isDraw = moves.length === 0 || isDrawn;
    if (leaf.isDraw) return undefined;
    const mate = moves.find((move) => mates(board, move));
    if (mate === undefined) return moves;
    leaf.children = [Object.assign(new Node(mate, 1), { mateIn: 0 })];
    leaf.prove();
    return undefined;
  }
}
