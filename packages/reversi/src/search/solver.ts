// The search as Node runs it: on the native tree, where the addon has loaded.
import { createReversiTree, FM_MAX_PATTERNS, type PatternTables } from '@ign-train/kernels/internal';
import type { Board } from '../board/board.js';
import { firstCodes } from '../evaluation/evaluators.js';
import type { PatternNet } from '../evaluation/pattern-net.js';
import { PATTERNS, patterns, slotTable } from '../evaluation/patterns.js';
import { inPieces } from './pieces.js';
import { Searcher, type Choice } from './searcher.js';
import type { Tree } from './tree.js';

function tablesOf({ weights, latents, width, architecture }: PatternNet): PatternTables {
  const worths = new Int32Array(64 * FM_MAX_PATTERNS);
  patterns.forEach(({ squares }, pattern) =>
    squares.toReversed().forEach((square, digit) => (worths[square * FM_MAX_PATTERNS + pattern] = 3 ** digit)),
  );
  const firstRows = new Int32Array(PATTERNS).fill(-1);
  for (const { number, firstRow } of architecture.patterns) firstRows[number] = firstRow;
  return { worths, firstCodes, slots: slotTable(), weights, width, firstRows, latents };
}

function nativeTree(net?: PatternNet): Tree | undefined {
  const kernel = createReversiTree(net && tablesOf(net));
  if (!kernel) return undefined;
  return inPieces({
    value: (board, depth, alpha, beta, ms) =>
      kernel.value(board.moverLow, board.moverHigh, board.otherLow, board.otherHigh, depth, alpha, beta, ms),
    bound: (board, alpha) => kernel.bound(board.moverLow, board.moverHigh, board.otherLow, board.otherHigh, alpha),
  });
}

export class NativeSearcher extends Searcher {
  constructor(net?: PatternNet) {
    super(net, nativeTree(net));
  }
}

let solver: Searcher | undefined;

/** The final disc difference for the side to move, with perfect play. A good `guess` only saves time. */
export const exactScore = (board: Board, guess?: number): number =>
  (solver ??= new NativeSearcher()).exactScore(board, guess);

/** The exact score and a move that reaches it. */
export const solve = (board: Board, guess?: number): Choice => (solver ??= new NativeSearcher()).solve(board, guess);
