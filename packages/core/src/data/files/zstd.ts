// Zstandard's own decoder, as WebAssembly. The package's stream ignores the decoder's errors, so its loop is ours.
import { IgnError } from '@ign-train/base';

interface Library {
  memory: { buffer: ArrayBuffer };
  malloc(bytes: number): number;
  free(pointer: number): void;
  ZSTD_createDCtx(): number;
  ZSTD_freeDCtx(context: number): void;
  /** The bytes that it wants next: 0 at the end of a frame, and the negated code of an error. */
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

const BUFFER_BYTES = 1 << 18;
/** `ZSTD_inBuffer` and `ZSTD_outBuffer`: a pointer, a size and a position. */
const STRUCT_BYTES = 12;
const WINDOW_TOO_LARGE = 16;
const CHECKSUM_WRONG = 22;

let library: Promise<Library> | undefined;

async function loadLibrary(): Promise<Library> {
  const decoder = new (await import('zstddec/stream')).ZSTDDecoder();
  const start = decoder._init;
  let exported: unknown;
  decoder._init = (loaded) => {
    exported = loaded.instance.exports;
    start(loaded);
  };
  await decoder.init();
  return exported as Library;
}

function errorOf(code: number, path: string): Error {
  if (code !== WINDOW_TOO_LARGE)
    return new Error(code === CHECKSUM_WRONG ? 'its checksum is wrong' : `zstd error ${code}`);
  const advice = 'unpack it first, with "zstd -d --long=31"';
  return new IgnError('TOO_LARGE', `${path}: its zstd window is over the limit of 128 MiB; ${advice}`);
}

/** Any number of frames. Throws where they are cut off or damaged. */
export async function* unzstd(pieces: AsyncIterable<Uint8Array>, path: string): AsyncGenerator<Uint8Array> {
  const zstd = await (library ??= loadLibrary());
  const context = zstd.ZSTD_createDCtx();
  const input = zstd.malloc(2 * (STRUCT_BYTES + BUFFER_BYTES));
  const output = input + STRUCT_BYTES + BUFFER_BYTES;
  // The memory moves when it grows, so no view of it is kept.
  const fields = (struct: number): Uint32Array => new Uint32Array(zstd.memory.buffer, struct, 3);
  const content = (struct: number, bytes: number): Uint8Array =>
    new Uint8Array(zstd.memory.buffer, struct + STRUCT_BYTES, bytes);
  try {
    let wanted = 0;
    for await (const piece of pieces) {
      for (let at = 0; at < piece.length; at += BUFFER_BYTES) {
        const slice = piece.subarray(at, at + BUFFER_BYTES);
        content(input, slice.length).set(slice);
        fields(input).set([input + STRUCT_BYTES, slice.length, 0]);
        // The decoder leaves a frame's last byte unread until it has given all the content.
        while (fields(input)[2] < slice.length) {
          fields(output).set([output + STRUCT_BYTES, BUFFER_BYTES, 0]);
          wanted = zstd.ZSTD_decompressStream(context, output, input);
          if (wanted < 0) throw errorOf(-wanted, path);
          yield content(output, fields(output)[2]).slice();
        }
      }
    }
    if (wanted > 0) throw new Error('unexpected end of file');
  } finally {
    zstd.ZSTD_freeDCtx(context);
    zstd.free(input);
  }
}
