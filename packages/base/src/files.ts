import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { IgnError, toIgnError } from './errors.js';

export function sha256(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('hex');
}

/** Opens a file for reading, closes it afterwards, and names it in any file system error. */
export async function withFile<T>(path: string, use: (file: FileHandle) => Promise<T>): Promise<T> {
  let file: FileHandle | undefined;
  try {
    file = await open(path, 'r');
    return await use(file);
  } catch (error) {
    throw toIgnError(error, path);
  } finally {
    await file?.close();
  }
}

export function sha256File(path: string, signal?: AbortSignal): Promise<string> {
  return withFile(path, async (file) => {
    const hash = createHash('sha256');
    const piece = Buffer.allocUnsafe(1 << 20);
    for (let length; (length = (await file.read(piece, 0, piece.length, null)).bytesRead) > 0;) {
      signal?.throwIfAborted();
      hash.update(piece.subarray(0, length));
    }
    return hash.digest('hex');
  });
}

/** Reads a whole file, and refuses one over `maxBytes` before reading it. A pipe is refused once it has given more. */
export function readLimited(path: string, maxBytes: number): Promise<Buffer> {
  return withFile(path, async (file) => {
    const status = await file.stat();
    const { size } = status;
    if (size > maxBytes) throw new IgnError('TOO_LARGE', `${path}: ${size} bytes is over the limit of ${maxBytes}`);
    if (status.isFile() && size > 0) return file.readFile();
    const bytes = await buffer(file.createReadStream({ end: maxBytes, autoClose: false }));
    if (bytes.length > maxBytes) throw new IgnError('TOO_LARGE', `${path}: over the limit of ${maxBytes} bytes`);
    return bytes;
  });
}
