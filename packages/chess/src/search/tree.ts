// Principal variation search with quiescence. The margins are in centipawns.
import type { Board } from '../board/board.js';
import { MAX_MOVES, hasLegalMove } from '../board/generate.js';
import { isInsufficientMaterial, isTactical } from '../board/rules.js';
import { ANY, KING, NO_MOVE, NORMAL, PAWN, moveKind, moveTo } from '../board/types.js';
import { bareKingValue } from './evaluation/bare-king.js';
import type { Evaluator } from './evaluation/evaluator.js';
import type { Budget } from './budget.js';
import { EXCHANGE_VALUES, exchangeGains } from './exchange.js';
import { History, MovePicker } from './move-order.js';
import { INFINITE, MATE, MATE_BOUND, MAX_EVALUATION, MAX_PLY } from './scores.js';
import { EXACT, LOWER_BOUND, UPPER_BOUND, type TranspositionTable } from './transposition-table.js';

/** Sixteen times the binary logarithm, in straight lines between powers of two: Math.log may differ between machines. */
const log2x16 = (n: number): number => 16 * (30 - Math.clz32(n)) + ((16 * n) >> (31 - Math.clz32(n)));

/** Plies taken off a late quiet move, at `64 * depth + moves tried`. */
const REDUCTIONS = Uint8Array.from({ length: 64 * 64 }, (_, at) =>
  Math.floor(0.8 + (log2x16(at >> 6 || 1) * log2x16(at & 63 || 1)) / 1150),
);

function hasPieces({ lo, hi, side }: Board): boolean {
  const us = side << 3;
  return ((lo[us | ANY] ^ lo[us | PAWN] ^ lo[us | KING]) | (hi[us | ANY] ^ hi[us | PAWN] ^ hi[us | KING])) !== 0;
}

/** Searches to one depth within one window. `Searcher` decides which. */
export class Tree {
  nodes = 0;
  deepestPly = 0;
  /** Once set, scores mean nothing and every call returns at once. */
  stopped = false;
  /** The score of `line()`. */
  lineScore = 0;
  /** Nodes to make before the budget is next asked. */
  nodesUntilCheck = 0;
  private budget!: Budget;
  private rootMoves: readonly number[] = [];
  private readonly history = new History();
  private readonly pickers: MovePicker[];
  private readonly evaluations = new Int32Array(MAX_PLY + 1);
  /** The quiet moves that each ply has searched. */
  private readonly quiets = new Uint16Array(MAX_PLY * MAX_MOVES);
  /** The best line from each ply, ended by NO_MOVE, at `MAX_PLY * ply`. */
  private readonly lines = new Uint16Array((MAX_PLY + 1) * MAX_PLY);

  constructor(
    private readonly board: Board,
    private readonly evaluator: Evaluator,
    private readonly table: TranspositionTable,
  ) {
    this.pickers = Array.from({ length: MAX_PLY + 1 }, (_, ply) => new MovePicker(board, this.history, ply));
  }

  newGame(): void {
    this.table.clear();
    this.history.clear();
    // Check evasions in the quiescence search read killers at plies that no search of this game has cleared.
    for (const picker of this.pickers) picker.killer = NO_MOVE;
  }

  newSearch(rootMoves: readonly number[], budget: Budget): void {
    this.table.newSearch();
    this.rootMoves = rootMoves;
    this.nodes = this.deepestPly = 0;
    this.nodesUntilCheck = budget.graceNodes;
    this.stopped = false;
    this.budget = budget;
    this.lines[0] = this.pickers[0].killer = NO_MOVE;
  }

  /** The line of the last root move that raised alpha. */
  line(): number[] {
    return Array.from(this.lines.subarray(0, this.lines.indexOf(NO_MOVE)));
  }

