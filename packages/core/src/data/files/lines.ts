// The lines of a text file, as they would be had it been saved plainly.
import { textDecoderFor } from '@ign-train/base/internal';
import type { Findings, Place } from './findings.js';
import type { Input } from './input.js';
import { bytesIn, lineEndsOf, readChunks, type TextChunk } from './text-chunks.js';

const MAX_TITLE_LINES = 20;
/** A format shows in the start of a line. */
const MAX_SNIFFED_LENGTH = 1000;

export interface LineOptions {
  /** Tabs become spaces unless they separate columns. */
  keepTabs?: boolean;
}

/** Lines end in LF. Word processors, terminals and web pages bring their own spaces, minus signs and quotes. */
export function tidy(raw: string, { keepTabs }: LineOptions = {}): string {
  let text = raw.includes('\r') ? raw.replace(lineEndsOf(raw), '\n') : raw;
  if (!keepTabs) text = text.replaceAll('\t', ' ');
  if (!/[^\t\n -~]/.test(text)) return text;
  return (
    text
      // eslint-disable-next-line no-control-regex
      .replace(/[\u200b\ufeff\x1a\r]|\x1b\[[\d;]*m/g, '')
      .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
      .replace(/[\u2010-\u2013\u2212]/g, '-')
      .replace(/[\u201c\u201d]/g, '"')
      .replace(/[^\S\t\n ]/g, ' ')
  );
}

const lineOffsets = new WeakMap<TextChunk, number[]>();

function offsetsIn(chunk: TextChunk): number[] {
  const offsets = [chunk.offset];
  let start = 0;
  for (const end of chunk.raw.matchAll(lineEndsOf(chunk.raw))) {
    const next = end.index + end[0].length;
    offsets.push(offsets.at(-1)! + bytesIn(chunk.raw.slice(start, next), chunk.isWide));
    start = next;
  }
  lineOffsets.set(chunk, offsets);
  return offsets;
}

export class Line implements Place {
  constructor(
    /** Without surrounding spaces. */
    readonly text: string,
    readonly line: number,
    private readonly chunk: TextChunk,
  ) {}

  /** Worked out only for a message. */
  get offset(): number {
    const { chunk } = this;
    return (lineOffsets.get(chunk) ?? offsetsIn(chunk))[this.line - chunk.line];
  }
}

/** A comment, a fence of Markdown, or a spreadsheet's empty row. */
export const isComment = (text: string): boolean => /^(?:[#;%]|\/\/|```|[,;|"\s]*$)/.test(text);

/** The first lines of a file that are neither blank nor comments. */
export function firstLines(head: Buffer, options: LineOptions = {}): string[] {
  const lines = tidy(textDecoderFor(head).decode(head), options).split(/\n+/, 200);
  return lines.map((line) => line.trim().slice(0, MAX_SNIFFED_LENGTH)).filter((line) => !isComment(line));
}

/** What `split` would list. Parts that are taken one at a time die young, which keeps the collector cheap. */
export function eachPart(text: string, separator: string, onPart: (part: string) => void): void {
  for (let start = 0, end = 0; end >= 0; start = end + separator.length) {
    end = text.indexOf(separator, start);
    onPart(text.slice(start, end < 0 ? text.length : end));
  }
}

/** The lines that are not blank. */
export function forEachLine(chunk: TextChunk, onLine: (line: Line) => void): void {
  let number = chunk.line;
  eachPart(tidy(chunk.raw), '\n', (whole) => {
    const text = whole.trim();
    if (text !== '') onLine(new Line(text, number, chunk));
    number++;
  });
}

export function linesOf(chunk: TextChunk): Line[] {
  const lines: Line[] = [];
  forEachLine(chunk, (line) => lines.push(line));
  return lines;
}

/** A file's first lines, less those above the first that could be a record, sound or not. */
export function withoutTitle(lines: Line[], isRecord: (text: string) => boolean, findings: Findings): Line[] {
  const startsRecords = ({ text }: Line): boolean =>
    text.includes('\0') || (!isComment(text) && isRecord(text.slice(0, MAX_SNIFFED_LENGTH)));
  const first = lines.findIndex(startsRecords);
  const title = lines.slice(0, Math.max(first, 0)).filter(({ text }) => !isComment(text));
  if (title.length === 0 || title.length > MAX_TITLE_LINES) return lines;
  findings.tally(
    'passed over a title above the records in {file}',
    () => `${JSON.stringify(title[0].text.slice(0, 60))} on line ${title[0].line}`,
  );
  return lines.slice(first);
}

/** The lines that are not blank, a batch at a time. With `isRecord`, a title is passed over. */
export async function* readLines(
  input: Input,
  findings: Findings,
  isRecord?: (text: string) => boolean,
): AsyncGenerator<Line[]> {
  for await (const chunk of readChunks(input, findings)) {
    const lines = linesOf(chunk);
    yield isRecord && chunk.line === 1 ? withoutTitle(lines, isRecord, findings) : lines;
  }
}
