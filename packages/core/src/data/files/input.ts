import { IgnError } from '@ign-train/base';

export type Pieces = AsyncIterable<Uint8Array>;

/** Where some content comes from. */
export interface Origin {
  /** For messages: the file's path, and then its place in an archive. */
  path: string;
  /** Its file name, without the extension of a packing that was undone. */
  name: string;
  packed?: boolean;
  inArchive?: boolean;
}

const HEAD_BYTES = 1 << 16;

/** A window that moves through the content of a file, or of one file in an archive. */
export class Input {
  /** What has been read and not yet skipped. */
  bytes: Buffer = Buffer.alloc(0);
  /** Where `bytes` starts in the content. */
  offset = 0;
  ended = false;
  /** The usual extension of its type, if that is a well-known one. */
  type?: string;
  private failure?: Error;
  private readonly pieces: AsyncIterator<Uint8Array>;

  constructor(
    readonly origin: Origin,
    pieces: Pieces,
  ) {
    this.pieces = pieces[Symbol.asyncIterator]();
  }

  /** Why the content ended early, if its packing is damaged. */
  get damage(): string | undefined {
    return this.failure && `the compressed data is cut off or damaged (${this.failure.message})`;
  }

  /** Reads on until `bytes` holds at least `length` bytes, or all that are left. */
  async fill(length: number): Promise<Buffer> {
    const pieces: Uint8Array[] = [this.bytes];
    for (let total = this.bytes.length; total < length && !this.ended;) {
      const { value, done } = await this.pieces.next().catch((error: Error) => {
        if (error instanceof IgnError || error.name === 'AbortError') throw error;
        this.failure = error;
        return { value: undefined, done: true };
      });
      if (done) this.ended = true;
      else total += pieces[pieces.push(value!) - 1].length;
    }
    if (pieces.length > 1) this.bytes = Buffer.concat(pieces);
    return this.bytes;
  }

  /** As much of the start as a format is recognised by. */
  async head(): Promise<Buffer> {
    return (await this.fill(HEAD_BYTES)).subarray(0, HEAD_BYTES);
  }

  skip(length: number): void {
    this.bytes = this.bytes.subarray(length);
    this.offset += length;
  }

  /** All that is left, for whatever unpacks it. */
  async *rest(): AsyncGenerator<Buffer> {
    for (let bytes; (bytes = await this.fill(1)).length > 0;) {
      this.skip(bytes.length);
      yield bytes;
    }
    if (this.failure) throw this.failure;
  }

  async close(): Promise<void> {
    await this.pieces.return?.();
  }
}
