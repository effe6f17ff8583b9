import { readLimited, withFile } from '@ign-train/base/internal';
import type { NetFile, OnnxGraph } from '@ign-train/core/internal';
import { Board, PatternNet } from '@ign-train/reversi';
import { hasMagic, MAGIC, MAX_FILE_BYTES, trailerOf, widthOfSize } from '@ign-train/reversi/internal';
import { fmGraph } from './to-onnx.js';

/** Edax's `eval.dat` as a file that the toolkit opens, describes and writes. */
export class EvalFile extends PatternNet implements NetFile {
  readonly arch = this.architecture.name;

  /** Whether the bytes have the magic of an `eval.dat`, or at least the size of one. */
  static resembles(bytes: Uint8Array): boolean {
    return hasMagic(bytes) || widthOfSize(bytes.length) !== undefined;
  }

  static async read(path: string, arch?: string): Promise<EvalFile> {
    return EvalFile.parse(await readLimited(path, MAX_FILE_BYTES), path, arch);
  }

  toBytes(): Uint8Array {
    const parts = [this.header, this.weights, this.latents];
    const views = parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
    return Buffer.concat([Buffer.from(MAGIC), ...views, Buffer.from(trailerOf(this.architecture))]);
  }

  toOnnx(): OnnxGraph {
    return fmGraph(this);
  }

  describe(): Record<string, unknown> {
    const header = Buffer.from(this.header);
    const version = [0, 4, 8].map((offset) => header.readUInt32LE(offset)).join('.');
    return { k: this.width, version, build: this.architecture.constants };
  }

  evaluate(position: string): number {
    return this.raw(Board.parse(position));
  }
}

/** Whether a file starts with the magic of an `eval.dat`. */
export function isEvalFile(path: string): Promise<boolean> {
  return withFile(path, async (file) =>
    hasMagic((await file.read(Buffer.alloc(MAGIC.length), 0, MAGIC.length, 0)).buffer),
  );
}
