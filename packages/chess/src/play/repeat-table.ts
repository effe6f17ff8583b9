import { IgnError } from '@ign-train/base';
import type { Board } from '../board/board.js';

const SLOTS_PER_MEGABYTE = 1 << 17;
const PROBES = 64;

/** How many positions a table of this size holds before it starts to forget some. */
export const repeatTableCapacity = (megabytes: number): number => (megabytes * SLOTS_PER_MEGABYTE * 3) / 4;

/** The 64-bit keys of the positions seen, in a fixed amount of memory. When it is crowded, a new key evicts an old one. */
export class RepeatTable {
  /** In parts, because one typed array cannot span the tens of gigabytes that a long run may ask for. */
  readonly #parts: Int32Array[];

  constructor(megabytes: number) {
    try {
      this.#parts = Array.from({ length: megabytes }, () => new Int32Array(2 * SLOTS_PER_MEGABYTE));
    } catch (cause) {
      throw new IgnError('OUT_OF_MEMORY', `there is no room for a repeat table of ${megabytes} MB`, { cause });
    }
  }

  /** Returns whether the position is new. */
  add({ keyLo, keyHi }: Pick<Board, 'keyLo' | 'keyHi'>): boolean {
    const keys = this.#parts[(keyHi >>> 0) % this.#parts.length];
    const slot = (probe: number): number => 2 * ((keyLo + probe) & (SLOTS_PER_MEGABYTE - 1));
    let at = slot(0);
    for (let probe = 1; keys[at] !== 0 || keys[at + 1] !== 0; probe++) {
      if (keys[at] === keyLo && keys[at + 1] === keyHi) return false;
      at = slot(probe % PROBES);
      if (probe === PROBES) break;
    }
    keys[at] = keyLo;
    keys[at + 1] = keyHi;
    return true;
  }
}
