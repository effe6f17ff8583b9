// A text file of any size as runs of whole lines, each of which can be read on its own, in any thread.
import { StringDecoder } from 'node:string_decoder';
import { textDecoderFor } from '@ign-train/base/internal';
import type { Findings } from './findings.js';
import type { Input } from './input.js';

const MAX_LINE_LENGTH = 1 << 20;
const CHUNK_BYTES = 1 << 20;
/** How far from a chunk's end the start of a record is looked for. */
const MAX_CARRIED = 1 << 17;

export interface TextChunk {
  /** As in the file. */
  raw: string;
  /** Of its start. */
  line: number;
  offset: number;
  /** The file is in UTF-16. */
  isWide: boolean;
  /** No record goes on in the next chunk. */
  endsRecord: boolean;
  isLast: boolean;
}

/** Where the last record of `text` that starts from `first` on starts, or -1. `text` ends with a whole line. */
export type RecordFinder = (text: string, first: number) => number;

/** Pasting from a file with CRLF leaves a CR at the end of a field. Where lines end in LF, that one ends none. */
export const lineEndsOf = (raw: string): RegExp => (raw.includes('\n') ? /\r?\n|\r(?![ ,;|\]]|"(?!\w))/g : /\r/g);

/** A character that could not be decoded was mostly one byte. */
export const bytesIn = (raw: string, isWide: boolean): number =>
  isWide ? 2 * raw.length : Buffer.byteLength(raw.replaceAll('\ufffd', '?'));

function linesIn(raw: string): number {
  let count = 0;
  if (raw.includes('\r')) for (const ends = lineEndsOf(raw); ends.test(raw);) count++;
  else for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) count++;
  return count;
}

/** A CR at the very end may be the first half of a CRLF. */
function endOfWholeLines(text: string): number {
  const end = text.lastIndexOf('\n') + 1;
  return text.length - end < MAX_CARRIED ? end : Math.max(end, text.lastIndexOf('\r', text.length - 2) + 1);
}

/** Without `lastRecord`, each line is a record. The cuts depend on the content alone. */
export async function* readChunks(
  input: Input,
  findings: Findings,
  lastRecord?: RecordFinder,
): AsyncGenerator<TextChunk> {
  const decoder = textDecoderFor(await input.fill(4));
  const isWide = decoder.encoding !== 'utf-8';
  // A streaming TextDecoder gives strings of two bytes a letter, on which all that follows is slower.
  const narrow = new StringDecoder();
  let text = '';
  let line = 1;
  let offset = input.offset;
  let isInLongLine = false;

  function take(length: number, endsRecord: boolean, isLast = false): TextChunk {
    const chunk = { raw: text.slice(0, length), line, offset, isWide, endsRecord, isLast };
    text = text.slice(length);
    line += linesIn(chunk.raw);
    offset += bytesIn(chunk.raw, isWide);
    return chunk;
  }

  for (let isLast = false; !isLast;) {
    const bytes = (await input.fill(CHUNK_BYTES + 1)).subarray(0, CHUNK_BYTES);
    input.skip(bytes.length);
    isLast = input.bytes.length === 0;
    const lineStart = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    text += isWide ? decoder.decode(bytes, { stream: !isLast }) : isLast ? narrow.end(bytes) : narrow.write(bytes);

    const ends = /[\r\n]|$/g;
    ends.lastIndex = lineStart;
    const lineLength = ends.exec(text)!.index - lineStart;
    if (isInLongLine || lineLength > MAX_LINE_LENGTH) {
      if (lineStart > 0) yield take(lineStart, false);
      if (!isInLongLine) findings.bad(input, { line, offset }, 'the line is over the limit of 1 MiB');
      take(lineLength, false);
      isInLongLine = text === '';
    }

    const end = endOfWholeLines(text);
    if (isLast || end === 0) continue;
    const start = lastRecord ? lastRecord(text.slice(0, end), Math.max(0, end - MAX_CARRIED)) : end;
    yield start > 0 ? take(start, true) : take(end, false);
  }
  yield take(text.length, true, true);
}
