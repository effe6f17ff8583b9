// Text as people save it: UTF-8 or UTF-16, with or without a byte order mark, and any of the three line ends.
import type { Place, Reading } from './format.js';

export const MAX_LINE_LENGTH = 1 << 20;

export interface Line extends Place {
  /** Without surrounding spaces. */
  text: string;
  line: number;
}

type Encoding = 'bytes' | 'utf-16le' | 'utf-16be';

function encodingOf(head: Buffer): Encoding {
  const start = head.toString('hex', 0, 4);
  if (/^fffe|^(?!00)..00(?!00)..00/.test(start)) return 'utf-16le';
  return /^feff|^00(?!00)..00(?!00)/.test(start) ? 'utf-16be' : 'bytes';
}

/** One character for each byte or pair of bytes, so that a place in the text gives its offset. */
function decode(bytes: Buffer, encoding: Encoding): string {
  if (encoding === 'bytes') return bytes.toString('latin1');
  const pairs = bytes.subarray(0, bytes.length & ~1);
  return (encoding === 'utf-16le' ? pairs : Buffer.from(pairs).swap16()).toString('utf16le');
}

const UNUSUAL = /[^ -~]/;

/** Word processors and web pages bring their own spaces, minus signs and quotes. */
function tidy(text: string, encoding: Encoding): string {
  if (!UNUSUAL.test(text)) return text.trim();
  return (encoding === 'bytes' ? Buffer.from(text, 'latin1').toString() : text)
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/\s/g, ' ')
    .replaceAll('\x1a', '')
    .trim();
}

export const isComment = (text: string): boolean => text[0] === '#' || text[0] === ';' || text.startsWith('//');

/** The first lines of a file that are neither blank nor comments. */
export function firstLines(head: Buffer): string[] {
  const encoding = encodingOf(head);
  const lines = decode(head, encoding).split(/[\r\n]+/, 200);
  return lines.map((line) => tidy(line, encoding)).filter((line) => line && !isComment(line));
}

/** The lines that are not blank, a batch at a time. */
export async function* readLines(reading: Reading): AsyncGenerator<Line[]> {
  const { input } = reading;
  const encoding = encodingOf(await input.fill(4));
  const unit = encoding === 'bytes' ? 1 : 2;
  const window = (MAX_LINE_LENGTH + 2) * unit;
  let line = 1;
  let inLongLine = false;
  for (let bytes; (bytes = await input.fill(window)).length >= unit;) {
    const last = bytes.length < window;
    const text = decode(bytes.subarray(0, window), encoding) + (last ? '\n' : '');
    const lines: Line[] = [];
    // A CR at the very end may be the first half of a CRLF.
    const ends = /\r\n|\n|\r(?!$)/g;
    let start = 0;
    for (let end; (end = ends.exec(text)); start = ends.lastIndex, line++, inLongLine = false) {
      const content = inLongLine ? '' : tidy(text.slice(start, end.index), encoding);
      if (content) lines.push({ text: content, line, offset: input.offset + start * unit });
    }
    if (start === 0) {
      if (!inLongLine) reading.bad({ line, offset: input.offset }, 'the line is over the limit of 1 MiB');
      inLongLine = true;
      start = MAX_LINE_LENGTH;
    }
    input.skip(Math.min(start * unit, bytes.length));
    yield lines;
  }
}
