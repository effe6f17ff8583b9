import type { Board } from '../board/board.js';
import { legalMoves, MAX_MOVES, tacticalMoves } from '../board/generate.js';
import { isLegal, isTactical, isPseudoLegal } from '../board/rules.js';
import {
  moveFrom,
  moveKind,
  movePromotion,
  moveTo,
  NO_MOVE,
  NO_PIECE,
  NORMAL,
  PROMOTION,
  QUEEN,
} from '../board/types.js';
import { EXCHANGE_VALUES, exchangeGains } from './exchange.js';
import { MAX_PLY } from './scores.js';

// Ranks, from the first tried to the last. Other quiet moves rank by their history, around 0.
const TACTICAL = 1 << 22;
const KILLER = 1 << 20;
const LOSING = -(1 << 22);

const HISTORY_LIMIT = 16384;
/** A piece (up to 13) and the square that it goes to. */
const ARRIVALS = 14 * 64;
/** Stands for the move before the root and for a null move: no piece has this number. */
const NO_ARRIVAL = NO_PIECE << 6;

/** What past cut-offs say about quiet moves. */
export class History {
  private readonly bySquares = new Int16Array(2 * 4096);
  /** By an earlier move's arrival and this one's. */
  private readonly byEarlierMove = new Int16Array(ARRIVALS * ARRIVALS);
  /** For each ply of the current line, from -2, the row of `byEarlierMove` for its move. */
  private readonly rows = new Int32Array(MAX_PLY + 2).fill(NO_ARRIVAL * ARRIVALS);

  clear(): void {
    this.bySquares.fill(0);
    this.byEarlierMove.fill(0);
  }

  /** Call before making each move of the line. */
  enter(board: Board, ply: number, move: number): void {
    this.rows[ply + 2] = (move === NO_MOVE ? NO_ARRIVAL : arrival(board, move)) * ARRIVALS;
  }

  value(board: Board, ply: number, move: number): number {
    const column = arrival(board, move);
    return (
      this.bySquares[(board.side << 12) | (move & 0xfff)] +
      this.byEarlierMove[this.rows[ply + 1] + column] +
      this.byEarlierMove[this.rows[ply] + column]
    );
  }

  reward(board: Board, ply: number, move: number, bonus: number): void {
    const column = arrival(board, move);
    nudge(this.bySquares, (board.side << 12) | (move & 0xfff), bonus);
    nudge(this.byEarlierMove, this.rows[ply + 1] + column, bonus);
    nudge(this.byEarlierMove, this.rows[ply] + column, bonus);
  }
}

const arrival = (board: Board, move: number): number => (board.squares[moveFrom(move)] << 6) | moveTo(move);

/** The nearer a value is to the limit, the less it moves towards it. */
function nudge(table: Int16Array, at: number, bonus: number): void {
  table[at] += bonus - (((table[at] * Math.abs(bonus)) / HISTORY_LIMIT) | 0);
}

/** Hands out one node's legal moves, the most promising first. Each ply has its own. */
export class MovePicker {
  /** The quiet move that last refuted a sibling of this node. */
  killer = NO_MOVE;
  /** Set to leave out the quiet moves that remain. */
  skipQuiets = false;
  private readonly moves = new Uint16Array(MAX_MOVES);
  private readonly ranks = new Int32Array(MAX_MOVES);
  private count = 0;
  private hashMove = NO_MOVE;
  private stage: 0 | 1 | 2 = 0;
  private onlyWinning = false;

  constructor(
    private readonly board: Board,
    private readonly history: History,
    private readonly ply: number,
  ) {}

  /** With `onlyWinning`, only queen promotions and captures that lose no material are handed out. */
  start(hashMove: number, inCheck: boolean, onlyWinning: boolean): void {
    const { board } = this;
    const isWanted = hashMove !== NO_MOVE && (!onlyWinning || isTactical(board, hashMove));
    this.hashMove =
      isWanted && isPseudoLegal(board, hashMove) && isLegal(board, hashMove, inCheck) ? hashMove : NO_MOVE;
    this.stage = this.hashMove === NO_MOVE ? 1 : 0;
    this.onlyWinning = onlyWinning;
    this.skipQuiets = false;
  }

  /** The next move, or NO_MOVE. The others are not generated until the hash move has been tried. */
  next(): number {
    if (this.stage === 0) {
      this.stage = 1;
      return this.hashMove;
    }
    if (this.stage === 1) this.generate();
    const { moves, ranks } = this;
    if (this.skipQuiets) this.dropQuiets();
    while (this.count > 0) {
      let best = 0;
      let rank = ranks[0];
      for (let i = 1, count = this.count; i < count; i++) {
        if (ranks[i] > rank) rank = ranks[(best = i)];
      }
      const move = moves[best];
      // Exchanges are worked out late, as most captures are never reached.
      if (rank > KILLER && !exchangeGains(this.board, move, 0)) {
        ranks[best] = rank - TACTICAL + LOSING;
        continue;
      }
      if (this.onlyWinning && rank < 0) break;
      this.remove(best);
      return move;
    }
    return NO_MOVE;
  }

  private generate(): void {
    const { board, moves, ranks, hashMove } = this;
    const end = this.onlyWinning ? tacticalMoves(board, moves) : legalMoves(board, moves);
    let count = 0;
    for (let i = 0; i < end; i++) {
      const move = moves[i];
      if (move === hashMove) continue;
      moves[count] = move;
      ranks[count++] = this.rank(move);
    }
    this.count = count;
    this.stage = 2;
  }

  private rank(move: number): number {
    const { board } = this;
    const victim = board.squares[moveTo(move)];
    if (moveKind(move) === NORMAL ? victim === NO_PIECE : !isTactical(board, move)) {
      return move === this.killer ? KILLER : this.history.value(board, this.ply, move);
    }
    const gain = 16 * EXCHANGE_VALUES[victim & 7] - (board.squares[moveFrom(move)] & 7);
    if (moveKind(move) !== PROMOTION) return TACTICAL + gain;
    return movePromotion(move) === QUEEN ? TACTICAL + gain + 16 * EXCHANGE_VALUES[QUEEN] : LOSING;
  }

  private dropQuiets(): void {
    for (let i = this.count - 1; i >= 0; i--) if (Math.abs(this.ranks[i]) <= KILLER) this.remove(i);
  }

  private remove(index: number): void {
    const last = --this.count;
    this.moves[index] = this.moves[last];
    this.ranks[index] = this.ranks[last];
  }
}
