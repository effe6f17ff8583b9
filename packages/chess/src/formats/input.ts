import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { IgnError, toIgnError } from '@ign-train/base';

const PIECE_BYTES = 1 << 20;

const UNREAD_COMPRESSIONS = { '28b52ffd': 'zstd', fd377a58: 'xz', '504b0304': 'zip', '377abcaf': '7z' };

async function decompressorFor(path: string, head: Buffer): Promise<NodeJS.ReadWriteStream | undefined> {
  const magic = head.toString('hex', 0, 10);
  // A binary record can start with any two bytes, so gzip's method and reserved bits are checked too.
  if (/^1f8b08[01]/.test(magic)) return createGunzip({ chunkSize: 1 << 18 });
  if (/^425a683[1-9](314159265359|177245385090)/.test(magic)) return (await import('unbzip2-stream')).default();
  const [, name] = Object.entries(UNREAD_COMPRESSIONS).find(([start]) => magic.startsWith(start)) ?? [];
  if (name) throw new IgnError('UNKNOWN_FORMAT', `${path}: unpack this ${name} file first; gzip and bzip2 are read`);
  return undefined;
}

/** A window that moves through a file, which may be compressed. The file is hashed as it passes. */
export class Input {
  /** What has been read and not yet skipped. */
  bytes: Buffer = Buffer.alloc(0);
  /** Where `bytes` starts in the decompressed content. */
  offset = 0;
  ended = false;
  compressed = false;
  /** Why the content ended early, if the compressed stream is damaged. */
  damage?: string;
  /** How much of the file itself has been read. */
  fileBytes = 0;
  private readonly hash = createHash('sha256');
  private lastRead: Promise<Buffer> = Promise.resolve(this.bytes);
  private pieces!: AsyncIterator<Buffer>;

  private constructor(
    readonly path: string,
    private readonly file: FileHandle,
  ) {}

  static async open(path: string): Promise<Input> {
    const input = new Input(path, await open(path).catch((error) => Promise.reject(toIgnError(error, path))));
    try {
      const first = await input.readPiece();
      const decompressor = await decompressorFor(path, first);
      input.pieces = input.filePieces(first);
      if (decompressor) {
        input.compressed = true;
        const output = new Readable({ objectMode: true, highWaterMark: 1 }).wrap(decompressor);
        const source = Readable.from(input.filePieces(first), { highWaterMark: 1 });
        pipeline(source, decompressor, (error) => error && output.destroy(error));
        input.pieces = output[Symbol.asyncIterator]();
      }
      return input;
    } catch (error) {
      await input.file.close();
      throw error;
    }
  }

  /** Reads on until `bytes` holds at least `length` bytes, or all that are left. */
  async fill(length: number): Promise<Buffer> {
    const pieces = [this.bytes];
    for (let total = this.bytes.length; total < length && !this.ended;) {
      const { value, done } = await this.pieces.next().catch((error: Error) => {
        if (error instanceof IgnError) throw error;
        this.damage = `the compressed data is cut off or damaged (${error.message})`;
        return { value: undefined, done: true };
      });
      if (done) this.ended = true;
      else total += pieces[pieces.push(value!) - 1].length;
    }
    if (pieces.length > 1) this.bytes = Buffer.concat(pieces);
    return this.bytes;
  }

  skip(length: number): void {
    this.bytes = this.bytes.subarray(length);
    this.offset += length;
  }

  /** Of the whole file, however much of it was used. */
  async sha256(): Promise<string> {
    while ((await this.readPiece()).length > 0);
    return this.hash.digest('hex');
  }

  async close(): Promise<void> {
    await this.pieces.return?.();
    await this.file.close();
  }

  private async *filePieces(first: Buffer): AsyncGenerator<Buffer> {
    for (let piece = first; piece.length > 0; piece = await this.readPiece()) yield piece;
  }

  /** Reads are chained, because a decompressor may still be reading ahead when the digest is asked for. */
  private readPiece(): Promise<Buffer> {
    return (this.lastRead = this.lastRead.then(async () => {
      const { buffer, bytesRead } = await this.file
        .read(Buffer.allocUnsafe(PIECE_BYTES), 0, PIECE_BYTES, null)
        .catch((error) => Promise.reject(toIgnError(error, this.path)));
      this.fileBytes += bytesRead;
      if (bytesRead > 0) this.hash.update(buffer.subarray(0, bytesRead));
      return buffer.subarray(0, bytesRead);
    }));
  }
}
