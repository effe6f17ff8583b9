import { withRoom } from './shuffle.js';

/** Memory for samples, in pages that are used again once given back. Only pages that were used take real memory. */
export class SamplePages {
  /** It is replaced when it grows. */
  samples: Uint32Array;
  private readonly free: number[] = [];
  private used = 0;

  constructor(
    readonly pageSamples: number,
    private readonly words: number,
    expectedSamples: number,
  ) {
    this.samples = withRoom(undefined, expectedSamples * words);
  }

  /** Gives the number of the page's first sample. */
  take(): number {
    if (this.free.length) return this.free.pop()!;
    this.used += this.pageSamples;
    if (this.used * this.words > this.samples.length) {
      const old = this.samples;
      this.samples = withRoom(undefined, Math.ceil(1.25 * this.used) * this.words);
      this.samples.set(old);
    }
    return this.used - this.pageSamples;
  }

  giveBack(pages: number[]): void {
    for (const page of pages) this.free.push(page);
  }
}
