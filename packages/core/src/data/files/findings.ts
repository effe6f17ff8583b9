import { IgnError } from '@ign-train/base';
import { type ErrorCode } from '@ign-train/base/internal';
import type { Input } from './input.js';

export interface Place {
  /** In bytes, after unpacking. */
  offset: number;
  line?: number;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** What `Findings` holds, in a form that passes between threads. */
export interface Found {
  skipped: number;
  firstProblem?: string;
  notes: Set<string>;
  tallies: Map<string, { count: number; example?: string }>;
}

const nothing = (): Found => ({ skipped: 0, notes: new Set(), tallies: new Map() });

/** What went wrong, or was left unread, in one file. The files in an archive share one. */
export class Findings {
  private found = nothing();

  constructor(
    readonly path: string,
    /** Undefined where no option would skip a bad record. */
    readonly skipBad?: boolean,
  ) {}

  get skipped(): number {
    return this.found.skipped;
  }

  /** Hands over what was found in a part of the file, and starts afresh. */
  take(): Found {
    const { found } = this;
    this.found = nothing();
    return found;
  }

  add({ skipped, firstProblem, notes, tallies }: Found): void {
    this.found.skipped += skipped;
    this.found.firstProblem ??= firstProblem;
    for (const note of notes) this.warn(note);
    for (const [message, { count, example }] of tallies) this.tally(message, () => example, count);
  }

  /** Stops at a bad record, or counts it. */
  bad(input: Input, at: Place | string, cause: string, code: ErrorCode = 'BAD_RECORD'): void {
    const { origin, damage, ended } = input;
    const place =
      typeof at === 'string'
        ? at
        : `${at.line ? `line ${at.line}, ` : ''}offset ${at.offset}${origin.packed ? ' after decompression' : ''}`;
    const problem = `${origin.path}: ${place}: ${cause}${ended && damage && damage !== cause ? `; ${damage}` : ''}`;
    if (!this.skipBad)
      throw new IgnError(
        code,
        `${problem}${this.skipBad === false ? ' (--skip-bad skips and counts bad records)' : ''}`,
      );
    this.found.firstProblem ??= problem.slice(`${this.path}: `.length);
    this.found.skipped++;
  }

  /** Reads some content. Damage to its packing is a bad record, unless one was already met on its account. */
  async *within<T>(input: Input, reader: AsyncIterable<T>): AsyncGenerator<T> {
    const { skipped } = this;
    yield* reader;
    if (input.damage && this.skipped === skipped) this.bad(input, input, input.damage);
  }

  warn(message: string): void {
    this.found.notes.add(message);
  }

  /** Counts cases. In `message`, `{noun}` stands for the count. */
  tally(message: string, example?: () => string | undefined, count = 1): void {
    const tally = this.found.tallies.get(message);
    if (tally) tally.count += count;
    else this.found.tallies.set(message, { count, example: example?.() });
  }

  countOf(message: string): number {
    return this.found.tallies.get(message)?.count ?? 0;
  }

  /** Each starts with the file's path. */
  warnings(): string[] {
    const { skipped, firstProblem } = this.found;
    const tallied = [...this.found.tallies].map(
      ([message, { count, example }]) =>
        message.replace(/\{(.*?)\}/, (_, noun) => counted(count, noun)) + (example ? `; the first is ${example}` : ''),
    );
    const bad = skipped > 0 ? [`skipped ${counted(skipped, 'bad record')}; the first is at ${firstProblem}`] : [];
    return [...bad, ...this.found.notes, ...tallied].map((warning) => `${this.path}: ${warning}`);
  }
}
