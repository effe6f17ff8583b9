// Pieces of the text that people read.
import { formatCount } from '@ign-train/base/internal';

/** Keeps text from files and engines from steering the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** Rows of cells in aligned columns. */
export function columns(rows: string[][], alignsRight: boolean[] = []): string {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    cell[alignsRight[column] ? 'padStart' : 'padEnd'](widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export const cellText = (value: unknown): string => (typeof value === 'object' ? JSON.stringify(value) : String(value));

/** Labels and values in two columns; undefined values are left out. */
export function fields(values: object): string {
  return columns(
    Object.entries(values).flatMap(([label, value]) => (value === undefined ? [] : [[label, cellText(value)]])),
  );
}

/** `12k early, 40 mate`, leaving out what did not happen. */
export function listCounts(counts: object): string {
  const entries = Object.entries(counts).filter(([, number]) => number > 0);
  return entries.map(([label, number]) => `${formatCount(number)} ${label}`).join(', ') || 'none';
}
