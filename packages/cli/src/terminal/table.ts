import type { OptionsOf } from '@ign-train/base/internal';
import type { playOptions } from '../options/terminal.js';

/** A game between a person and the built-in engine, in text. */
export interface Table {
  /** The sides' names, the one that moves first at the start of a game first. */
  readonly sides: [string, string];
  /** An index into `sides`. */
  readonly toMove: number;
  /** How the game ended, once it has. */
  readonly ending: string | undefined;
  /** The board as `side` sees it. */
  draw(side: number): string;
  legalMoves(): string[];
  /** Gives the move's usual name, or nothing if it is not legal. */
  play(move: string): string | undefined;
  undo(): void;
  /** The engine's move, not yet played, and what it thinks of its position. */
  think(): Promise<{ move: string; score: string }>;
  close(): Promise<void>;
}

export type TableOptions = OptionsOf<typeof playOptions>;

/** `rows` run from the top. Each has its label and its eight squares. */
export function drawGrid(rows: [label: number, squares: string[]][], files: string[]): string {
  const rule = `  +${'-'.repeat(17)}+`;
  const lines = rows.map(([label, squares]) => `${label} | ${squares.join(' ')} |`);
  return [rule, ...lines, rule, `    ${files.join(' ')}`].join('\n');
}
