// The index holds the digest of a table inside each shard, and that table the digest of each part of the shard: its
// blocks, and last the notes on its games. So one block is checked without the others, and the index stays small.
import type { FileHandle } from 'node:fs/promises';
import { sha256 } from '@ign-train/base/internal';

export interface Span {
  offset: number;
  bytes: number;
}

export interface Part extends Span {
  sha256: string;
}

export interface ShardContent {
  pieces: Uint8Array[];
  table?: Part;
}

/** Puts the table of `parts`, which lie in `body`, between that and `footer`. */
export function withTable(body: Uint8Array, parts: Span[], footer: Uint8Array = new Uint8Array()): ShardContent {
  const text = JSON.stringify(
    parts.map(({ offset, bytes }) => ({ offset, bytes, sha256: sha256(body.subarray(offset, offset + bytes)) })),
  );
  const table = Buffer.from(text.padEnd(8 * Math.ceil(text.length / 8)));
  return { pieces: [body, table, footer], table: { offset: body.length, bytes: table.length, sha256: sha256(table) } };
}

export function joinParts(parts: Uint8Array[]): ShardContent {
  let end = 0;
  const spans = parts.map(({ length }) => ({ offset: (end += length) - length, bytes: length }));
  return withTable(Buffer.concat(parts), spans);
}

/** Shorter where the file ends first. It has memory of its own, which suits any typed array. */
export async function readSpan(file: FileHandle, { offset, bytes }: Span): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(bytes), 0, bytes, offset);
  return buffer.subarray(0, bytesRead);
}
