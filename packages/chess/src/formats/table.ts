// How a table's labels are meant. Where no convention says, the first boards do.
import { IgnError } from '@ign-train/base';
import { Evidence, suggestedSides } from '@ign-train/core/internal';
import { chessWitness } from '../data/witness.js';
import { causeOf, Decoding, type Reading } from './format.js';
import { COUNTED, haveFractions, numberIn, POINTS, resultScaleOf, valuesOf } from './label-columns.js';
import type { ResultScale, ScoreScale } from './label-columns.js';
import type { View, Views } from './sides.js';
import { columnsOf, plainName, refuseTable, type Columns, type Table } from './table-columns.js';
import { bestLines, plainRows, type Dialect, type RowReader } from './table-rows.js';
import { refuse } from './text.js';

/** Medians of a column of fractions: up to the first they are pawns, and beyond the second centipawns. */
const SURELY_PAWNS = 4;
const PERHAPS_PAWNS = 15;

function viewInName(name: string): View | undefined {
  return /white|winner/.test(name) ? 'white' : /stm|mover/.test(name) ? 'mover' : undefined;
}

function scaleInName(name: string): ScoreScale | undefined {
  return /cp|centi/.test(name) ? 'cp' : /pawn/.test(name) ? 'pawns' : undefined;
}

/** c-chess-cli's samples, which have no header, write a draw as 1. */
function resultScaleIn(reading: Reading, { header, rows }: Table, found: Columns, usual?: View): ResultScale {
  const { result, score, resultScale } = found;
  const scale = resultScale ?? resultScaleOf(valuesOf(rows, result));
  if (scale) return scale;
  if (header || usual || score === undefined || reading.asked.results === 'white') return POINTS;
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
  if (numbers.length >= 20 && numbers.every((value) => value > 0 && value <= 1))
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
  const resultScale = resultScaleIn(reading, table, columns, usual);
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
  const named = columns.scoreScale ?? scaleInName(nameOf(columns.score));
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
