import type { Findings, Place } from './findings.js';
import type { Input } from './input.js';
import { isComment, readLines, type Line } from './lines.js';

export interface Row extends Place {
  cells: string[];
}

/** The rows of a table that are neither empty nor comments, a batch at a time. */
export async function* readCsv(input: Input, findings: Findings, delimiter: string): AsyncGenerator<Row[]> {
  const { parse } = await import('csv-parse');
  const rows: Row[] = [];
  /** The lines that the parser may still name, and how many came before them. */
  let [lines, before]: [Line[], number] = [[], 0];
  const lineAt = (number: number): Line => lines[Math.min(number - before, lines.length) - 1];
  const parser = parse({
    delimiter,
    record_delimiter: '\n',
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
    skip_records_with_error: true,
    max_record_size: 1 << 20,
    on_record(cells: string[], { lines: number }) {
      if (cells.some(Boolean)) rows.push({ ...lineAt(number), cells: cells.map((cell) => cell.trim()) });
      return null;
    },
  });
  const faults = new Map<Line, string>();
  parser.on('skip', () => faults.set(lineAt(parser.info.lines), 'a quote is out of place, or never closed'));
  const take = (): Row[] => {
    for (const [line, cause] of faults) findings.bad(input, line, cause);
    faults.clear();
    return rows.splice(0);
  };

  for await (const batch of readLines(input, findings, { keepTabs: true })) {
    const fresh = batch.filter(({ text }) => text[0] === delimiter || !isComment(text));
    // The parser looks ahead, so it may hold back the end of a batch.
    const kept = lines.slice(-8);
    before += lines.length - kept.length;
    lines = [...kept, ...fresh];
    await new Promise((done) => parser.write(fresh.map(({ text }) => `${text}\n`).join(''), done));
    yield take();
  }
  await new Promise((done) => parser.end(done));
  yield take();
}
