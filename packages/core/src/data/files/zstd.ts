// Zstandard's own decoder, as WebAssembly. The package's stream ignores the decoder's errors, so its loop is ours.
// Nets are unpacked with it in a browser too, so it uses nothing of Node's.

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

/** The data may be sound. */
export class WindowError extends Error {
  override message = 'its zstd window is over the limit of 128 MiB';
}

let loading: Promise<void> | undefined;
let zstd: Library;

/** Must have ended before a `ZstdStream` is made. */
export function loadZstd(): Promise<void> {
  return (loading ??= import('zstddec/stream').then(({ ZSTDDecoder }) => {
    const decoder = new ZSTDDecoder();
    const start = decoder._init;
    decoder._init = (loaded) => {
      zstd = loaded.instance.exports as unknown as Library;
      start(loaded);
    };
    return decoder.init();
  }));
}

// The memory moves when it grows, so no view of it is kept.
const fields = (struct: number): Uint32Array => new Uint32Array(zstd.memory.buffer, struct, 3);
const content = (struct: number, bytes: number): Uint8Array =>
  new Uint8Array(zstd.memory.buffer, struct + STRUCT_BYTES, bytes);

/** Unpacks any number of frames, and throws where they are damaged. */
export class ZstdStream {
  private readonly context: number;
  private readonly input: number;
  private wanted = 0;

  constructor() {
    if (!zstd) throw new Error('the zstd decoder has not been loaded');
    this.context = zstd.ZSTD_createDCtx();
    this.input = zstd.malloc(2 * (STRUCT_BYTES + BUFFER_BYTES));
  }

  *push(packed: Uint8Array): Generator<Uint8Array> {
    const { context, input } = this;
    const output = input + STRUCT_BYTES + BUFFER_BYTES;
    for (let at = 0; at < packed.length; at += BUFFER_BYTES) {
      const slice = packed.subarray(at, at + BUFFER_BYTES);
      content(input, slice.length).set(slice);
      fields(input).set([input + STRUCT_BYTES, slice.length, 0]);
      // The decoder leaves a frame's last byte unread until it has given all the content.
      while (fields(input)[2] < slice.length) {
        fields(output).set([output + STRUCT_BYTES, BUFFER_BYTES, 0]);
        this.wanted = zstd.ZSTD_decompressStream(context, output, input);
        if (this.wanted === -WINDOW_TOO_LARGE) throw new WindowError();
        if (this.wanted === -CHECKSUM_WRONG) throw new Error('its checksum is wrong');
        if (this.wanted < 0) throw new Error(`zstd error ${-this.wanted}`);
        yield content(output, fields(output)[2]).slice();
      }
    }
  }

  requireEnd(): void {
    if (this.wanted > 0) throw new Error('unexpected end of file');
  }

  close(): void {
    zstd.ZSTD_freeDCtx(this.context);
    zstd.free(this.input);
  }
}
