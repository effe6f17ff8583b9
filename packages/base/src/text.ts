import { TextDecoder } from 'node:util';
import { readLimited } from './files.js';

/**
 * The one way from bytes to text: UTF-8, or UTF-16 where the first bytes are its mark or show its zeros. The mark stays
 * in the text, so that places in it still count from the start of the file.
 */
export function textDecoderFor([a, b, c, d]: Uint8Array): TextDecoder {
  const isLittle = (a === 0xff && b === 0xfe) || (a > 0 && b === 0 && c > 0 && d === 0);
  const isBig = (a === 0xfe && b === 0xff) || (a === 0 && b > 0 && c === 0 && d > 0);
  return new TextDecoder(isLittle ? 'utf-16le' : isBig ? 'utf-16be' : 'utf-8', { ignoreBOM: true });
}

/** Reads a whole file as editors save it. Line ends become LF. */
export async function readText(path: string, maxBytes: number): Promise<string> {
  const bytes = await readLimited(path, maxBytes);
  return textDecoderFor(bytes)
    .decode(bytes)
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n');
}
