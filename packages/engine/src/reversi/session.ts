import { Board, type Searcher } from '@ign-train/reversi';
import { type Choice, BLACK, usualSolve } from '@ign-train/reversi/internal';

export interface EngineLimit {
  depth?: number;
  /** Milliseconds. */
  moveTime?: number;
  solve?: number;
}

/** The game that the built-in engine holds for another program. */
export class Session {
  /** The start, and the position after each move or pass. */
  boards = [Board.start];

  constructor(
    private readonly searcher: Searcher,
    /** From the command line. */
    readonly limit: EngineLimit,
  ) {}

  get board(): Board {
    return this.boards.at(-1)!;
  }

  get lead(): number {
    return this.board.finalScore(BLACK);
  }

  /** The board with `side` to move, after a pass that the other program left out. Undefined if it is not its turn. */
  turnOf(side: number): Board | undefined {
    const { board } = this;
    return board.side === side ? board : board.canMove() ? undefined : board.pass();
  }

  /** Without a square it passes. Gives false if that is not legal. */
  play(square: number | undefined, board = this.board): boolean {
    const next = square === undefined ? !board.canMove() && board.pass() : board.play(square);
    if (next) this.boards.push(next);
    return !!next;
  }

  think(board: Board, { depth, moveTime, solve = usualSolve(depth) }: EngineLimit): Choice & { depth: number } {
    return { ...this.searcher.search(board, { depth, moveTime, solve }), depth: this.searcher.depthReached };
  }
}
