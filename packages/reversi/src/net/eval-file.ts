import { IgnError } from '@ign-train/base';
import { readLimited, withFile } from '@ign-train/base/internal';
import type { NetFile } from '@ign-train/core';
import type { OnnxGraph } from '@ign-train/core/internal';
import { Board } from '../board/board.js';
import { BIAS_SLOT, codesOf, LATENT_ROWS, PATTERNS, patterns, PLIES, SCALE, SLOTS, slotTable } from './patterns.js';
import { fmGraph } from './to-onnx.js';

const MAGIC = 'XADELAVE';
const BIG_ENDIAN_MAGIC = 'EDAXEVAL';
const HEADER_BYTES = 28;
const LINEAR_END = HEADER_BYTES + 2 * PLIES * SLOTS;
/** Edax adds the squares of the lanes' sums in 32 bits, and 62 × (46 × 128)² would not fit. */
export const MAX_SAFE_WIDTH = 61;
const MAX_FILE_WIDTH = 256;

export const archOf = (width: number): string => (width ? `edax-fm-${width}` : 'edax-linear');

/** The 20 bytes after the magic: version 3.2.5, and a zero date so that the same weights give the same file. */
const newHeader = (): Uint8Array => new Uint8Array(Uint32Array.of(3, 2, 5, 0, 0).buffer);

/** The score in whole discs that Edax derives from a raw value. */
export function discScore(raw: number): number {
  return Math.sign(raw) * Math.min(63, Math.floor((Math.abs(raw) + SCALE / 2) / SCALE)) || 0;
}

/** Edax's `eval.dat`: linear weights for each ply and, for Edax FM, a latent row for each code of each pattern. */
export class EvalFile implements NetFile {
  /** K, the length of a latent row; 0 for plain Edax. */
  readonly width: number;
  readonly arch: string;

  constructor(
    readonly weights: Int16Array,
    readonly latents: Int8Array = new Int8Array(),
    readonly header: Uint8Array = newHeader(),
  ) {
    this.width = latents.length / LATENT_ROWS;
    this.arch = archOf(this.width);
    if (weights.length !== PLIES * SLOTS || !Number.isInteger(this.width)) {
      throw new IgnError('BAD_NET', `expected ${PLIES * SLOTS} weights and a multiple of ${LATENT_ROWS} latents`);
    }
  }

  /** Whether the bytes have the magic of an `eval.dat`, or at least the size of one. */
  static resembles(bytes: Uint8Array): boolean {
    return hasMagic(bytes) || widthOfSize(bytes.length) !== undefined;
  }

  /** `path` is for messages. */
  static parse(bytes: Uint8Array, path: string): EvalFile {
    const magic = magicOf(bytes);
    if (!hasMagic(bytes)) {
      const found = `${JSON.stringify(magic.replace(/[^ -~]/g, '.'))} (${Buffer.from(magic, 'latin1').toString('hex')})`;
      throw new IgnError('BAD_NET', `${path}: an eval.dat starts with the magic "${MAGIC}", but found ${found}`);
    }
    if (widthOfSize(bytes.length) === undefined) {
      throw new IgnError(
        'BAD_NET',
        `${path}: found ${bytes.length} bytes, but an eval.dat has ${LINEAR_END} and ${LATENT_ROWS} more for each ` +
          `latent lane (${LINEAR_END + 32 * LATENT_ROWS} with K = 32)`,
      );
    }
    const { buffer } = new Uint8Array(bytes);
    if (magic === BIG_ENDIAN_MAGIC) {
      Buffer.from(buffer, 8, 12).swap32();
      Buffer.from(buffer, 20, 8).swap64();
      Buffer.from(buffer, HEADER_BYTES, LINEAR_END - HEADER_BYTES).swap16();
    }
    const weights = new Int16Array(buffer, HEADER_BYTES, PLIES * SLOTS);
    return new EvalFile(weights, new Int8Array(buffer, LINEAR_END), new Uint8Array(buffer, 8, HEADER_BYTES - 8));
  }

  static async read(path: string): Promise<EvalFile> {
    return EvalFile.parse(await readLimited(path, LINEAR_END + MAX_FILE_WIDTH * LATENT_ROWS), path);
  }

  toBytes(): Uint8Array {
    const parts = [this.header, this.weights, this.latents];
    const views = parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
    return Buffer.concat([Buffer.from(MAGIC), ...views]);
  }

  toOnnx(): OnnxGraph {
    return fmGraph(this);
  }

  describe(): Record<string, unknown> {
    const header = Buffer.from(this.header);
    return { k: this.width, version: [0, 4, 8].map((offset) => header.readUInt32LE(offset)).join('.') };
  }

  evaluate(position: string): number {
    return this.raw(Board.parse(position));
  }

  /** The part of the value that plain Edax sees, in 1/128 disc for the side to move. */
  linear(board: Board): number {
    return this.sumWeights(codesOf(board), board.ply);
  }

  /** The whole value, in 1/128 disc for the side to move. */
  raw(board: Board): number {
    const { latents, width } = this;
    const codes = codesOf(board);
    const earlier = Array<number>(width).fill(0);
    let pairs = 0;
    for (let pattern = 0; pattern < PATTERNS; pattern++) {
      const start = (patterns[pattern].firstRow + codes[pattern]) * width;
      for (let lane = 0; lane < width; lane++) {
        pairs += earlier[lane] * latents[start + lane];
        earlier[lane] += latents[start + lane];
      }
    }
    return this.sumWeights(codes, board.ply) + Math.trunc(pairs / SCALE);
  }

  private sumWeights(codes: number[], ply: number): number {
    const slots = slotTable();
    return codes.reduce(
      (sum, code, pattern) => sum + this.weights[ply * SLOTS + slots[patterns[pattern].shape.firstCode + code]],
      this.weights[ply * SLOTS + BIAS_SLOT],
    );
  }
}

/** Whether a file starts with the magic of an `eval.dat`. */
export function isEvalFile(path: string): Promise<boolean> {
  return withFile(path, async (file) =>
    hasMagic((await file.read(Buffer.alloc(MAGIC.length), 0, MAGIC.length, 0)).buffer),
  );
}

const hasMagic = (bytes: Uint8Array): boolean => [MAGIC, BIG_ENDIAN_MAGIC].includes(magicOf(bytes));

const magicOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 8));

function widthOfSize(bytes: number): number | undefined {
  const width = (bytes - LINEAR_END) / LATENT_ROWS;
  return Number.isInteger(width) && width >= 0 && width <= MAX_FILE_WIDTH ? width : undefined;
}
