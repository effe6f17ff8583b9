import { createRequire } from 'node:module';
import type Papa from 'papaparse';
import { isComment, Line, tidy } from './lines.js';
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

/** The rows of a table that are neither empty nor comments. */
export function rowsOf(chunk: TextChunk, delimiter: string): Row[] {
  const text = tidy(chunk.raw, { keepTabs: true });
  const { data, errors } = (load('papaparse') as typeof Papa).parse<string[]>(text, { delimiter, newline: '\n' });
  const broken = new Set(errors.map(({ row }) => row));
  const hasQuotes = text.includes('"');
  const rows: Row[] = [];
  let line = chunk.line;
  for (const [number, found] of data.entries()) {
    const place = new Line('', line++, chunk);
    if (hasQuotes) for (const cell of found) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    const cells = found.map(bare);
    if (broken.has(number)) rows.push({ cells: [], place, problem: 'a quote is out of place, or never closed' });
    else if (cells[0] === '' ? cells.some(Boolean) : !isComment(cells[0])) rows.push({ cells, place });
  }
  return rows;
}
