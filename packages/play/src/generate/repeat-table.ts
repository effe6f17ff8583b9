import { totalmem } from 'node:os';
import { IgnError } from '@ign-train/base';
import { formatCount, type TaskOptions } from '@ign-train/base/internal';

const SLOTS_PER_MEGABYTE = 1 << 17;
const PROBES = 64;
/** One large allocation is zeroed only as it is used, where many small ones each provoke the collector. */
const MEGABYTES_PER_BUFFER = 256;
/** The engines and the system need the rest. */
const MAX_SHARE_OF_MEMORY = 0.75;
const HEAD_WORDS = 1 + SLOTS_PER_MEGABYTE / 32;

/** How many positions a table of this size holds before it starts to forget some. */
const repeatTableCapacity = (megabytes: number): number => (megabytes * SLOTS_PER_MEGABYTE * 3) / 4;

/** The 64-bit keys of the positions seen, in a fixed amount of memory. When it is crowded, a new key evicts an old one. */
export class RepeatTable {
  /** In parts, because one typed array cannot span the tens of gigabytes that a long run may ask for. */
  readonly #parts: Int32Array[] = [];

  constructor(megabytes: number) {
    try {
      for (let left = megabytes; left > 0; left -= MEGABYTES_PER_BUFFER) {
        const buffer = new ArrayBuffer(Math.min(left, MEGABYTES_PER_BUFFER) << 20);
        for (let at = 0; at < buffer.byteLength; at += 1 << 20)
          this.#parts.push(new Int32Array(buffer, at, 2 * SLOTS_PER_MEGABYTE));
      }
    } catch (cause) {
      throw new IgnError('OUT_OF_MEMORY', `there is no room for a repeat table of ${megabytes} MB`, { cause });
    }
  }

  /** Returns whether the position is new. */
  add({ keyLo, keyHi }: { keyLo: number; keyHi: number }): boolean {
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

  /** For each part, a count, then a bit for each slot that is in use, then those slots' keys. */
  *toBytes(): Generator<Uint8Array> {
    for (const keys of this.#parts) {
      const words = new Int32Array(HEAD_WORDS + keys.length);
      let end = HEAD_WORDS;
      for (let slot = 0; slot < SLOTS_PER_MEGABYTE; slot++) {
        if ((keys[2 * slot] | keys[2 * slot + 1]) === 0) continue;
        words[1 + (slot >> 5)] |= 1 << slot;
        words[end++] = keys[2 * slot];
        words[end++] = keys[2 * slot + 1];
      }
      words[0] = end - HEAD_WORDS;
      yield new Uint8Array(words.buffer, 0, 4 * end);
    }
  }

  /** Reads what `toBytes` gave into an empty table. `fill` gives the next words, or false if there are too few. */
  async load(fill: (words: Int32Array) => Promise<boolean>): Promise<boolean> {
    const head = new Int32Array(HEAD_WORDS);
    const stored = new Int32Array(2 * SLOTS_PER_MEGABYTE);
    for (const keys of this.#parts) {
      if (!(await fill(head)) || !(await fill(stored.subarray(0, head[0])))) return false;
      for (let word = 1, next = 0; word < HEAD_WORDS; word++) {
        for (let bits = head[word]; bits !== 0; bits &= bits - 1) {
          const slot = 32 * word - 1 - Math.clz32(bits & -bits);
          keys[2 * slot] = stored[next++];
          keys[2 * slot + 1] = stored[next++];
        }
      }
    }
    return true;
  }

  clear(): void {
    for (const part of this.#parts) part.fill(0);
  }
}

/** The table for a run of so many positions, or none for a size of 0. */
export function openRepeatTable(megabytes = 0, positions: number, { onWarning }: TaskOptions): RepeatTable | undefined {
  if (megabytes === 0) return undefined;
  // The system grants more than it has, and kills the run days later, when the table has filled.
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;
  const most = Math.floor(MAX_SHARE_OF_MEMORY * memory);
  if (megabytes > most) {
    const cause = `this machine has ${Math.floor(memory)} MB of memory`;
    throw new IgnError('BAD_SETTING', `--repeat-table ${megabytes}: ${cause}, so the table may take at most ${most}`);
  }
  const capacity = repeatTableCapacity(megabytes);
  if (positions > capacity) {
    const missed = 'a position that comes again after more than that may be kept twice';
    onWarning?.(`the repeat table holds about ${formatCount(capacity)} positions; ${missed}`);
  }
  return new RepeatTable(megabytes);
}
