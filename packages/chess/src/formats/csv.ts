// Tables with a separator between their columns.
import { firstLines, lastRow, readRows, type Row } from '@ign-train/core/internal';
import { causeOf, type Reading, type TextFormat } from './format.js';
import { isResult, isScore, shareOf } from './label-columns.js';
import { MOVE } from './table-columns.js';
import { rowReader } from './table.js';
import { holdsFen, lastPosition, refuse, SAMPLE_ROWS } from './text.js';

/** What stands before a FEN, and after it. */
const AROUND_FEN =
  /([,;\t|]?) {0,40}(?:" {0,40})?(?:\w{1,8}\/){7}\w+ +[wb](?: +[KQA-H-]{1,4}(?: +(?:-|[a-h]\d)(?: +\d+){0,2})?)? *(?:" *)?([,;\t|]?)(.*)/i;
const FEN_NAME = /(^|[,;\t|])[" ]{0,40}(fens?|epd|position|board)[" ]*($|[,;\t|])/i;

function delimiterOf(start: string): string {
  const lines = firstLines(Buffer.from(start.slice(0, 1 << 16)), { keepTabs: true });
  const [, before, after] = AROUND_FEN.exec(lines.find((line) => AROUND_FEN.test(line)) ?? '') ?? [];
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

const isPosition = ({ cells }: Row): boolean => cells.some(holdsFen);

/** `above` is what stands over the first position: a title, a header, or both. */
function tableReader(reading: Reading, above: string[][], rows: string[][]): (cells: string[]) => void {
  if (rows.length === 0) return () => refuse('no column holds a FEN');
  const fen = rows[0].findIndex(holdsFen);
  const isHeader = (cells: string[]): boolean => Boolean(cells[fen]) && cells.filter(Boolean).length > 1;
  const header = above.findLast((cells) => FEN_NAME.test(cells[fen] ?? '')) ?? above.slice(-1).find(isHeader);
  const addRow = rowReader(reading, { header, rows, fen });
  return (cells) => {
    // Files that were joined repeat their header, and may have other columns under the next.
    if (!header || cells[fen] !== header[fen]) addRow(cells);
    else if (cells.join() !== header.join()) refuse('this header differs from the first');
  };
}

export const csv: TextFormat = {
  lastRecord: (text, first) => lastRow(text.slice(0, lastPosition(text, first)), first),

  parser(reading, start) {
    const delimiter = delimiterOf(start.raw);
    const firstRows: Row[] = [];
    // Copies: if the rows themselves lived long, V8 would put all later ones in its old space, which is slow to collect.
    readRows(start, delimiter, (row) => firstRows.push({ ...row, cells: row.cells.slice() }));
    const top = Math.max(0, firstRows.findIndex(isPosition));
    const cellsOf = (rows: Row[]): string[][] => rows.map(({ cells }) => cells);
    const sample = firstRows.slice(top, top + SAMPLE_ROWS).filter(isPosition);
    const addRow = tableReader(reading, cellsOf(firstRows.slice(0, top)), cellsOf(sample));
    function add({ cells, place, problem }: Row): void {
      try {
        if (problem) refuse(problem);
        addRow(cells);
      } catch (error) {
        reading.bad(place, causeOf(error));
      }
    }
    return (chunk) => (chunk === start ? firstRows.splice(0).slice(top).forEach(add) : readRows(chunk, delimiter, add));
  },
};
