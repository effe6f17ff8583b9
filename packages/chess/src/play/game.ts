import { IgnError } from '@ign-train/base';
import type { Board } from '../board/board.js';
import { makeFen, parseFen, quote } from '../board/fen.js';
import { hasLegalMove } from '../board/generate.js';
import { isInsufficientMaterial } from '../board/rules.js';
import { NO_MOVE, WHITE } from '../board/types.js';
import { makeUciMove, parseUciMove } from '../board/uci-move.js';
import type { Player, Score, SearchLimit, SearchResult } from '../player.js';

/** A start and the moves that are played from it before the players take over. */
export interface Opening {
  fen: string;
  moves: string[];
}

/** When a game is stopped early. A count of 0 plies turns that rule off. */
export interface Adjudication {
  winScore: number;
  winPlies: number;
  drawScore: number;
  drawPlies: number;
  drawAfter: number;
  maxPlies: number;
}

export type GameResult = '1-0' | '0-1' | '1/2-1/2';

export type GameEnd =
  | 'checkmate'
  | 'stalemate'
  | 'repetition'
  | 'fifty moves'
  | 'material'
  | 'adjudicated win'
  | 'adjudicated draw'
  | 'ply limit'
  | 'claimed draw'
  | 'resignation'
  | 'time forfeit';

export interface Outcome {
  result: GameResult;
  end: GameEnd;
}

export interface Turn extends SearchResult {
  move: string;
  milliseconds: number;
}

/** A mate counts as more than any other score. */
export function centipawns({ unit, value }: Score): number {
  return unit === 'cp' ? value : value > 0 ? Infinity : -Infinity;
}

/** The move that a player chose, which must be legal. */
export function legalMove(player: Player, board: Board, text: string): number {
  const move = parseUciMove(board, text);
  if (move !== NO_MOVE) return move;
  const message = `${player.name} played the illegal move ${quote(text)} in ${makeFen(board)}`;
  throw new IgnError('ENGINE_ILLEGAL_MOVE', message, { kind: 'failure' });
}

const draw = (end: GameEnd): Outcome => ({ result: '1/2-1/2', end });
const lossOf = (side: number, end: GameEnd): Outcome => ({ result: side === WHITE ? '0-1' : '1-0', end });

/** The end of the game by the laws of chess, with draws claimed as soon as they can be. */
export function outcomeByRule(board: Board): Outcome | undefined {
  if (!hasLegalMove(board)) return board.inCheck() ? lossOf(board.side, 'checkmate') : draw('stalemate');
  if (isInsufficientMaterial(board)) return draw('material');
  if (board.halfmove >= 100) return draw('fifty moves');
  return board.repetitions() >= 2 ? draw('repetition') : undefined;
}

/** One game in progress. We are the arbiter: a player only gives moves and scores. */
export class Game {
  readonly board: Board;
  readonly turns: Turn[] = [];
  outcome?: Outcome;
  readonly #moves: string[];
  /** Plies in a row with a winning score: positive for White, negative for Black. */
  #winStreak = 0;
  #drawStreak = 0;

  constructor(
    readonly opening: Opening,
    private readonly rules: Adjudication,
    private readonly chess960: boolean,
  ) {
    this.board = parseFen(opening.fen);
    for (const move of opening.moves) this.board.make(parseUciMove(this.board, move));
    this.#moves = [...opening.moves];
    this.outcome = outcomeByRule(this.board);
  }

  /** Has `player` make the next move. It loses if that takes more than `allowedMs`. */
  async playTurn(player: Player, limit: SearchLimit, allowedMs = Infinity): Promise<void> {
    const { board } = this;
    const start = performance.now();
    const answer = await player.search({ fen: this.opening.fen, moves: this.#moves, limit });
    const milliseconds = performance.now() - start;
    if (answer.move === undefined || milliseconds > allowedMs) {
      this.outcome = milliseconds > allowedMs ? lossOf(board.side, 'time forfeit') : draw('claimed draw');
      return;
    }
    const move = legalMove(player, board, answer.move);
    const text = makeUciMove(move, this.chess960);
    this.turns.push({ ...answer, move: text, milliseconds });
    this.#moves.push(text);
    // A forced move may come without a score, and then neither lengthens nor breaks a streak.
    if (answer.score) this.#noteScore(centipawns(answer.score) * (board.side === WHITE ? 1 : -1));
    board.make(move);
    this.outcome =
      outcomeByRule(board) ?? (answer.resigns ? lossOf(board.side ^ 1, 'resignation') : this.#adjudicate());
  }

  #noteScore(forWhite: number): void {
    const { winScore, drawScore, drawAfter } = this.rules;
    const leader = Math.abs(forWhite) >= winScore ? Math.sign(forWhite) : 0;
    this.#winStreak = leader === Math.sign(this.#winStreak) ? this.#winStreak + leader : leader;
    this.#drawStreak = Math.abs(forWhite) <= drawScore && this.board.ply >= drawAfter ? this.#drawStreak + 1 : 0;
  }

  #adjudicate(): Outcome | undefined {
    const { winPlies, drawPlies, maxPlies } = this.rules;
    if (winPlies > 0 && Math.abs(this.#winStreak) >= winPlies) {
      return { result: this.#winStreak > 0 ? '1-0' : '0-1', end: 'adjudicated win' };
    }
    if (drawPlies > 0 && this.#drawStreak >= drawPlies) return draw('adjudicated draw');
    return maxPlies > 0 && this.turns.length >= maxPlies ? draw('ply limit') : undefined;
  }
}
