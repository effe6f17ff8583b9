// Where the sections of a file lie.
import { Buffer } from 'buffer';
import { skipLeb128 } from './leb128.js';
import { LEB128_HEADER_BYTES, paddingAt, paddingBytes, runBytes, type Section } from './sections.js';

export interface Layout {
  /** One for each section, and then the end. */
  offsets: number[];
  /** False if the bytes end before a length that the layout depends on. The offsets are then the least they could be. */
  isExact: boolean;
}

export function layoutOf(sections: readonly Section[], bytes: Buffer): Layout {
  let isExact = true;
  function storedLength(at: number, least: number): number {
    if (at + 4 <= bytes.length) return bytes.readUInt32LE(at);
    isExact = false;
    return least;
  }
  function endOf(section: Section, at: number): number {
    switch (section.kind) {
      case 'run':
        return at + runBytes(section);
      case 'fixed':
        return at + section.bytes.length;
      case 'text':
        return at + 4 + storedLength(at, 0);
      case 'padding':
        return at + paddingBytes(section.to, at);
      case 'zstd':
        return Math.max(at + 1, bytes.length);
      case 'leb128': {
        const count = section.runs.reduce((sum, run) => sum + run.count, 0);
        if (section.hasHeader) return at + LEB128_HEADER_BYTES + storedLength(at + LEB128_HEADER_BYTES - 4, count);
        const end = skipLeb128(bytes, at, count);
        isExact &&= end <= bytes.length;
        return end;
      }
    }
  }
  const offsets = [0];
  for (const section of sections) offsets.push(endOf(section, offsets.at(-1)!));
  return { offsets, isExact };
}

/** A new net's text or, if its file has none, the padding at its end. Undefined if that depends on its values. */
export function defaultText(sections: readonly Section[]): Uint8Array | undefined {
  const text = sections.find((section) => section.kind === 'text');
  if (text) return Buffer.from(text.text);
  const last = sections.at(-1)!;
  if (last.kind !== 'padding') return undefined;
  const { offsets, isExact } = layoutOf(sections, Buffer.alloc(0));
  return isExact ? paddingAt(last, offsets.at(-2)!) : undefined;
}
