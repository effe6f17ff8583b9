import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { basename } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions } from '@ign-train/base/internal';
import { Input } from './input.js';
import { PACKING_NAMES } from './packings.js';
import { describeUnread } from './unread.js';
import { Unpacker } from './unpack.js';

const PIECE_BYTES = 1 << 20;

/** How a reader tells its formats. */
export interface Recogniser<Format> {
  /** Undefined for content that is not the reader's. */
  formatOf(input: Input): Promise<Format | undefined>;
  /** Ends the message about such content: what is read instead. */
  whatIsRead: string;
}

/** A file of data or openings, which may be packed. It is hashed as it is read. */
export class DataFile {
  /** How much of the file itself has been read. */
  bytesRead = 0;
  private readonly hash = createHash('sha256');
  private lastRead: Promise<Buffer> = Promise.resolve(Buffer.alloc(0));

  private constructor(
    readonly path: string,
    private readonly file: FileHandle,
    /** When it was opened; no more is read, as a writer may outrun us. 0 for a pipe. */
    private readonly size: number,
    private readonly task: TaskOptions,
  ) {}

  static async open(path: string, task: TaskOptions = {}): Promise<DataFile> {
    const file = await open(path).catch((error) => Promise.reject(toIgnError(error, path)));
    return new DataFile(path, file, (await file.stat()).size, task);
  }

  /** What `look` first makes of the start of a file's content, or of a file in an archive. */
  static async sniff<T>(path: string, look: (head: Buffer) => T | undefined): Promise<T | undefined> {
    const file = await DataFile.open(path);
    try {
      for await (const [, found] of file.contents({
        formatOf: async (input) => look(await input.head()),
        whatIsRead: '',
      }))
        return found;
    } catch (error) {
      if ((error as IgnError).code !== 'UNKNOWN_FORMAT') throw error;
    } finally {
      await file.close();
    }
    return undefined;
  }

  /** The content with its format, or that of each file in an archive. Other files there are left out, with a warning. */
  async *contents<Format>(recogniser: Recogniser<Format>): AsyncGenerator<[Input, Format]> {
    const { path, size, file, task } = this;
    const whole = new Input({ path, name: basename(path) }, this.pieces());
    // A file that cannot be read at all is not a damaged one.
    await whole.head();
    const unpacker = new Unpacker(path, () => size || this.bytesRead, task.signal);
    const leftOut: string[] = [];
    let found = false;
    let firstUnread = '';
    for await (const input of unpacker.contents(whole, size > 0 ? file : undefined)) {
      const head = await input.head();
      if (head.length === 0 && input.origin.inArchive && !input.damage) continue;
      const format = await recogniser.formatOf(input);
      if (format !== undefined) {
        found = true;
        yield [input, format];
      } else if (input.damage) {
        throw new IgnError('BAD_RECORD', `${input.origin.path}: ${input.damage}`);
      } else {
        firstUnread ||= `${input.origin.path}: ${await describeUnread(input)}`;
        leftOut.push(input.origin.path.slice(`${path}: `.length));
      }
    }
    if (!found) {
      const cause = firstUnread || `${path}: the archive holds no data`;
      throw new IgnError('UNKNOWN_FORMAT', `${cause}. ${recogniser.whatIsRead}; also in ${PACKING_NAMES}`);
    }
    if (leftOut.length > 0) {
      const names = `${leftOut.slice(0, 3).join(', ')}${leftOut.length > 3 ? ` and ${leftOut.length - 3} more` : ''}`;
      task.onWarning?.(`${path}: left out what is not in a format that is read here: ${names}`);
    }
  }

  /** Of the whole file, however much of it was used. */
  async sha256(): Promise<string> {
    while ((await this.readPiece()).length > 0) this.task.signal?.throwIfAborted();
    return this.hash.digest('hex');
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private async *pieces(): AsyncGenerator<Buffer> {
    for (let piece; (piece = await this.readPiece()).length > 0;) yield piece;
  }

  /** Reads are chained, because a decompressor may still be reading ahead when the digest is asked for. */
  private readPiece(): Promise<Buffer> {
    return (this.lastRead = this.lastRead.then(async () => {
      const length = this.size > 0 ? Math.min(PIECE_BYTES, this.size - this.bytesRead) : PIECE_BYTES;
      const { buffer, bytesRead } = await this.file
        .read(Buffer.allocUnsafe(length), 0, length, null)
        .catch((error) => Promise.reject(toIgnError(error, this.path)));
      this.bytesRead += bytesRead;
      if (bytesRead > 0) this.hash.update(buffer.subarray(0, bytesRead));
      return buffer.subarray(0, bytesRead);
    }));
  }
}
