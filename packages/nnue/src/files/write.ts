import { Buffer } from 'buffer';
import type { Tensors } from '../architecture.js';
import { encodeLeb128 } from './leb128.js';
import {
  forEachStretch,
  LEB128_MARK,
  paddingAt,
  STORED_ARRAYS,
  type Run,
  type Section,
  type Stored,
} from './sections.js';
import { zstdFrame } from './zstd.js';

const word = (value: number): Uint8Array => new Uint8Array(Uint32Array.of(value).buffer);
const lengthOf = (parts: Uint8Array[]): number => parts.reduce((sum, { length }) => sum + length, 0);

function gather(run: Run, tensors: Tensors): Stored {
  const stored = new STORED_ARRAYS[run.type](run.count);
  const held = tensors[run.tensor.name];
  forEachStretch(run, (to, from, length) => stored.set(held.subarray(from, from + length), to));
  if (run.factor !== 1) for (let i = 0; i < stored.length; i++) stored[i] /= run.factor;
  return stored;
}

/** `text` takes the place of the file's text or, if it has none, of the padding at its end. */
export function writeSections(sections: readonly Section[], tensors: Tensors, text?: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  const hasText = sections.some(({ kind }) => kind === 'text');
  function partsOf(section: Section): Uint8Array[] {
    switch (section.kind) {
      case 'run':
        return [new Uint8Array(gather(section, tensors).buffer)];
      case 'fixed':
        return [section.bytes];
      case 'text':
        return [word((text ??= Buffer.from(section.text)).length), text];
      case 'padding':
        return [text && !hasText && section === sections.at(-1) ? text : paddingAt(section, lengthOf(parts))];
      case 'leb128': {
        const numbers = section.runs.map((run) => encodeLeb128(gather(run, tensors)));
        return section.hasHeader ? [Buffer.from(LEB128_MARK), word(lengthOf(numbers)), ...numbers] : numbers;
      }
      case 'zstd':
        return [zstdFrame(writeSections(section.sections, tensors))];
    }
  }
  for (const section of sections) parts.push(...partsOf(section));
  return Buffer.concat(parts);
}
