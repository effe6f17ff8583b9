/** A bijective 32-bit mixer in which every input bit reaches every output bit. */
export function mix32(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
  return (value ^ (value >>> 16)) >>> 0;
}

/**
 * The sfc32 generator. A stream is named by any list of whole numbers, such as (seed, epoch, block), and lists that
 * differ anywhere give unrelated streams. Reproducing a net depends on this exact sequence.
 */
export class Random {
  private readonly state = Int32Array.of(1, 2, 3, 4);

  constructor(...names: number[]) {
    const { state } = this;
    for (const name of names) {
      for (const word of [name >>> 0, Math.floor(name / 2 ** 32)]) {
        for (let i = 0; i < 4; i++) state[i] = mix32(state[i] + mix32(word + state[(i + 3) % 4]));
      }
    }
  }

  uint32(): number {
    const { state } = this;
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result >>> 0;
  }

  /** Uniform in [0, 1). */
  float(): number {
    return this.uint32() / 2 ** 32;
  }

  /** A whole number in [0, limit). */
  below(limit: number): number {
    return Math.floor(this.float() * limit);
  }

  /** Shuffles in place. */
  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let i = items.length - 1; i > 0; i--) {
      const other = this.below(i + 1);
      const item = items[i];
      items[i] = items[other];
      items[other] = item;
    }
    return items;
  }
}
