// What to look at before a day of training: counts, distributions and signs of trouble.
import { type Distribution, DistinctCounter, distribution, positionKeys } from '@ign-train/core/internal';
import { IN_CHECK, KNOWN_WIN, NO_PLY, NO_RESULT, NO_SCORE, TACTICAL, type ChessBlock } from './columns.js';
import { PACKED_BYTES, packedPieceCount } from './packed-board.js';
import { isPlaceholder } from './placeholders.js';
import { ScaleFit } from './scale.js';
import { doubted } from './stored-labels.js';
import { chessTable } from './table.js';

export interface ChessInspection {
  positions: number;
  /** Rows whose position came before. */
  duplicates: number;
  /** False beyond six million distinct positions, where `duplicates` is good to about 0.1% of the positions. */
  duplicatesExact: boolean;
  inCheck: number;
  tactical: number;
  withoutScore: number;
  zeroScores: number;
  /** Those of `zeroScores` that stand for a missing score, and are no labels. */
  placeholders: number;
  /** Scores of ±10000 and beyond, which `score` leaves out. */
  mates: number;
  ply: Distribution | null;
  pieces: Distribution | null;
  score: Distribution | null;
  /** For the side to move. */
  result: { win: number; draw: number; loss: number; unknown: number };
  /** The s for which sigmoid(score / s) best predicts results, in score units; null where no s does. */
  scale: number | null;
  warnings: string[];
}

class Tally {
  readonly counts = { positions: 0, inCheck: 0, tactical: 0, withoutScore: 0, mates: 0, placeholders: 0 };
  readonly plies = new Float64Array(65536);
  readonly pieces = new Float64Array(65);
  /** Losses, draws, wins and unknown results. */
  readonly results = new Float64Array(4);
  /** By score + KNOWN_WIN. */
  readonly scores = new Float64Array(2 * KNOWN_WIN);

  add(block: ChessBlock): void {
    const { rows, columns } = block;
    const { counts } = this;
    counts.positions += rows;
    for (let row = 0; row < rows; row++) {
      const flags = columns.flags[row];
      const score = columns.score[row];
      if (flags & IN_CHECK) counts.inCheck++;
      if (flags & TACTICAL) counts.tactical++;
      if (!(flags & NO_PLY)) this.plies[columns.ply[row]]++;
      this.pieces[packedPieceCount(columns.board, row * PACKED_BYTES)]++;
      this.results[flags & NO_RESULT ? 3 : columns.result[row] + 1]++;
      if (Math.abs(score) >= KNOWN_WIN) {
        if (isPlaceholder(block, row)) counts.placeholders++;
        else if (score === NO_SCORE) counts.withoutScore++;
        else counts.mates++;
        continue;
      }
      this.scores[score + KNOWN_WIN]++;
    }
  }
}

/** For rows that have passed the gate. Their unit may be known only once they have been read. */
export async function surveyChess(blocks: AsyncIterable<ChessBlock>, unit: () => number): Promise<ChessInspection> {
  const tally = new Tally();
  const distinct = new DistinctCounter();
  const fit = new ScaleFit();
  for await (const block of blocks) {
    tally.add(block);
    fit.add(block);
    distinct.add(positionKeys(block, chessTable.keyColumns));
  }

  const { positions, inCheck, tactical, withoutScore, mates, placeholders } = tally.counts;
  const [loss, draw, win, unknown] = tally.results;
  const warnings = withoutScore + placeholders === positions ? ['no position has a score'] : [];
  const pawnEdges = [-10, -5, -2, -1, -0.5, 0, 0.5, 1, 2, 5, 10].map((pawns) => Math.round(pawns * unit()));
  return {
    positions,
    duplicates: Math.max(0, positions - distinct.count),
    duplicatesExact: distinct.exact,
    inCheck,
    tactical,
    withoutScore,
    zeroScores: tally.scores[KNOWN_WIN] + placeholders,
    placeholders,
    mates,
    ply: distribution(tally.plies, 0, [10, 20, 40, 60, 80, 100, 150, 200, 300]),
    pieces: distribution(tally.pieces, 0, [5, 9, 13, 17, 21, 25, 29]),
    score: distribution(tally.scores, -KNOWN_WIN, pawnEdges),
    result: { win, draw, loss, unknown },
    scale: fit.scale(),
    warnings,
  };
}

export async function inspectChess(blocks: AsyncIterable<ChessBlock>, scoreUnit = 100): Promise<ChessInspection> {
  const doubts: string[] = [];
  const found = await surveyChess(
    doubted(blocks, scoreUnit, (doubt) => doubts.push(doubt)),
    () => scoreUnit,
  );
  return { ...found, warnings: [...doubts, ...found.warnings] };
}
