import { createRequire } from 'node:module';
import type Papa from 'papaparse';
import { eachPart, isComment, Line, tidy } from './lines.js';
import type { RecordFinder, TextChunk } from './text-chunks.js';

const load = createRequire(import.meta.url);

export interface Row {
  cells: string[];
  place: Line;
  /** Why it could not be split into cells. */
  problem?: string;
}

/** A line that ends within quotes ends no row. */
export const lastRow: RecordFinder = (text, first) => {
  let end = text.length;
  let isOpen = false;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) isOpen = !isOpen;
  while (isOpen && end > first) {
    const start = text.lastIndexOf('\n', end - 2) + 1;
    isOpen = text.slice(start, end).split('"').length % 2 === 1;
    end = start;
  }
  return isOpen || end === 0 ? text.length : end;
};

/** The library sees quotes only where no space stands before them. */
function bare(cell: string): string {
  const text = cell.trim();
  return text.length > 1 && text[0] === '"' && text.endsWith('"') ? text.slice(1, -1).trim() : text;
}

/** Calls `onRow` with each row of a table that is neither empty nor a comment. */
export function readRows(chunk: TextChunk, delimiter: string, onRow: (row: Row) => void): void {
  const text = tidy(chunk.raw, { keepTabs: true });
  const hasQuotes = text.includes('"');
  let line = chunk.line;
  function add(cells: string[], isSound = true): void {
    const place = new Line('', line++, chunk);
    for (let at = 0; at < cells.length; at++) {
      if (hasQuotes && cells[at].includes('\n')) line += cells[at].split('\n').length - 1;
      cells[at] = bare(cells[at]);
    }
    if (!isSound) onRow({ cells: [], place, problem: 'a quote is out of place, or never closed' });
    else if (cells[0] === '' ? cells.some(Boolean) : !isComment(cells[0])) onRow({ cells, place });
  }
  // The library takes several times as long over rows that have no quotes.
  if (!hasQuotes)
    return eachPart(text, '\n', (row) => {
      const cells: string[] = [];
      eachPart(row, delimiter, (cell) => cells.push(cell));
      add(cells);
    });
  const step = ({ data, errors }: Papa.ParseStepResult<string[]>): void => add(data, errors.length === 0);
  (load('papaparse') as typeof Papa).parse<string[]>(text, { delimiter, newline: '\n', step });
}
