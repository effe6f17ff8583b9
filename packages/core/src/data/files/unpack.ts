import type { FileHandle } from 'node:fs/promises';
import { basename, extname, posix } from 'node:path';
import { Readable } from 'node:stream';
import { IgnError } from '@ign-train/base';
import { Input, type Pieces } from './input.js';
import { PACKED_EXTENSIONS, PACKINGS, typeOf } from './packings.js';

/** Real data packs by a factor of 3 to 30. */
const MAX_RATIO = 200;
const FREE_MIB = 128;
const MAX_DEPTH = 5;

/** What archives carry beside their data. */
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^/]*$|(readme|licen[cs]e|copying)(\.(txt|md))?$|thumbs\.db$)/i;

/** In lower case, and beneath those of packings: `.pgn` for `games.PGN.zst`. */
export const extensionOf = (path: string): string => extname(path.replace(PACKED_EXTENSIONS, '')).toLowerCase();

/** Undoes every layer of packing around some content, within the limits. */
export class Unpacker {
  private unpackedBytes = 0;

  constructor(
    private readonly path: string,
    /** The size of the packed file, as far as it is known. */
    private readonly packedBytes: () => number,
    private readonly signal?: AbortSignal,
  ) {}

  /** The files within `input`, in their order; or `input` itself if it is not packed. */
  async *contents(input: Input, file?: FileHandle, depth = 0): AsyncGenerator<Input> {
    input.type = await typeOf(await input.head());
    const unpack = PACKINGS[input.type ?? ''];
    if (!unpack) return yield input;
    if (depth === MAX_DEPTH)
      throw new IgnError('TOO_LARGE', `${this.path}: over the limit of ${MAX_DEPTH} layers of packing`);
    const origin = { ...input.origin, packed: true };
    try {
      for await (const { name, pieces } of unpack(input.rest(), origin.path, file)) {
        const within = name && { path: `${origin.path}: ${name}`, name: posix.basename(name), inArchive: true };
        const entry = new Input({ ...origin, ...within }, this.counted(pieces));
        try {
          if (!CLUTTER.test(name ?? '')) yield* this.contents(entry, undefined, depth + 1);
          // An archive goes on only once its entry has been read to the end.
          while ((await entry.fill(1)).length > 0) entry.skip(entry.bytes.length);
        } finally {
          await entry.close();
        }
      }
    } catch (error) {
      // Damage between the entries is one more entry, which fails at its start.
      yield new Input(origin, { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) });
    }
  }

  private async *counted(pieces: Pieces): Pieces {
    for await (const piece of pieces) {
      this.signal?.throwIfAborted();
      this.unpackedBytes += piece.length;
      if (this.unpackedBytes > (FREE_MIB << 20) + MAX_RATIO * this.packedBytes()) {
        const limit = `${MAX_RATIO} times its size plus ${FREE_MIB} MiB`;
        throw new IgnError(
          'TOO_LARGE',
          `${this.path}: unpacks to more than the limit of ${limit}; if it is sound, unpack it yourself`,
        );
      }
      yield piece;
    }
  }
}

/** The content of a small file that was read whole. Bytes that are not packed come back as they are. */
export async function unpackBytes(bytes: Uint8Array, path: string): Promise<Buffer> {
  const packed = new Input({ path, name: basename(path) }, Readable.from([bytes]));
  const contents = [];
  for await (const input of new Unpacker(path, () => bytes.length).contents(packed)) {
    contents.push(await input.fill(Infinity));
    if (input.damage) throw new IgnError('BAD_RECORD', `${path}: ${input.damage}`);
  }
  if (contents.length === 1) return contents[0];
  throw new IgnError('UNKNOWN_FORMAT', `${path}: the archive holds ${contents.length} files, not one`);
}
