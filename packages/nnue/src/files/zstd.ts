import { Buffer } from 'buffer';
import { loadZstd, ZstdStream } from '@ign-train/core/portable';

const BLOCK_BYTES = 1 << 17;
/** The magic number; flags that announce a 32-bit size; a window of one block. */
const FRAME_START = [0x28, 0xb5, 0x2f, 0xfd, 0x80, 0x38];

/** A frame of stored blocks. It is no smaller, but a net's digest must not depend on a compressor's version. */
export function zstdFrame(content: Uint8Array): Uint8Array {
  const parts = [Uint8Array.from(FRAME_START), new Uint8Array(Uint32Array.of(content.length).buffer)] as Uint8Array[];
  for (let at = 0; at < content.length; at += BLOCK_BYTES) {
    const block = content.subarray(at, at + BLOCK_BYTES);
    const header = Buffer.alloc(3);
    header.writeUIntLE(8 * block.length + Number(at + BLOCK_BYTES >= content.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

/** A net's file is read in one go, so the decoder must be loaded before, if the file may need it. */
export async function prepareToRead(file: Uint8Array): Promise<void> {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  if (bytes.includes(Buffer.from(FRAME_START.slice(0, 4)))) await loadZstd();
}

/** Throws if the bytes are damaged, or unpack to more than `maxBytes`. */
export function unzstd(packed: Uint8Array, maxBytes: number): Buffer {
  const parts: Uint8Array[] = [];
  const stream = new ZstdStream();
  try {
    let length = 0;
    for (const part of stream.push(packed)) {
      if ((length += part.length) > maxBytes) throw new Error(`it unpacks to more than ${maxBytes} bytes`);
      parts.push(part);
    }
    stream.requireEnd();
  } finally {
    stream.close();
  }
  return Buffer.concat(parts);
}
