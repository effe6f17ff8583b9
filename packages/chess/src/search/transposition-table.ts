import { IgnError } from '@ign-train/base';
import type { Board } from '../board/board.js';
import { NO_MOVE } from '../board/types.js';
import { MATE_BOUND } from './scores.js';

/** What a stored score says of the true one. Exact is both. */
export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;
export const EXACT = 3;

export const DEFAULT_HASH_MB = 16;
export const MAX_HASH_MB = 2048;

/** An entry is four words: the key's halves; evaluation and move; score, depth, age and bound. */
const ENTRY_BYTES = 16;

export class TranspositionTable {
  private readonly words: Int32Array;
  private readonly mask: number;
  private age = 0;

  /** Takes the largest power of two of entries that fits. */
  constructor(megabytes: number) {
    if (!(Number.isInteger(megabytes) && megabytes >= 1 && megabytes <= MAX_HASH_MB)) {
      throw new IgnError('BAD_ENGINE_OPTION', `Hash needs a whole number from 1 to ${MAX_HASH_MB}`);
    }
    const entries = 1 << (31 - Math.clz32((megabytes * 2 ** 20) / ENTRY_BYTES));
    this.words = new Int32Array(4 * entries);
    this.mask = entries - 1;
  }

  clear(): void {
    this.words.fill(0);
    this.age = 0;
  }

  newSearch(): void {
    this.age = (this.age + 1) & 63;
  }

  /** The position's entry, or -1. Read it before anything more is stored. */
  find({ keyLo, keyHi }: Board): number {
    const entry = (keyLo & this.mask) << 2;
    return this.words[entry] === keyLo && this.words[entry + 1] === keyHi ? entry : -1;
  }

  move(entry: number): number {
    return this.words[entry + 2] & 0xffff;
  }

  evaluation(entry: number): number {
    return this.words[entry + 2] >> 16;
  }

  /** Mates are stored as distances from the position, and scored as distances from the root. */
  score(entry: number, ply: number): number {
    const score = this.words[entry + 3] >> 16;
    return score > MATE_BOUND ? score - ply : score < -MATE_BOUND ? score + ply : score;
  }

  depth(entry: number): number {
    return (this.words[entry + 3] >> 8) & 0xff;
  }

  bound(entry: number): number {
    return this.words[entry + 3] & 3;
  }

  /** Whether the entry's score stands in for a search with this window. */
  settles(entry: number, ply: number, alpha: number, beta: number): boolean {
    const score = this.score(entry, ply);
    const needed = score >= beta ? LOWER_BOUND : score <= alpha ? UPPER_BOUND : EXACT;
    return (this.bound(entry) & needed) === needed;
  }

  store(
    board: Board,
    ply: number,
    depth: number,
    bound: number,
    score: number,
    move: number,
    evaluation: number,
  ): void {
    const { words } = this;
    const entry = (board.keyLo & this.mask) << 2;
    const isRecent = ((words[entry + 3] >> 2) & 63) === this.age;
    if (isRecent && bound !== EXACT && depth + 3 < this.depth(entry)) return;
    if (move === NO_MOVE && this.find(board) >= 0) move = this.move(entry);
    const stored = score > MATE_BOUND ? score + ply : score < -MATE_BOUND ? score - ply : score;
    words[entry] = board.keyLo;
    words[entry + 1] = board.keyHi;
    words[entry + 2] = (evaluation << 16) | move;
    words[entry + 3] = (stored << 16) | (depth << 8) | (this.age << 2) | bound;
  }

  /** How much of the table this search has filled, in thousandths. */
  permilleFull(): number {
    let used = 0;
    for (let entry = 0; entry < 4000; entry += 4) {
      if (this.bound(entry) !== 0 && ((this.words[entry + 3] >> 2) & 63) === this.age) used++;
    }
    return used;
  }
}
