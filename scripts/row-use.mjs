// Counts how often each piece stands on each square, by the king's square, and writes the table that `similarity` weighs by.
//   node scripts/row-use.mjs DATA_SET > packages/nnue/src/similarity/row-use.ts
import { loadRow } from '../packages/chess/dist/index.js';
import { KING, NO_PIECE, pieceColour, pieceType } from '../packages/chess/dist/internal.js';
import { openDataSet } from '../packages/cli/dist/index.js';

const KINGS = { e1: 4, g1: 6, h1: 7, f2: 13, g2: 14, h2: 15 };
const counts = new Float64Array(64 * 10 * 64);
let views = 0;
for await (const block of await openDataSet(process.argv[2])) {
  for (let row = 0; row < block.rows; row++) {
    const board = loadRow(block, row);
    for (const colour of [0, 1]) {
      const mask = (56 * colour) ^ (board.king(colour) & 4 ? 0 : 7);
      const first = 10 * (board.king(colour) ^ mask);
      for (let square = 0; square < 64; square++) {
        const piece = board.squares[square];
        if (piece === NO_PIECE || pieceType(piece) === KING) continue;
        counts[64 * (first + pieceType(piece) + 5 * (pieceColour(piece) ^ colour)) + (square ^ mask)]++;
      }
      views++;
    }
  }
}
const digit = (count) => Math.max(0, Math.min(9, Math.floor(Math.log2((4096 * count) / views))));
const plane = (number) => Array.from(counts.subarray(64 * number, 64 * number + 64), digit).join('');
const blocks = Object.entries(KINGS).map(([name, king]) => {
  const lines = Array.from({ length: 10 }, (_, piece) => `    '${plane(10 * king + piece)}',\n`);
  return `  // ${name}\n  ${king}: [\n${lines.join('')}  ],\n`;
});
console.log(`// Written by scripts/row-use.mjs from the example games.

/**
 * By the commonest squares of a king on files e to h: its own pawns to queens and then the enemy's, with a digit for
 * each square. A digit d means that about 2^d of 4096 views have that row, and 0 that fewer than two do.
 */
export const ROW_USE: Readonly<Record<number, readonly string[]>> = {
${blocks.join('')}};`);
