// The rows of a table as positions. Where no convention says how the labels are meant, the first boards do.
import { IgnError } from '@ign-train/base';
import { Evidence, suggestedSides } from '@ign-train/core/internal';
import { parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { NO_SCORE } from '../data/columns.js';
import { chessWitness } from '../data/witness.js';
import { causeOf, Decoding, type Reading } from './format.js';
import { COUNTED, haveFractions, isMissing, numberIn, POINTS, resultReader, resultScaleOf } from './label-columns.js';
import { scoreReader, valuesOf, type ResultScale, type ScoreScale } from './label-columns.js';
import { mateFor, type View, type Views } from './sides.js';
import { columnsOf, plainName, refuseTable, type Columns, type Table } from './table-columns.js';
import { hasCounters, parseInteger, parseMove, refuse } from './text.js';

/** Medians of a column of fractions: up to the first they are pawns, and beyond the second centipawns. */
const SURELY_PAWNS = 4;
const PERHAPS_PAWNS = 15;

interface Dialect extends Columns, Required<Views> {
  scoreScale: ScoreScale;
  resultScale: ResultScale;
  areFractions: boolean;
}

type RowReader = (cells: string[]) => void;

function plainRows({ board, out }: Decoding, dialect: Dialect): RowReader {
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
function bestLines(reading: Reading, { fen, depth = -1, rank = -1 }: Columns, addRow: RowReader): RowReader {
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

function viewInName(name: string): View | undefined {
  return /white|winner/.test(name) ? 'white' : /stm|mover/.test(name) ? 'mover' : undefined;
}

function resultScaleIn(
  reading: Reading,
  { header, rows }: Table,
  { result, score, resultScale }: Columns,
): ResultScale {
  const scale = resultScale ?? resultScaleOf(valuesOf(rows, result));
  if (scale) return scale;
  // c-chess-cli's samples, which have no header, write a draw as 1.
  if (header || score === undefined || reading.asked.results === 'white') return POINTS;
  const columns = `score=${score + 1},result=${result! + 1}:${COUNTED}`;
  return refuseTable(reading, `the only results are 0 and 1, so 1 may be a win, as in ${POINTS}, or a draw`, columns);
}

function evidenceIn(rows: string[][], dialect: Dialect, unit = 100): Evidence {
  const trial = new Decoding();
  const addRow = plainRows(trial, dialect);
  for (const cells of rows) {
    try {
      addRow(cells);
    } catch (error) {
      causeOf(error);
    }
  }
  const evidence = new Evidence();
  const block = trial.out.take();
  evidence.add(chessWitness, block, { start: 0, end: block.rows }, unit);
  return evidence;
}

function settleFractions(reading: Reading, { rows }: Table, dialect: Dialect): void {
  const numbers = valuesOf(rows, dialect.score).map(numberIn).filter(Boolean);
  const median = numbers.map(Math.abs).sort((a, b) => a - b)[numbers.length >> 1];
  const example = `score=${dialect.score! + 1}:pawns`;
  if (
    numbers.length >= 4 &&
    numbers.every((value) => value > 0 && value <= 1) &&
    (numbers.length >= 20 || median >= 0.45)
  )
    refuseTable(reading, 'the scores all lie between 0 and 1, as chances of winning do', example);
  if (median > PERHAPS_PAWNS) return;
  dialect.scoreScale = 'pawns';
  if (reading.asked.scoreUnit !== undefined && reading.asked.scoreUnit < 10)
    throw new IgnError(
      'BAD_ARGUMENT',
      `${reading.input.origin.path}: pawns with decimals are read without --score-unit`,
    );
  reading.findings.warn('the scores have decimals, and were read as pawns');
  const showsUnit = (view: View): boolean => evidenceIn(rows, { ...dialect, scores: view }).ratio() !== undefined;
  if (median > SURELY_PAWNS && !showsUnit('white') && !showsUnit('mover'))
    refuseTable(reading, 'the scores have decimals, and could be pawns or centipawns', example);
}

function dialectOf(reading: Reading, table: Table, usual?: View): Dialect {
  const { asked } = reading;
  const { header, rows } = table;
  const columns = columnsOf(reading, table);
  const nameOf = (column = -1): string => plainName(header?.[column]);
  const resultScale =
    columns.result === undefined
      ? POINTS
      : usual
        ? (columns.resultScale ?? resultScaleOf(valuesOf(rows, columns.result)) ?? POINTS)
        : resultScaleIn(reading, table, columns);
  const isCChessCli = !header && resultScale === COUNTED;
  const isLichess = nameOf(columns.score) === 'cp' && header!.includes('knodes');
  const conventions: Views = {
    scores: usual ?? viewInName(nameOf(columns.score)) ?? (isCChessCli ? 'mover' : isLichess ? 'white' : undefined),
    results:
      usual ??
      viewInName(nameOf(columns.result)) ??
      (isCChessCli ? 'mover' : resultScale === POINTS ? 'white' : undefined),
  };
  const scores = asked.scores ?? conventions.scores;
  const results = asked.results ?? conventions.results;
  const named =
    columns.scoreScale ??
    (/cp|centi/.test(nameOf(columns.score)) ? 'cp' : /pawn/.test(nameOf(columns.score)) ? 'pawns' : undefined);
  const areFractions = haveFractions(valuesOf(rows, columns.score));
  const dialect: Dialect = {
    ...columns,
    resultScale,
    areFractions,
    scoreScale: named ?? 'cp',
    scores: scores ?? 'white',
    results: results ?? 'white',
  };
  if (areFractions && !named) settleFractions(reading, table, dialect);

  if (!scores || !results) {
    const found = suggestedSides(evidenceIn(rows, dialect, asked.scoreUnit), { scores: !scores, results: !results });
    if (!scores && found.scores === 'wrong') dialect.scores = 'mover';
    if (!results && found.results === 'wrong') dialect.results = 'mover';
  }
  reading.viewOf('scores', dialect.scores, scores ? 'convention' : 'none');
  reading.viewOf('results', dialect.results, results ? 'convention' : 'none');
  return dialect;
}

/** Adds a row, or throws. `usual` is the side that the format's labels are from, if it has one. */
export function rowReader(reading: Reading, table: Table, usual?: View): RowReader {
  const dialect = dialectOf(reading, table, usual);
  const { fen, score = -1, result = -1, move, rank, depth } = dialect;
  const lastNeeded = Math.max(
    fen,
    Math.min(Math.max(score, result), ...table.rows.slice(0, 3).map(({ length }) => length - 1)),
  );
  const addRow = plainRows(reading, dialect);
  const isSearch = score >= 0 && result < 0 && (move ?? rank ?? depth) !== undefined;
  const addWhole = isSearch ? bestLines(reading, dialect, addRow) : addRow;
  return (cells) => {
    if (cells.length <= lastNeeded) refuse(`the row has ${cells.length} of ${lastNeeded + 1} columns`);
    addWhole(cells);
  };
}
