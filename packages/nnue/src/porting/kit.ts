// What an author needs to load a net into an engine, and to know that it loaded right.
import { listMoves, makeFen, parseFen, START_FEN } from '@ign-train/chess';
import { Random } from '@ign-train/core';
import { bulletSections } from '../files/bullet.js';
import { sectionBytes } from '../files/layout.js';
import { HEADER_BYTES, stockfishSections } from '../files/stockfish.js';
import type { NnueNet } from '../net.js';
import { cEvaluator } from './c-evaluator.js';

/** Random play soon has both colours, every king bucket and every number of pieces. */
function testPositions(): string[] {
  const random = new Random(0);
  const fens = [START_FEN];
  while (fens.length < 100) {
    const board = parseFen(START_FEN);
    for (
      let left = 3 * fens.length, moves = listMoves(board);
      left > 0 && moves.length;
      left--, moves = listMoves(board)
    ) {
      board.make(moves[random.below(moves.length)]);
    }
    fens.push(makeFen(board));
  }
  return fens;
}

/** Text files by name. */
export function portingKit(net: NnueNet): Record<string, string> {
  const { architecture } = net;
  const { name, features, one, width, valueScale } = architecture;
  const isBullet = architecture.activation === 'squared';
  let offset = isBullet ? 0 : HEADER_BYTES + net.text.length;
  const sections = (isBullet ? bulletSections : stockfishSections)(architecture).map((section) => {
    const at = offset;
    offset += sectionBytes(section);
    return { name: section.name, offset: at, type: section.type, count: section.count };
  });
  const tables = {
    kingBuckets: [...features.kingBuckets],
    kingMasks: [...features.kingMasks],
    planes: [...features.planes],
  };
  const layout = {
    ...{ version: 1, arch: name, byteOrder: 'little-endian', sections, width, activationCeiling: one, valueScale },
    ...{ rowsInBucket: features.blockRows, ...tables, stackOfPieceCount: [...architecture.stackOfCount] },
  };
  const lines = testPositions().map((fen) => {
    const raw = net.evaluate(fen);
    // The scale is not exact in binary, so a whole value may come out a hair short.
    return `${fen} | ${raw} | ${Math.trunc(raw * valueScale * (1 + 1e-12)) + 0}\n`;
  });
  return {
    'layout.json': `${JSON.stringify(layout, null, 1)}\n`,
    'positions.txt': `# FEN | raw | value, both for the side to move\n${lines.join('')}`,
    ...(isBullet && { 'evaluate.c': cEvaluator(architecture) }),
  };
}
