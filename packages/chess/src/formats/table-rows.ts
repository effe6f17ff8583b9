// The rows of a table as positions, once it is known how the table is written.
import { parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { NO_SCORE } from '../data/columns.js';
import type { Decoding, Reading } from './format.js';
import { isMissing, numberIn, resultReader, scoreReader, type ResultScale, type ScoreScale } from './label-columns.js';
import { mateFor, type Views } from './sides.js';
import type { Columns } from './table-columns.js';
import { hasCounters, parseInteger, parseMove, refuse } from './text.js';

export interface Dialect extends Columns, Required<Views> {
  scoreScale: ScoreScale;
  resultScale: ResultScale;
  areFractions: boolean;
}

export type RowReader = (cells: string[]) => void;

export function plainRows({ board, out }: Decoding, dialect: Dialect): RowReader {
  const { fen, score, mate, kind, result, move, ply, scores } = dialect;
  const readScore = scoreReader(dialect.scoreScale, dialect.areFractions, scores);
  const readResult = resultReader(dialect.resultScale, dialect.results);
  const cellAt = (cells: string[], column?: number): string => (column === undefined ? '' : (cells[column] ?? ''));

  function scoreIn(cells: string[]): number {
    const isMate = /^mate$/i.test(cellAt(cells, kind));
    const distance = cellAt(cells, isMate ? (mate ?? score) : mate);
    const moves = isMissing(distance) ? 0 : parseInteger('mate distance', distance, -500, 500);
    if (isMate && moves === 0) return NO_SCORE;
    if (moves === 0) return readScore(board.side, cellAt(cells, score));
    const beside = Math.abs(numberIn(cellAt(cells, score)));
    if (!isMate && dialect.scoreScale === 'cp' && beside > 0 && beside < 100)
      refuse('the row has both a mate and a small score; --columns says which is read');
    return mateFor(board.side, moves > 0, Math.abs(moves), scores);
  }

  return (cells) => {
    const text = cells[fen].endsWith(';') ? cells[fen].slice(0, -1) : cells[fen];
    parseFen(text, board);
    const played = cellAt(cells, move);
    const givenPly = cellAt(cells, ply);
    out.add(
      board,
      isMissing(played) ? NO_MOVE : parseMove(board, played.split(' ', 1)[0]),
      kind === undefined && mate === undefined ? readScore(board.side, cellAt(cells, score)) : scoreIn(cells),
      readResult(board.side, cellAt(cells, result)),
      isMissing(givenPly) ? (hasCounters(text) ? board.ply : undefined) : parseInteger('ply', givenPly, 0, 65535),
    );
  };
}

/** A search for several lines gives a position several rows. Its label is the best line of the deepest search. */
export function bestLines(reading: Reading, { fen, depth = -1, rank = -1 }: Columns, addRow: RowReader): RowReader {
  const { out } = reading;
  const scoreAt = (row: number): number =>
    out.room.columns.score[row] === NO_SCORE ? -Infinity : out.room.columns.score[row];
  let kept: string[] = [];
  return (cells) => {
    const isRival = out.rows > 0 && cells[fen] === kept[fen];
    if (isRival || Number(cells[rank]) > 1) reading.findings.tally("left out {row} beside a search's best line");
    if (Number(cells[rank]) > 1) return;
    addRow(cells);
    if (isRival) {
      const isBetter =
        (Number(cells[depth]) - Number(kept[depth]) || scoreAt(out.rows - 1) - scoreAt(out.rows - 2)) > 0;
      out.rows -= isBetter ? 2 : 1;
      if (!isBetter) return;
      addRow(cells);
    }
    kept = cells;
  };
}
