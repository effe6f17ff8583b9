// The lines of a text file of any size.
import { textDecoderFor } from '@ign-train/base/internal';
import type { Findings, Place } from './findings.js';
import type { Input } from './input.js';

const MAX_LINE_LENGTH = 1 << 20;
const BATCH_BYTES = 1 << 20;
const MAX_TITLE_LINES = 20;
const [LF, CR] = [10, 13];

export interface Line extends Place {
  /** Without surrounding spaces. */
  text: string;
  line: number;
}

export interface LineOptions {
  /** Tabs become spaces unless they separate columns. */
  keepTabs?: boolean;
  /** Whether a line could be a record, sound or not. The lines before the first such are a title, and are passed over. */
  isRecord?: (text: string) => boolean;
}

const UNUSUAL = /[^\t -~]/;

/** Word processors, terminals and web pages bring their own spaces, minus signs and quotes. */
function tidy(text: string, keepTabs = false): string {
  if (UNUSUAL.test(text)) {
    text = text
      // eslint-disable-next-line no-control-regex
      .replace(/[\u200b\ufeff\x1a]|\x1b\[[\d;]*m/g, '')
      .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
      .replace(/[\u2010-\u2013\u2212]/g, '-')
      .replace(/[\u201c\u201d]/g, '"')
      .replace(/[^\S\t]/g, ' ');
  }
  if (!text.includes('\t')) return text.trim();
  return keepTabs ? text : text.replaceAll('\t', ' ').trim();
}

/** A comment, a fence of Markdown, or a spreadsheet's empty row. */
export const isComment = (text: string): boolean => /^(?:[#;%]|\/\/|```|[,;|"\s]*$)/.test(text);

/** The first lines of a file that are neither blank nor comments. */
export function firstLines(head: Buffer, { keepTabs }: LineOptions = {}): string[] {
  const lines = textDecoderFor(head)
    .decode(head)
    .split(/[\r\n]+/, 200);
  return lines.map((line) => tidy(line, keepTabs)).filter((line) => !isComment(line));
}

async function* allLines(input: Input, findings: Findings, keepTabs?: boolean): AsyncGenerator<Line[]> {
  const decoder = textDecoderFor(await input.fill(4));
  const isWide = decoder.encoding !== 'utf-8';
  // A character that could not be decoded was mostly one byte.
  const bytesIn = (text: string): number =>
    isWide ? 2 * text.length : UNUSUAL.test(text) ? Buffer.byteLength(text.replaceAll('\ufffd', '?')) : text.length;
  const ends = /[\r\n]/g;
  let [line, offset, text, inLongLine] = [1, input.offset, '', false];
  for (let last = false; !last;) {
    const bytes = (await input.fill(BATCH_BYTES)).subarray(0, BATCH_BYTES);
    input.skip(bytes.length);
    last = bytes.length < BATCH_BYTES;
    text += decoder.decode(bytes, { stream: !last }) + (last ? '\n' : '');
    const lines: Line[] = [];
    let start = 0;
    while (start < text.length) {
      let end = start;
      if (text.charCodeAt(start) !== LF) {
        ends.lastIndex = start;
        end = ends.test(text) ? ends.lastIndex - 1 : text.length;
      }
      // A CR at the very end may be the first half of a CRLF.
      const isWhole = end < text.length - (text.charCodeAt(end) === CR ? 1 : 0);
      if (!inLongLine && end - start > MAX_LINE_LENGTH) {
        findings.bad(input, { line, offset }, 'the line is over the limit of 1 MiB');
        inLongLine = true;
      }
      if (end > start && (isWhole || inLongLine)) {
        const raw = text.slice(start, end);
        const content = inLongLine ? '' : tidy(raw, keepTabs);
        if (content) lines.push({ text: content, line, offset });
        offset += bytesIn(raw);
        start = end;
      }
      if (!isWhole) break;
      const width = text.charCodeAt(end) === CR && text.charCodeAt(end + 1) === LF ? 2 : 1;
      start += width;
      offset += isWide ? 2 * width : width;
      line++;
      inLongLine = false;
    }
    text = text.slice(start);
    yield lines;
  }
}

/** The lines that are not blank, a batch at a time. */
export async function* readLines(
  input: Input,
  findings: Findings,
  { keepTabs, isRecord }: LineOptions = {},
): AsyncGenerator<Line[]> {
  for await (const lines of allLines(input, findings, keepTabs)) {
    if (isRecord && lines.length > 0) {
      const isFirst = isRecord;
      const first = lines.findIndex(({ text }) => text.includes('\0') || (!isComment(text) && isFirst(text)));
      const title = lines.slice(0, Math.max(first, 0)).filter(({ text }) => !isComment(text));
      if (title.length > 0 && title.length <= MAX_TITLE_LINES) {
        findings.tally(
          'passed over a title above the records in {file}',
          () => `${JSON.stringify(title[0].text.slice(0, 60))} on line ${title[0].line}`,
        );
        lines.splice(0, first);
      }
      isRecord = undefined;
    }
    yield lines;
  }
}
