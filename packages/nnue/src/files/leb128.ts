// LEB128: seven bits a byte, the low ones first, and the top bit set on all but the last. Integers are signed, and a
// float is its 32 bits, unsigned.
import { Buffer } from 'buffer';
import type { Stored } from './sections.js';

const bitsOf = (floats: Float32Array): Int32Array => new Int32Array(floats.buffer, floats.byteOffset, floats.length);

export function encodeLeb128(values: Stored): Uint8Array {
  const isSigned = !(values instanceof Float32Array);
  const words = values instanceof Float32Array ? bitsOf(values) : values;
  const bytes = Buffer.allocUnsafe((values.BYTES_PER_ELEMENT + 1) * values.length);
  let at = 0;
  for (let i = 0; i < words.length; i++) {
    let value = words[i];
    while (isSigned ? value < -64 || value > 63 : value >>> 7) {
      bytes[at++] = value | 128;
      value = isSigned ? value >> 7 : value >>> 7;
    }
    bytes[at++] = value & 127;
  }
  return bytes.subarray(0, at);
}

/** Fills `values`, and gives the offset after them. That is past the end if the bytes were too few. */
export function decodeLeb128(bytes: Uint8Array, start: number, values: Stored): number {
  const isSigned = !(values instanceof Float32Array);
  const words = values instanceof Float32Array ? bitsOf(values) : values;
  let at = start;
  for (let i = 0; i < words.length; i++) {
    if (at >= bytes.length) return at + words.length - i;
    let value = 0;
    let bits = 0;
    let byte;
    do {
      value |= ((byte = bytes[at++]) & 127) << bits;
      bits += 7;
    } while (byte >= 128);
    words[i] = isSigned && bits < 32 ? (value << (32 - bits)) >> (32 - bits) : value;
  }
  return at;
}

/** The offset after `count` numbers; if the bytes are too few, the least that it could be. */
export function skipLeb128(bytes: Uint8Array, start: number, count: number): number {
  let at = start;
  while (count > 0 && at < bytes.length) if (bytes[at++] < 128) count--;
  return at + count;
}
