import {
  type Distribution,
  type GameTable,
  DistinctCounter,
  distribution,
  positionKeys,
} from '@ign-train/core/internal';
import { PLIES } from '../evaluation/patterns.js';
import { squareName } from '../board/board.js';
import { reversiCodec } from './codec.js';
import { boardAt, type reversiColumns, type ReversiBlock } from './layout.js';

/** Reversi positions in SQL. */
export const reversiTable: GameTable<typeof reversiColumns> = {
  columns: {
    ply: { type: 'INTEGER', value: ({ columns }, row) => columns.ply[row] },
    empties: { type: 'INTEGER', value: ({ columns }, row) => 60 - columns.ply[row] },
    obf: { type: 'VARCHAR', value: (block, row) => boardAt(block, row).toString() },
    side: { type: 'VARCHAR', value: ({ columns }, row) => 'XO'[columns.side[row]] },
    move: { type: 'VARCHAR', value: ({ columns: { move } }, row) => (move[row] < 0 ? null : squareName(move[row])) },
    score: { type: 'DOUBLE', value: ({ columns }, row) => columns.score[row] },
    exact: { type: 'BOOLEAN', value: ({ columns }, row) => columns.exact[row] === 1 },
    result: { type: 'INTEGER', value: ({ columns }, row) => columns.result[row] },
  },
  codec: reversiCodec,
  // The board is seen from the side to move, and no evaluation tells Black from White.
  keyColumns: ['board'],
};

export interface ReversiInspection {
  positions: number;
  /** Positions that came before, not counting mirror images. An estimate unless `duplicatesExact`. */
  duplicates: number;
  duplicatesExact: boolean;
  /** Positions whose score is their value with perfect play. */
  exactScores: number;
  ply: Distribution | null;
  score: Distribution | null;
  result: Distribution | null;
}

export async function inspectReversi(blocks: AsyncIterable<ReversiBlock>): Promise<ReversiInspection> {
  const [plies, scores, results] = [PLIES, 129, 129].map((length) => new Float64Array(length));
  const distinct = new DistinctCounter();
  let positions = 0;
  let exactScores = 0;
  for await (const block of blocks) {
    const { ply, score, result, exact } = block.columns;
    positions += block.rows;
    distinct.add(positionKeys(block, reversiTable.keyColumns));
    for (let row = 0; row < block.rows; row++) {
      plies[ply[row]]++;
      scores[64 + Math.round(score[row])]++;
      results[64 + result[row]]++;
      exactScores += exact[row];
    }
  }
  const discEdges = [-32, -16, -8, 0, 1, 9, 17, 33];
  return {
    positions,
    duplicates: Math.max(0, positions - distinct.count),
    duplicatesExact: distinct.exact,
    exactScores,
    ply: distribution(plies, 0, [10, 20, 30, 40, 50]),
    score: distribution(scores, -64, discEdges),
    result: distribution(results, -64, discEdges),
  };
}
