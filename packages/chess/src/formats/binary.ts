// The loops that binary formats share.
import { Decoding, type Reading, type Span } from './format.js';

/**
 * Decodes the record, chain or game at `at`, and returns where the next one starts or else what is wrong. After a
 * problem the caller takes back any rows that were added.
 */
export type Decoder = (bytes: Buffer, at: number, into: Decoding) => number | string;

export const CUT_OFF = 'the record is cut off';

/** Reads a file of records that all have `size` bytes. */
export async function* readFixed(reading: Reading, size: number, decode: Decoder): AsyncGenerator<undefined> {
  const { input } = reading;
  for (let bytes; (bytes = await input.fill(size * reading.blockRows)).length > 0;) {
    const end = Math.min(bytes.length, size * reading.blockRows);
    for (let at = 0; at < end; at += size) {
      const next = at + size > end ? CUT_OFF : decode(bytes, at, reading);
      if (typeof next === 'string') reading.bad({ offset: input.offset + at }, next);
    }
    input.skip(end);
    yield;
  }
}

/** Whether at least half of the first records decode. */
export function looksFixed(head: Buffer, size: number, decode: Decoder): boolean {
  const records = Math.min(256, Math.floor(head.length / size));
  const trial = new Decoding();
  for (let record = 0; record < records; record++) decode(head, record * size, trial);
  return records > 0 && 2 * trial.out.rows >= records;
}

/** Reads games or chains, which vary in length. After damage it tries each following byte until one decodes again. */
export class RunScanner {
  /** Whether the last attempt failed. A stretch of damage is reported once. */
  lost = false;

  constructor(
    private readonly reading: Reading,
    private readonly decode: Decoder,
  ) {}

  /** Decodes what starts before `until` in `bytes`, which start at the input's offset, and moves the input past it. */
  *scan(bytes: Buffer, until: number): Generator<Span> {
    const { reading } = this;
    const { input, out } = reading;
    let start = 0;
    let at = 0;
    const span = (): Span => ({ offset: input.offset + start, bytes: at - start });
    while (at < until) {
      const { rows } = out;
      const next = this.decode(bytes, at, reading);
      if (typeof next === 'number') {
        this.lost = false;
        at = next;
        if (out.rows < reading.blockRows) continue;
        yield span();
      } else {
        out.rows = rows;
        this.report(input.offset + at, next);
        if (at > start) yield span();
        at++;
      }
      start = at;
    }
    if (at > start) yield span();
    input.skip(at);
  }

  report(offset: number, cause: string): void {
    if (!this.lost) this.reading.bad({ offset }, cause);
    this.lost = true;
  }
}
