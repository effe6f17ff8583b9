import { IgnError, type ErrorCode } from '@ign-train/base';
import type { Input } from './input.js';

export interface Place {
  /** In bytes, after unpacking. */
  offset: number;
  line?: number;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** What went wrong, or was left unread, in one file. The files in an archive share one. */
export class Findings {
  skipped = 0;
  private firstProblem?: string;
  private readonly notes = new Set<string>();
  private readonly tallies = new Map<string, { count: number; example?: string }>();

  constructor(
    private readonly path: string,
    /** Undefined where no option would skip a bad record. */
    private readonly skipBad?: boolean,
  ) {}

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
    this.firstProblem ??= problem.slice(`${this.path}: `.length);
    this.skipped++;
  }

  /** Reads some content. Damage to its packing is a bad record, unless one was already met on its account. */
  async *within<T>(input: Input, reader: AsyncIterable<T>): AsyncGenerator<T> {
    const { skipped } = this;
    yield* reader;
    if (input.damage && this.skipped === skipped) this.bad(input, input, input.damage);
  }

  warn(message: string): void {
    this.notes.add(message);
  }

  /** Counts one case. In `message`, `{noun}` stands for the count. */
  tally(message: string, example?: () => string): void {
    const tally = this.tallies.get(message);
    if (tally) tally.count++;
    else this.tallies.set(message, { count: 1, example: example?.() });
  }

  countOf(message: string): number {
    return this.tallies.get(message)?.count ?? 0;
  }

  /** Each starts with the file's path. */
  warnings(): string[] {
    const { skipped, firstProblem } = this;
    const tallied = [...this.tallies].map(
      ([message, { count, example }]) =>
        message.replace(/\{(.*?)\}/, (_, noun) => counted(count, noun)) + (example ? `; the first is ${example}` : ''),
    );
    const bad = skipped > 0 ? [`skipped ${counted(skipped, 'bad record')}; the first is at ${firstProblem}`] : [];
    return [...bad, ...this.notes, ...tallied].map((warning) => `${this.path}: ${warning}`);
  }
}