  /** `mayPass` allows a null move. */
  search(alpha: number, beta: number, depth: number, ply: number, mayPass: boolean): number {
    const { board, table, evaluations } = this;
    const inCheck = board.inCheck();
    if (inCheck && ply > 0) depth = Math.max(depth + 1, 1);
    if (depth <= 0) return this.quiesce(alpha, beta, ply, false);
    const isPv = beta - alpha > 1;
    if (ply > 0) {
      if (this.endsHere(ply, inCheck)) return 0;
      alpha = Math.max(alpha, ply - MATE);
      beta = Math.min(beta, MATE - ply - 1);
      if (alpha >= beta) return alpha;
    }

    const entry = table.find(board);
    if (entry >= 0 && !isPv && table.depth(entry) >= depth && board.halfmove < 90) {
      if (table.settles(entry, ply, alpha, beta)) return table.score(entry, ply);
    }
    const hashMove = ply === 0 && this.lines[0] !== NO_MOVE ? this.lines[0] : entry < 0 ? NO_MOVE : table.move(entry);
    const evaluation = inCheck ? -INFINITE : entry < 0 ? this.evaluate() : table.evaluation(entry);
    evaluations[ply] = evaluation;
    const improving = ply >= 2 && evaluation > evaluations[ply - 2];
    this.pickers[ply + 1].killer = NO_MOVE;

    if (!isPv && !inCheck && Math.abs(beta) < MATE_BOUND) {
      const isKnown = entry >= 0 && table.settles(entry, ply, evaluation - 1, evaluation);
      const estimate = isKnown && Math.abs(table.score(entry, ply)) < MATE_BOUND ? table.score(entry, ply) : evaluation;
      // Reverse futility: so far ahead that a shallow search is unlikely to change it.
      if (depth <= 7 && estimate - 80 * depth + (improving ? 50 : 0) >= beta) return (estimate + beta) >> 1;
      // Null move: ahead even after passing. Without pieces, zugzwang makes that unsound.
      if (mayPass && depth >= 3 && estimate >= beta && hasPieces(board)) {
        const reduction = 3 + ((depth / 3) | 0) + Math.min((estimate - beta) >> 8, 2);
        this.make(NO_MOVE, ply);
        const score = 0 - this.search(0 - beta, 1 - beta, depth - reduction, ply + 1, false);
        board.unmake();
        if (this.stopped) return 0;
        if (score >= beta) return score > MATE_BOUND ? beta : score;
      }
    }
    // Without a hash move the order is poor, so a shallower search finds one first.
    if (hashMove === NO_MOVE && depth >= 4) depth--;

    const picker = this.pickers[ply];
    picker.start(hashMove, inCheck, false);
    let best = -INFINITE;
    let bestMove = NO_MOVE;
    let tried = 0;
    let quietCount = 0;
    for (let move = picker.next(); move !== NO_MOVE; move = picker.next()) {
      if (ply === 0 && !this.rootMoves.includes(move)) continue;
      const isQuiet = !isTactical(board, move);
      tried++;
      if (ply > 0 && best > -MATE_BOUND && depth <= 8) {
        const isLate = !isPv && quietCount >= 2 + ((depth * depth + 1) >> (improving ? 0 : 1));
        if (isQuiet && !inCheck && (isLate || evaluation + 90 + 90 * depth <= alpha)) {
          picker.skipQuiets = true;
          continue;
        }
        if (!exchangeGains(board, move, isQuiet ? -50 * depth : -90 * depth)) continue;
      }

      let reduction = 0;
      if (isQuiet && depth >= 3 && tried > (isPv ? 3 : 1)) {
        reduction = REDUCTIONS[(Math.min(depth, 63) << 6) | Math.min(tried, 63)];
        reduction += (improving ? 0 : 1) - (isPv ? 1 : 0) - (move === picker.killer ? 1 : 0);
        reduction = Math.max(0, Math.min(reduction - ((this.history.value(board, ply, move) / 8192) | 0), depth - 2));
      }
      this.make(move, ply);
      let score = INFINITE;
      if (reduction > 0) score = 0 - this.search(-1 - alpha, 0 - alpha, depth - 1 - reduction, ply + 1, true);
      if (score > alpha && (tried > 1 || !isPv))
        score = 0 - this.search(-1 - alpha, 0 - alpha, depth - 1, ply + 1, true);
      if (score > alpha && isPv) score = 0 - this.search(0 - beta, 0 - alpha, depth - 1, ply + 1, true);
      board.unmake();
      if (this.stopped) return 0;

      best = Math.max(best, score);
      if (score > alpha) {
        alpha = score;
        bestMove = move;
        if (isPv) this.extendLine(ply, move, score);
        if (score >= beta) {
          if (isQuiet) this.learnFromCutoff(ply, depth, move, quietCount);
          break;
        }
      }
      if (isQuiet) this.quiets[ply * MAX_MOVES + quietCount++] = move;
    }
    if (tried === 0) return inCheck ? ply - MATE : 0;
    const bound = best >= beta ? LOWER_BOUND : bestMove === NO_MOVE ? UPPER_BOUND : EXACT;
    table.store(board, ply, depth, bound, best, bestMove, evaluation);
    return best;
  }

