// The packings that are read, each by its library. The libraries load on first use.
import type { FileHandle } from 'node:fs/promises';
import { Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Pieces } from './input.js';

export interface Entry {
  /** Its path in the archive. A compressed stream has one entry, without a name. */
  name?: string;
  pieces: Pieces;
}

export interface Packing {
  /** Matches the first bytes, in hexadecimal. A binary record can start with any two, so each asks for more. */
  magic: RegExp;
  /** `file` is given where the packed bytes are a file on disk. */
  entries(pieces: Pieces, file?: FileHandle): AsyncGenerator<Entry> | Generator<Entry>;
}

export const MAGIC_BYTES = 262;
export const PACKED_EXTENSIONS = /(\.(gz|bz2|zstd?|zip|tar|tgz|tbz2?|tzst))+$/i;

/** A few bytes of zstd can stand for 128 KiB, and the decoder gives all that a slice holds at once. */
const ZSTD_SLICE_BYTES = 1 << 11;

function through(pieces: Pieces, stream: NodeJS.ReadWriteStream): Pieces {
  const output = new Readable({ objectMode: true, highWaterMark: 1 }).wrap(stream);
  pipeline(Readable.from(pieces, { highWaterMark: 1 }), stream, (error) => error && output.destroy(error));
  return output;
}

async function* gunzip(pieces: Pieces): Pieces {
  yield* through(pieces, createGunzip({ chunkSize: 1 << 18 }));
}

async function* bunzip2(pieces: Pieces): Pieces {
  yield* through(pieces, (await import('unbzip2-stream')).default());
}

async function* unzstd(pieces: Pieces): Pieces {
  const output: Uint8Array[] = [];
  const decoder = new (await import('fzstd')).Decompress((piece) => output.push(piece));
  for await (const piece of pieces) {
    for (let at = 0; at < piece.length; at += ZSTD_SLICE_BYTES) {
      decoder.push(piece.subarray(at, at + ZSTD_SLICE_BYTES));
      yield* output.splice(0);
    }
  }
  decoder.push(new Uint8Array(0), true);
  yield* output;
}

async function* untar(pieces: Pieces): AsyncGenerator<Entry> {
  const archive = (await import('tar-stream')).extract();
  pipeline(Readable.from(pieces, { highWaterMark: 1 }), archive, () => {});
  for await (const entry of archive) {
    if (entry.header.type === 'file') yield { name: entry.header.name, pieces: entry };
    entry.resume();
  }
}

/** A zip file lists its entries at its end, so one that is not on disk is first gathered in memory. */
async function* unzip(pieces: Pieces, file?: FileHandle): AsyncGenerator<Entry> {
  const { Reader, ZipReader } = await import('@zip.js/zip.js');
  const source = file
    ? Object.assign(new Reader(file), {
        size: (await file.stat()).size,
        async readUint8Array(at: number, length: number) {
          const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, at);
          return buffer.subarray(0, bytesRead);
        },
      })
    : (Readable.toWeb(Readable.from(pieces)) as ReadableStream);
  const archive = new ZipReader(source, { checkSignature: true, useWebWorkers: false });
  for await (const entry of archive.getEntriesGenerator()) {
    if (entry.directory) continue;
    let controller: TransformStreamDefaultController;
    const { readable, writable } = new TransformStream({ start: (given) => void (controller = given) });
    entry.getData(writable).catch((error) => controller.error(error));
    yield { name: entry.filename, pieces: readable as unknown as Pieces };
  }
}

const stream = (decompress: (pieces: Pieces) => Pieces): Packing['entries'] =>
  function* (pieces) {
    yield { pieces: decompress(pieces) };
  };

export const PACKINGS: Readonly<Record<string, Packing>> = {
  gzip: { magic: /^1f8b08[01]/, entries: stream(gunzip) },
  bzip2: { magic: /^425a683[1-9](314159265359|177245385090)/, entries: stream(bunzip2) },
  // pzstd, which packs Lichess's files, starts with a frame that is to be skipped.
  zstd: { magic: /^(28b52ffd|5.2a4d18)/, entries: stream(unzstd) },
  zip: { magic: /^504b(0304|0506)/, entries: unzip },
  tar: { magic: /^.{514}7573746172/, entries: untar },
};
