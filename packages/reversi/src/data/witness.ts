// What a Reversi position says about its labels: its exact value where that is quickly found, and else its corners.
import type { Witness } from '@ign-train/core/internal';
import type { Board } from '../board/board.js';
import { exactScore } from '../search/solver.js';
import type { GameRecord } from './games.js';
import { boardAt, type ReversiBlock } from './layout.js';

/** What weighs about as much as a pawn does in chess. */
const DISCS = 4;
const CORNER_DISCS = 6;
const CORNERS = [0, 7, 56, 63];
const QUICK_EMPTIES = 12;
const MAX_SOLVED = 64;

/** It remembers the positions that it has solved, and solves only so many. */
export class ReversiWitness implements Witness<ReversiBlock> {
  readonly firstPlayer = 'Black';
  private readonly solved = new Map<string, number>();

  score({ columns }: ReversiBlock, row: number): number {
    return columns.score[row] / DISCS;
  }

  /** A lone position's result is its score again, and a game's follows from the board. */
  result(): number {
    return 0;
  }

  lead(block: ReversiBlock, row: number): number {
    const board = boardAt(block, row);
    const owners = (digit: number): number => CORNERS.filter((corner) => board.digit(corner) === digit).length;
    return (this.valueOf(board) ?? CORNER_DISCS * (owners(0) - owners(1))) / DISCS;
  }

  showsUnit(block: ReversiBlock, row: number): 'well' | undefined {
    return this.valueOf(boardAt(block, row)) === undefined ? undefined : 'well';
  }

  follows(block: ReversiBlock, row: number): boolean {
    const before = boardAt(block, row - 1);
    const after = boardAt(block, row);
    // The mover lost no disc, and the other side gained none.
    const lost = (before.moverLow & ~after.otherLow) | (before.moverHigh & ~after.otherHigh);
    const gained = (after.moverLow & ~before.otherLow) | (after.moverHigh & ~before.otherHigh);
    return after.ply === before.ply + 1 && lost === 0 && gained === 0;
  }

  /** Whether a label that is said to be exact cannot be. Those are even, and they are the solver's. */
  refutes({ start, label }: GameRecord): boolean {
    return label?.exact === true && (label.score % 2 !== 0 || (this.valueOf(start) ?? label.score) !== label.score);
  }

  private valueOf(board: Board): number | undefined {
    if (board.empties > QUICK_EMPTIES) return undefined;
    const key = String(board);
    if (!this.solved.has(key) && this.solved.size < MAX_SOLVED) this.solved.set(key, exactScore(board));
    return this.solved.get(key);
  }
}
