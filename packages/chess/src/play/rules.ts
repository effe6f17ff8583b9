import type { GameResult, Position, Rules } from '@ign-train/play/internal';
import type { Board } from '../board/board.js';
import { makeFen, parseFen, START_FEN } from '../board/fen.js';
import { hasLegalMove } from '../board/generate.js';
import { isInsufficientMaterial } from '../board/rules.js';
import { NO_MOVE, WHITE } from '../board/types.js';
import { makeUciMove, parseUciMove } from '../board/uci-move.js';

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

const draw = (end: GameEnd): Outcome => ({ result: '1/2-1/2', end });

/** The end of the game by the laws of chess, with draws claimed as soon as they can be. */
export function outcomeByRule(board: Board): Outcome | undefined {
  if (!hasLegalMove(board)) {
    return board.inCheck() ? { result: board.side === WHITE ? '0-1' : '1-0', end: 'checkmate' } : draw('stalemate');
  }
  if (isInsufficientMaterial(board)) return draw('material');
  if (board.halfmove >= 100) return draw('fifty moves');
  return board.repetitions() >= 2 ? draw('repetition') : undefined;
}

class ChessPosition implements Position {
  constructor(
    private readonly board: Board,
    private readonly chess960: boolean,
  ) {}

  get side(): number {
    return this.board.side;
  }

  get ply(): number {
    return this.board.ply;
  }

  play(text: string): string | undefined {
    const move = parseUciMove(this.board, text);
    if (move === NO_MOVE) return undefined;
    this.board.make(move);
    return makeUciMove(move, this.chess960);
  }

  outcome(): Outcome | undefined {
    return outcomeByRule(this.board);
  }

  toString(): string {
    return makeFen(this.board, { shredder: this.chess960 });
  }
}

export const chessRules: Rules = {
  sides: ['white', 'black'],
  start: START_FEN,
  position: (fen, { chess960 }) => new ChessPosition(parseFen(fen), chess960),
};
