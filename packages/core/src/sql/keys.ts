import type { Block } from '../data/block.js';
import { mix32 } from '../random.js';

/** A 53-bit hash of the named columns for each row: as many bits as a number holds exactly. */
export function positionKeys(block: Block, keyColumns: readonly string[]): Float64Array {
  const low = new Int32Array(block.rows).fill(1);
  const high = new Int32Array(block.rows).fill(2);
  for (const name of keyColumns) {
    const { buffer, byteOffset, byteLength } = block.columns[name];
    const view = new DataView(buffer, byteOffset, byteLength);
    const width = byteLength / block.rows;
    const step = width % 4 === 0 ? 4 : 1;
    for (let row = 0, at = 0; row < block.rows; row++) {
      let a = low[row];
      let b = high[row];
      for (const end = at + width; at < end; at += step) {
        a = mix32(a ^ (step === 4 ? view.getInt32(at, true) : view.getUint8(at))) | 0;
        b = mix32((b + a) | 0) | 0;
        a = (a + b) | 0;
      }
      low[row] = a;
      high[row] = b;
    }
  }
  const keys = new Float64Array(block.rows);
  for (let row = 0; row < block.rows; row++) keys[row] = (high[row] >>> 11) * 2 ** 32 + (low[row] >>> 0);
  return keys;
}

/**
 * Counts distinct keys in fixed memory. It is exact until its table is three quarters full. From then on it keeps only
 * the keys below a limit, halved as often as needed, and scales their count up.
 */
export class DistinctCounter {
  private table: Float64Array;
  private kept = 0;
  private limit = 2 ** 53;

  /** `slots` is a power of two. */
  constructor(slots = 1 << 23) {
    this.table = new Float64Array(slots);
  }

  get exact(): boolean {
    return this.limit === 2 ** 53;
  }

  get count(): number {
    return this.kept * (2 ** 53 / this.limit);
  }

  add(keys: Float64Array): void {
    for (let i = 0; i < keys.length; i++) {
      // 0 marks a free slot.
      this.insert(keys[i] || 1);
      if (4 * this.kept < 3 * this.table.length) continue;
      const old = this.table;
      this.table = new Float64Array(old.length);
      this.kept = 0;
      this.limit /= 2;
      for (let slot = 0; slot < old.length; slot++) if (old[slot] !== 0) this.insert(old[slot]);
    }
  }

  private insert(key: number): void {
    if (key >= this.limit) return;
    const { table } = this;
    let slot = key & (table.length - 1);
    while (table[slot] !== 0 && table[slot] !== key) slot = (slot + 1) & (table.length - 1);
    if (table[slot] === 0) this.kept++;
    table[slot] = key;
  }
}
