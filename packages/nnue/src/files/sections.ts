// A net file as a list of sections, all little-endian.
import { Buffer } from 'buffer';
import type { NumberType } from '../description/types.js';
import type { Numbers, Tensor } from '../tensor.js';

/** Numbers of a tensor in the order of the file: from `first` on, through nested loops of which the last is fastest. */
export interface Run {
  readonly kind: 'run';
  readonly name: string;
  readonly tensor: Tensor;
  readonly type: NumberType;
  /** The tensor's number for a stored 1. It is not 1 only for integers that are stored as floats. */
  readonly factor: number;
  readonly count: number;
  readonly first: number;
  readonly loops: readonly { readonly size: number; readonly stride: number }[];
}

export type Section =
  | Run
  | { readonly kind: 'fixed'; readonly name: string; readonly bytes: Uint8Array; readonly isChecked: boolean }
  /** A 32-bit length and that many bytes, which engines skip. */
  | { readonly kind: 'text'; readonly text: string }
  /** Up to a multiple of `to` bytes: `fill` again and again, or else `label` if it fits and then zeros. */
  | { readonly kind: 'padding'; readonly to: number; readonly fill?: string; readonly label?: string }
  | { readonly kind: 'leb128'; readonly hasHeader: boolean; readonly runs: readonly Run[] }
  /** Always the last. Padding inside it counts from its own start. */
  | { readonly kind: 'zstd'; readonly sections: readonly Section[] };

export const STORED_ARRAYS = { i8: Int8Array, i16: Int16Array, i32: Int32Array, f32: Float32Array };
export type Stored = Int8Array | Numbers;

export const LEB128_MARK = 'COMPRESSED_LEB128';
/** The mark and a 32-bit length. */
export const LEB128_HEADER_BYTES = LEB128_MARK.length + 4;

export const runBytes = ({ count, type }: Run): number => count * STORED_ARRAYS[type].BYTES_PER_ELEMENT;
export const paddingBytes = (to: number, offset: number): number => (to - (offset % to)) % to;

export function paddingAt({ to, fill, label = '' }: Section & { kind: 'padding' }, offset: number): Buffer {
  const bytes = Buffer.alloc(paddingBytes(to, offset), fill);
  if (label.length <= bytes.length) bytes.write(label);
  return bytes;
}

export function runsOf(sections: readonly Section[]): Run[] {
  return sections.flatMap((section) => {
    if (section.kind === 'zstd') return runsOf(section.sections);
    return section.kind === 'run' ? [section] : section.kind === 'leb128' ? section.runs : [];
  });
}

/** Visits the stretches that lie side by side both in the file and in the tensor, in the file's order. */
export function forEachStretch(
  { first, loops }: Run,
  visit: (stored: number, held: number, length: number) => void,
): void {
  let depth = loops.length;
  let length = 1;
  while (depth > 0 && loops[depth - 1].stride === length) length *= loops[--depth].size;
  let stored = 0;
  (function descend(level: number, held: number): void {
    if (level === depth) return visit((stored += length) - length, held, length);
    for (let i = 0; i < loops[level].size; i++) descend(level + 1, held + i * loops[level].stride);
  })(0, first);
}
