// Tables of positions. With a header, its names say which column is which, and scores are White's. Without one, the
// values say, and the labels are the mover's, as in c-chess-cli's samples.
import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import { firstLines, readCsv, type Row } from '@ign-train/core/internal';
import { parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { causeOf, type Reader, type Reading, type View } from './format.js';
import {
  isMissing,
  isResult,
  isScore,
  labelColumns,
  mateScore,
  resultIn,
  resultReader,
  schemeOf,
  scoreReader,
  shareOf,
  valuesOf,
  type Scheme,
} from './label-columns.js';
import { SAMPLE_ROWS, holdsFen, parseInteger, parseMove, refuse } from './text.js';

/** What stands before a FEN, and after it. */
const AROUND_FEN = /([,;\t|]?) *"? *(?:\w+\/){7}\w+ +[wb](?: +[\w-]+){0,4} *"? *([,;\t|]?)(.*)/i;
const FEN_NAME = /(^|[,;\t|])[" ]*(fens?|epd|position|board)[" ]*($|[,;\t|])/i;
const MOVE = /^([a-h][1-8][a-h][1-8][nbrq]?|[NBRQK]?[a-h]?[1-8]?x?[a-h][1-8](=?[NBRQ])?|O-O(-O)?)[+#]?$/;

/** Matched against a name in lower case, without what is not a letter. */
const NAMES = {
  score:
    /^(white|stm|mover|engine|stockfish|sf|search)?(eval(uation)?s?|scores?|value|cp|centipawns?)(in)?(cp|centipawns|pawns|white|stm)?$/,
  mate: /^mate(in)?$/,
  result: /^(game|white|stm)?(results?|outcome|wdl|winner)(white|stm)?$/,
  move: /^(best|played)?(move|uci|san)(uci|san)?$|^(bm|line|pv)$/,
  ply: /^ply$/,
};
const KNOWN_OTHERS =
  /^(unnamed|index|id|game(id)?|k?nodes|(sel)?depth|(half|full)?moves?(number|clock)?|pieces|time|key|side|turn|.*elo|.*rating|)$/;

type Columns = { fen: number; names?: string[] } & { [Name in keyof typeof NAMES]?: number };

function delimiterOf(head: Buffer): string {
  const lines = firstLines(head, { keepTabs: true });
  const [, before, after] = lines.map((line) => AROUND_FEN.exec(line)).find(Boolean) ?? [];
  return after || before || ',';
}

/** A separator before the FEN, or a label right after it, tells a row from EPD. */
function isRow(line: string): boolean {
  const [, before, after, rest] = AROUND_FEN.exec(line) ?? [];
  if (rest === undefined) return false;
  const next = after ? rest.split(after, 1)[0].replaceAll('"', '').trim() : '';
  return (
    Boolean(before) || line[0] === '"' || /^\W*\d/.test(next) || isScore(next) || isResult(next) || MOVE.test(next)
  );
}

export function looksLikeCsv(head: Buffer): boolean {
  const lines = firstLines(head, { keepTabs: true });
  const first = lines.findIndex(holdsFen);
  const hasHeader = lines.slice(0, first < 0 ? 1 : first).some((line) => FEN_NAME.test(line));
  return hasHeader || shareOf(lines.slice(first), isRow) > 0.5;
}

function namedColumns(reading: Reading, header: string[], rows: string[][], fen: number): Columns {
  const names = header.map((name) => name.toLowerCase().replace(/[^a-z]/g, ''));
  const columns: Columns = { fen, names };
  for (const [role, pattern] of Object.entries(NAMES)) {
    const column = names.findIndex((name) => pattern.test(name));
    if (column >= 0) columns[role as keyof typeof NAMES] = column;
  }
  const lacksLabel = columns.score === undefined || columns.result === undefined;
  const width = Math.max(...rows.map(({ length }) => length));
  for (let column = 0; column < width; column++) {
    const name = names[column] ?? '';
    if (Object.values(columns).includes(column) || (KNOWN_OTHERS.test(name) && (name || column < fen))) continue;
    const holdsLabels = shareOf(valuesOf(rows, column), (value) => /\d/.test(value) || isResult(value)) > 0.5;
    if (holdsLabels && (lacksLabel || /eval|score|result|wdl/.test(name))) {
      const which = header[column] ? quote(header[column]) : column + 1;
      reading.findings.warn(
        `the column ${which} was not read; the labels are the first columns named score and result`,
      );
    }
  }
  return columns;
}

function unnamedColumns({ input, findings }: Reading, rows: string[][], fen: number): Columns {
  const width = Math.max(...rows.map(({ length }) => length));
  const after = Array.from({ length: width - fen - 1 }, (_, n) => width - 1 - n);
  const before = Array.from({ length: fen }, (_, n) => n);
  // A first column that rises row by row only numbers them.
  const isIndex = (column: number): boolean =>
    column === 0 && rows.every((cells, row) => row === 0 || Number(cells[0]) > Number(rows[row - 1][0]));
  const { result, numbers } = labelColumns(rows, [...after, ...before.filter((column) => !isIndex(column))]);
  if (numbers.length > 1) {
    const which = numbers.map((column) => column + 1).sort();
    const cause = `any of the columns ${which.join(', ')} could be the score; add a header that names fen, score and result`;
    throw new IgnError('BAD_RECORD', `${input.origin.path}: ${cause}`);
  }
  const move = after.findLast((column) => shareOf(valuesOf(rows, column), (value) => MOVE.test(value)) > 0.5);
  const columns = { fen, result, score: numbers[0], move };
  const holdsDigits = (column: number): boolean => shareOf(valuesOf(rows, column), (value) => /\d/.test(value)) > 0.5;
  const unread = after.findLast((column) => !Object.values(columns).includes(column) && holdsDigits(column));
  if (unread !== undefined)
    findings.warn(`the column ${unread + 1} was not read; a header can name it as score or result`);
  return columns;
}

/** In games, the mover's results alternate and White's do not. Shuffled rows show neither. */
function viewOfResults(rows: string[][], { fen, result = -1 }: Columns, scheme: Scheme): View | undefined {
  let [equal, opposite] = [0, 0];
  for (let row = 1; row < rows.length; row++) {
    const [a, b] = [rows[row - 1], rows[row]];
    if (/ b\b/.test(a[fen]) === / b\b/.test(b[fen])) continue;
    const product = (resultIn(a[result] ?? '', scheme) ?? 0) * (resultIn(b[result] ?? '', scheme) ?? 0);
    if (product > 0) equal++;
    if (product < 0) opposite++;
  }
  return equal >= 3 + 3 * opposite ? 'white' : opposite >= 3 + 3 * equal ? 'mover' : undefined;
}

/** How the results are written, and from which side the labels usually are in such a table. */
function conventionOf(reading: Reading, rows: string[][], columns: Columns): { scheme: Scheme; usual: View } {
  const { names, score, result = -1, ply } = columns;
  let scheme = schemeOf(valuesOf(rows, result));
  if (!scheme) {
    scheme = names || score === undefined || reading.asked.results === 'white' ? 'points' : 'counted';
    const meaning = scheme === 'points' ? 'a win for White' : 'a draw; --white-results makes it a win for White';
    if (!reading.asked.results) reading.findings.warn(`the only results are 0 and 1, and 1 was read as ${meaning}`);
  }
  if (names && /stm|mover/.test(names[score ?? -1] ?? '')) return { scheme, usual: 'mover' };
  if (scheme === 'points') return { scheme, usual: names || result >= 0 ? 'white' : 'mover' };
  if (!names) return { scheme, usual: 'mover' };
  const likely = scheme === 'counted' || ply !== undefined ? 'mover' : 'white';
  return { scheme, usual: viewOfResults(rows, columns, scheme) ?? likely };
}

/** `above` is what stands over the first position: a title, a header, or both. */
function rowReader(reading: Reading, above: string[][], rows: string[][]): (cells: string[]) => void {
  const fen = rows[0].findIndex(holdsFen);
  const isHeader = (cells: string[]): boolean =>
    FEN_NAME.test(cells[fen] ?? '') || (Boolean(cells[fen]) && cells.filter(Boolean).length > 1);
  const header = above.findLast((cells) => FEN_NAME.test(cells[fen] ?? '')) ?? above.slice(-1).find(isHeader);
  const columns = header ? namedColumns(reading, header, rows, fen) : unnamedColumns(reading, rows, fen);
  const { names, score = -1, mate = -1, result = -1, move = -1, ply = -1 } = columns;
  const { scheme, usual } = conventionOf(reading, rows, columns);
  const scoreView = /white/.test(names?.[score] ?? '') ? 'white' : usual;
  const readScore = scoreReader(reading, valuesOf(rows, score), scoreView, names?.[score]);
  const resultsAreWhite = scheme === 'points' && !/stm/.test(names?.[result] ?? '');
  const readResult = resultReader(reading, scheme, resultsAreWhite ? 'white' : usual);
  const lastNeeded = Math.min(
    Math.max(fen, score, result),
    Math.min(...rows.slice(0, 3).map(({ length }) => length)) - 1,
  );

  return (cells) => {
    // Files that were joined repeat their header.
    if (cells[fen] === header?.[fen]) return;
    if (cells.length <= lastNeeded) refuse(`the row has ${cells.length} of ${lastNeeded + 1} columns`);
    if (!holdsFen(cells[fen])) refuse(`the row has no FEN in column ${fen + 1}`);
    const board = parseFen(cells[fen].replace(/;$/, ''), reading.board);
    const mateIn = isMissing(cells[mate]) ? 0 : parseInteger('mate distance', cells[mate], -500, 500);
    const knowsPly = /\d +\d+;?$/.test(cells[fen]);
    reading.out.add(
      board,
      isMissing(cells[move]) ? NO_MOVE : parseMove(board, cells[move].split(' ', 1)[0]),
      mateIn ? mateScore(reading, scoreView, mateIn > 0, Math.abs(mateIn)) : readScore(cells[score]),
      readResult(cells[result]),
      isMissing(cells[ply]) ? (knowsPly ? board.ply : undefined) : parseInteger('ply', cells[ply], 0, 65535),
    );
  };
}

export const readTable: Reader = async function* (reading) {
  const { input, findings } = reading;
  const isPosition = ({ cells }: Row): boolean => cells.some(holdsFen);
  let addRow;
  for await (let rows of readCsv(input, findings, delimiterOf(await input.head()))) {
    if (!addRow && rows.some(isPosition)) {
      const above = rows.slice(0, rows.findIndex(isPosition));
      rows = rows.slice(above.length);
      const cellsOf = (some: Row[]): string[][] => some.map(({ cells }) => cells);
      addRow = rowReader(reading, cellsOf(above), cellsOf(rows.slice(0, SAMPLE_ROWS).filter(isPosition)));
    }
    for (const row of rows) {
      try {
        if (!addRow) refuse('no column holds a FEN');
        addRow(row.cells);
      } catch (error) {
        reading.bad(row, causeOf(error));
      }
    }
    yield;
  }
};