  private quiesce(alpha: number, beta: number, ply: number, inCheck: boolean): number {
    const { board, table } = this;
    if (this.endsHere(ply, inCheck)) return 0;
    const entry = table.find(board);
    if (entry >= 0 && beta - alpha === 1 && table.settles(entry, ply, alpha, beta)) return table.score(entry, ply);
    const evaluation = inCheck ? -INFINITE : entry < 0 ? this.evaluate() : table.evaluation(entry);
    if (evaluation >= beta) return evaluation;
    alpha = Math.max(alpha, evaluation);

    const picker = this.pickers[ply];
    picker.start(entry < 0 ? NO_MOVE : table.move(entry), inCheck, !inCheck);
    let best = inCheck ? ply - MATE : evaluation;
    let bestMove = NO_MOVE;
    for (let move = picker.next(); move !== NO_MOVE; move = picker.next()) {
      const hope = evaluation + EXCHANGE_VALUES[board.squares[moveTo(move)] & 7] + 200;
      if (!inCheck && hope <= alpha && moveKind(move) === NORMAL) {
        best = Math.max(best, hope);
        continue;
      }
      this.make(move, ply);
      const score = 0 - this.quiesce(0 - beta, 0 - alpha, ply + 1, board.inCheck());
      board.unmake();
      if (this.stopped) return 0;
      best = Math.max(best, score);
      if (score > alpha) {
        alpha = score;
        bestMove = move;
        if (score >= beta) break;
      }
      // One way out of check is enough to show that it is not mate.
      if (inCheck && best > -MATE_BOUND) picker.skipQuiets = true;
    }
    table.store(board, ply, 0, best >= beta ? LOWER_BOUND : UPPER_BOUND, best, bestMove, evaluation);
    return best;
  }

  private make(move: number, ply: number): void {
    this.history.enter(this.board, ply, move);
    this.board.make(move);
    this.nodes++;
    if (--this.nodesUntilCheck <= 0) {
      this.stopped ||= this.budget.isSpent(this.nodes);
      this.nodesUntilCheck = this.budget.nodesUntilCheck(this.nodes);
    }
  }

  /** Opens a node below the root, and tells whether it is a draw or may not be searched. */
  private endsHere(ply: number, inCheck: boolean): boolean {
    const { board } = this;
    this.lines[ply * MAX_PLY] = NO_MOVE;
    if (ply > this.deepestPly) this.deepestPly = ply;
    if (this.stopped || ply >= MAX_PLY - 1) return true;
    if (board.halfmove >= 100) return !inCheck || hasLegalMove(board);
    return (board.halfmove >= 4 && board.repetitions() > 0) || isInsufficientMaterial(board);
  }

  /** The static evaluation of the board. */
  evaluate(): number {
    const value = bareKingValue(this.board) || this.evaluator.evaluate(this.board);
    return Math.max(-MAX_EVALUATION, Math.min(value, MAX_EVALUATION));
  }

  private extendLine(ply: number, move: number, score: number): void {
    const { lines } = this;
    let at = ply * MAX_PLY;
    lines[at] = move;
    do lines[at + 1] = lines[at + MAX_PLY];
    while (lines[++at] !== NO_MOVE);
    if (ply === 0) this.lineScore = score;
  }

  private learnFromCutoff(ply: number, depth: number, move: number, quietCount: number): void {
    const { board, history, quiets } = this;
    const bonus = Math.min(250 * depth - 150, 2000);
    this.pickers[ply].killer = move;
    history.reward(board, ply, move, bonus);
    for (let i = 0; i < quietCount; i++) history.reward(board, ply, quiets[ply * MAX_MOVES + i], -bonus);
  }
}
