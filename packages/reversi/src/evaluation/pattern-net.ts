import type { Board } from '../board/board.js';
import { IgnError } from '@ign-train/base';
import { BIAS_SLOT, codesOf, LATENT_ROWS, PATTERNS, patterns, PLIES, SCALE, SLOTS, slotTable } from './patterns.js';

export const MAGIC = 'XADELAVE';
const BIG_ENDIAN_MAGIC = 'EDAXEVAL';
const HEADER_BYTES = 28;
const LINEAR_END = HEADER_BYTES + 2 * PLIES * SLOTS;
const MAX_FILE_WIDTH = 256;
export const MAX_FILE_BYTES = LINEAR_END + MAX_FILE_WIDTH * LATENT_ROWS;

/** The 20 bytes after the magic: version 3.2.5, and a zero date so that the same weights give the same file. */
const newHeader = (): Uint8Array => new Uint8Array(Uint32Array.of(3, 2, 5, 0, 0).buffer);

/** The score in whole discs that Edax derives from a raw value. */
export function discScore(raw: number): number {
  return Math.sign(raw) * Math.min(63, Math.floor((Math.abs(raw) + SCALE / 2) / SCALE)) || 0;
}

/** The tables of an `eval.dat`: linear weights for each ply and, for Edax FM, a latent row for each code of each pattern. */
export class PatternNet {
  /** K, the length of a latent row; 0 for plain Edax. */
  readonly width: number;

  constructor(
    readonly weights: Int16Array,
    readonly latents: Int8Array = new Int8Array(),
    readonly header: Uint8Array = newHeader(),
  ) {
    this.width = latents.length / LATENT_ROWS;
    if (weights.length !== PLIES * SLOTS || !Number.isInteger(this.width)) {
      throw new IgnError('BAD_NET', `expected ${PLIES * SLOTS} weights and a multiple of ${LATENT_ROWS} latents`);
    }
  }

  /** `name` is for messages. */
  static parse<Net extends typeof PatternNet>(this: Net, bytes: Uint8Array, name = 'the net'): InstanceType<Net> {
    const magic = magicOf(bytes);
    if (!hasMagic(bytes)) {
      const found = `${JSON.stringify(magic.replace(/[^ -~]/g, '.'))} (${hex(bytes.subarray(0, MAGIC.length))})`;
      throw new IgnError('BAD_NET', `${name}: an eval.dat starts with the magic "${MAGIC}", but found ${found}`);
    }
    if (widthOfSize(bytes.length) === undefined) {
      throw new IgnError(
        'BAD_NET',
        `${name}: found ${bytes.length} bytes, but an eval.dat has ${LINEAR_END} and ${LATENT_ROWS} more for each ` +
          `latent lane (${LINEAR_END + 32 * LATENT_ROWS} with K = 32)`,
      );
    }
    const copy = new Uint8Array(bytes);
    const header = copy.subarray(MAGIC.length, HEADER_BYTES);
    const weights = new Int16Array(copy.buffer, HEADER_BYTES, PLIES * SLOTS);
    if (magic === BIG_ENDIAN_MAGIC) {
      for (const field of [0, 4, 8]) header.subarray(field, field + 4).reverse();
      header.subarray(12).reverse();
      weights.forEach((weight, at) => (weights[at] = (weight << 8) | ((weight >> 8) & 255)));
    }
    return new this(weights, new Int8Array(copy.buffer, LINEAR_END), header) as InstanceType<Net>;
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

export const hasMagic = (bytes: Uint8Array): boolean => [MAGIC, BIG_ENDIAN_MAGIC].includes(magicOf(bytes));

const magicOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, MAGIC.length));

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export function widthOfSize(bytes: number): number | undefined {
  const width = (bytes - LINEAR_END) / LATENT_ROWS;
  return Number.isInteger(width) && width >= 0 && width <= MAX_FILE_WIDTH ? width : undefined;
}
