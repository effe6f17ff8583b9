import { IgnError } from '@ign-train/base';
import type { Board } from '../board/board.js';
import { Architecture, LATENT_ROWS } from './architecture.js';
import { architectureOf, HEADER_BYTES, isBigEndian, LINEAR_END, MAGIC } from './file-layout.js';
import { BIAS_SLOT, codesOf, patterns, PLIES, SCALE, SLOTS, slotTable } from './patterns.js';

/** The 20 bytes after the magic: version 3.2.5, and a zero date so that the same weights give the same file. */
const newHeader = (): Uint8Array => new Uint8Array(Uint32Array.of(3, 2, 5, 0, 0).buffer);

/** The score in whole discs that Edax derives from a raw value. */
export function discScore(raw: number): number {
  return Math.sign(raw) * Math.min(63, Math.floor((Math.abs(raw) + SCALE / 2) / SCALE)) || 0;
}

/** The tables of an `eval.dat`: linear weights for each ply and, for Edax FM, a latent row for each code of each pattern. */
export class PatternNet {
  readonly #sums: Int32Array;

  constructor(
    readonly weights: Int16Array,
    readonly latents: Int8Array = new Int8Array(),
    readonly header: Uint8Array = newHeader(),
    readonly architecture = new Architecture(Math.floor(latents.length / LATENT_ROWS)),
  ) {
    const { name, width, rows } = architecture;
    if (weights.length !== PLIES * SLOTS || latents.length !== width * rows)
      throw new IgnError('BAD_NET', `${name} has ${PLIES * SLOTS} weights and ${width * rows} latents`);
    this.#sums = new Int32Array(width);
  }

  /** Reads an `eval.dat`. `name` is for messages, and `arch` for a file from another trainer with only some patterns. */
  static parse<Net extends typeof PatternNet>(
    this: Net,
    bytes: Uint8Array,
    name = 'the net',
    arch?: string,
  ): InstanceType<Net> {
    const architecture = architectureOf(bytes, name, arch);
    const copy = new Uint8Array(bytes);
    const header = copy.subarray(MAGIC.length, HEADER_BYTES);
    const weights = new Int16Array(copy.buffer, HEADER_BYTES, PLIES * SLOTS);
    if (isBigEndian(bytes)) {
      for (const field of [0, 4, 8]) header.subarray(field, field + 4).reverse();
      header.subarray(12).reverse();
      weights.forEach((weight, at) => (weights[at] = (weight << 8) | ((weight >> 8) & 255)));
    }
    const latents = new Int8Array(copy.buffer, LINEAR_END, architecture.width * architecture.rows);
    return new this(weights, latents, header, architecture) as InstanceType<Net>;
  }

  /** K, the length of a latent row; 0 for plain Edax. */
  get width(): number {
    return this.architecture.width;
  }

  /** The final disc difference that the net expects for the side to move. */
  discs(board: Board): number {
    return this.raw(board) / SCALE;
  }

  /** The part of the value that plain Edax sees, in 1/128 disc for the side to move. */
  linear(board: Board): number {
    return this.sumWeights(codesOf(board), board.ply);
  }

  /** The whole value, in 1/128 disc for the side to move. */
  raw(board: Board): number {
    const codes = codesOf(board);
    return this.sumWeights(codes, board.ply) + this.pairs(codes);
  }

  /** The latent rows' part of the value, in 1/128 disc. Pattern p's code is at `first + p × stride`. */
  pairs(codes: ArrayLike<number>, first = 0, stride = 1): number {
    const { latents, width } = this;
    const earlier = this.#sums.fill(0);
    let pairs = 0;
    for (const { number, firstRow } of this.architecture.patterns) {
      const start = (firstRow + codes[first + number * stride]) * width;
      let products = 0;
      for (let lane = 0; lane < width; lane++) {
        const latent = latents[start + lane];
        products = (products + Math.imul(earlier[lane], latent)) | 0;
        earlier[lane] += latent;
      }
      pairs += products;
    }
    return (pairs / SCALE) | 0;
  }

  private sumWeights(codes: number[], ply: number): number {
    const slots = slotTable();
    return codes.reduce(
      (sum, code, pattern) => sum + this.weights[ply * SLOTS + slots[patterns[pattern].shape.firstCode + code]],
      this.weights[ply * SLOTS + BIAS_SLOT],
    );
  }
}
