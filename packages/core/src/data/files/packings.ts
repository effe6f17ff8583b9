// The packings that are read, each by its library. The libraries load on first use.
import type { FileHandle } from 'node:fs/promises';
import { Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { IgnError } from '@ign-train/base';
import type { Pieces } from './input.js';
import { loadZstd, WindowError, ZstdStream } from './zstd.js';

export interface Entry {
  /** Its path in the archive. A compressed stream has one entry, without a name. */
  name?: string;
  pieces: Pieces;
}

/** `file` is given where the packed bytes are a file on disk. */
type Unpack = (pieces: Pieces, path: string, file?: FileHandle) => AsyncGenerator<Entry> | Generator<Entry>;

export const PACKED_EXTENSIONS = /(\.(gz|bz2|zstd?|zip|tar|tgz|tbz2?|tzst))+$/i;

const TAR_BLOCK = 512;
const MAX_GATHERED_BYTES = 1 << 30;

/** Counts the bytes that pass, and the zeros at their end. */
class Tail {
  bytes = 0;
  zeros = 0;

  async *of(pieces: Pieces): Pieces {
    for await (const piece of pieces) {
      const used = piece.findLastIndex((byte) => byte !== 0) + 1;
      this.zeros = piece.length - used + (used === 0 ? this.zeros : 0);
      this.bytes += piece.length;
      yield piece;
    }
  }
}

/** zlib takes a zero after a member for the end of the file, and passes over all that follows. */
async function* gunzip(pieces: Pieces): Pieces {
  const stream = createGunzip({ chunkSize: 1 << 18 });
  const tail = new Tail();
  async function feed(): Promise<void> {
    for await (const piece of tail.of(pieces)) {
      const hasStopped = stream.bytesWritten < tail.bytes - piece.length;
      if (!hasStopped) await new Promise((written) => stream.write(piece, written));
      if (tail.bytes - tail.zeros > stream.bytesWritten) break;
    }
    stream.end();
  }
  const feeding = feed();
  feeding.catch((error) => stream.destroy(error));
  yield* stream;
  await feeding;
  if (tail.bytes - tail.zeros > stream.bytesWritten) throw new Error(`there is a gap at byte ${stream.bytesWritten}`);
}

async function* bunzip2(pieces: Pieces): Pieces {
  const stream = (await import('unbzip2-stream')).default();
  const output = new Readable({ objectMode: true, highWaterMark: 1 }).wrap(stream);
  pipeline(Readable.from(pieces, { highWaterMark: 1 }), stream, (error) => error && output.destroy(error));
  yield* output;
}

async function* unzstd(pieces: Pieces, path: string): Pieces {
  await loadZstd();
  const stream = new ZstdStream();
  try {
    for await (const piece of pieces) yield* stream.push(piece);
    stream.requireEnd();
  } catch (error) {
    if (!(error instanceof WindowError)) throw error;
    throw new IgnError('TOO_LARGE', `${path}: ${error.message}; unpack it first, with "zstd -d --long=31"`);
  } finally {
    stream.close();
  }
}

async function* untar(pieces: Pieces): AsyncGenerator<Entry> {
  const archive = (await import('tar-stream')).extract();
  const tail = new Tail();
  let end = 0;
  pipeline(Readable.from(tail.of(pieces), { highWaterMark: 1 }), archive, () => {});
  for await (const entry of archive) {
    const { type, name, size = 0 } = entry.header;
    end = (entry as typeof entry & { offset: number }).offset + TAR_BLOCK + size;
    if (type === 'file') yield { name, pieces: entry };
    entry.resume();
  }
  if (Math.min(tail.zeros, tail.bytes - end) < TAR_BLOCK) throw new Error('the archive lacks the mark of its end');
}

async function* gathered(pieces: Pieces, path: string): Pieces {
  let bytes = 0;
  for await (const piece of pieces) {
    bytes += piece.length;
    if (bytes > MAX_GATHERED_BYTES)
      throw new IgnError('TOO_LARGE', `${path}: over the limit of 1 GiB for a zip file in a pipe or another packing`);
    yield piece;
  }
}

/** A zip file lists its entries at its end, so one that is not on disk is first gathered in memory. */
async function* unzip(pieces: Pieces, path: string, file?: FileHandle): AsyncGenerator<Entry> {
  const { Reader, ZipReader } = await import('@zip.js/zip.js');
  const size = file ? (await file.stat()).size : 0;
  const source = file
    ? Object.assign(new Reader(file), {
        size,
        async readUint8Array(at: number, wanted: number) {
          // A damaged directory may ask for gigabytes, and Node ends the process on a read of over two.
          const length = at < 0 ? 0 : Math.max(0, Math.min(wanted, size - at, MAX_GATHERED_BYTES));
          const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, at);
          return buffer.subarray(0, bytesRead);
        },
      })
    : (Readable.toWeb(Readable.from(gathered(pieces, path))) as ReadableStream);
  const archive = new ZipReader(source, { checkSignature: true, useWebWorkers: false });
  for await (const entry of archive.getEntriesGenerator()) {
    if (entry.directory) continue;
    let controller: TransformStreamDefaultController;
    const { readable, writable } = new TransformStream({ start: (given) => void (controller = given) });
    entry.getData(writable).catch((error) => controller.error(error));
    yield { name: entry.filename, pieces: readable as unknown as Pieces };
  }
}

const stream = (decompress: (pieces: Pieces, path: string) => Pieces): Unpack =>
  function* (pieces, path) {
    yield { pieces: decompress(pieces, path) };
  };

/** By the type that `typeOf` gives. */
export const PACKINGS: Readonly<Record<string, Unpack | undefined>> = {
  gz: stream(gunzip),
  'tar.gz': stream(gunzip),
  bz2: stream(bunzip2),
  zst: stream(unzstd),
  zip: unzip,
  tar: untar,
};

export const PACKING_NAMES = 'gzip, bzip2, zstd, zip, tar';

/** The usual extension of a well-known type of file that starts so. */
export async function typeOf(head: Buffer): Promise<string | undefined> {
  // pzstd, which packs Lichess's files, starts with a frame that is to be skipped.
  if (/^5.2a4d18/.test(head.toString('hex', 0, 4))) return 'zst';
  const { fileTypeFromBuffer } = await import('file-type');
  return (await fileTypeFromBuffer(head).catch(() => undefined))?.ext;
}
