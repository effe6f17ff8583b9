// A shuffle window that rolls over the blocks, epoch after epoch. Each block is shuffled when it is read, and then gives
// an equal slice to each of the next hands. What has been dealt is freed, so on average half of the window is in memory,
// where separate windows need two whole ones. Every shuffle is also small enough for the CPU's cache.
import { Random } from '../../random.js';
import type { BlockRequest } from './block-samples.js';
import type { Hand, Mixer, Place, StreamOptions } from './sample-stream.js';
import { readingOrder, shuffledOrder, withRoom } from './shuffle.js';

/** The hands that a block is spread over. */
const SPAN = 256;
/** The window starts at this many hands and then grows, so that the first step does not wait for all of it. */
const FIRST_SPAN = 32;
const PAGE_SAMPLES = 256;

/** A block with the hands that it is spread over. */
interface Spread extends BlockRequest {
  first: number;
  last: number;
}

interface HeldBlock {
  first: number;
  last: number;
  count: number;
  /** Those that have been dealt are gone. */
  pages: (Uint32Array | undefined)[];
}

/** Where a block's slice for this hand begins. */
const sliceStart = ({ first, last, count }: HeldBlock, hand: number): number =>
  Math.floor((count * Math.max(0, hand - first)) / (last + 1 - first));

export class RollingWindow implements Mixer {
  readonly handsInEpoch: number;
  private readonly handRows: number;
  private readonly words: number;
  private held: HeldBlock[] = [];
  private readonly freePages: Uint32Array[] = [];
  private incoming?: AsyncGenerator<[Spread, Uint32Array]>;

  constructor(private readonly options: StreamOptions) {
    const { positions } = options.set.index;
    this.handRows = Math.ceil(Math.min(options.windowRows, positions) / SPAN);
    this.handsInEpoch = Math.ceil(positions / this.handRows);
    this.words = options.source.sampler.words;
  }

  after({ window }: Place): Place {
    return { epoch: 0, window: window + 1 };
  }

  async mix({ window: hand }: Place, spare: Hand | undefined, signal: AbortSignal): Promise<Hand> {
    const { set, source, names } = this.options;
    this.incoming ??= source.samples(set, this.blocksFrom(hand));
    while (!(this.held.at(-1)?.first! > hand)) {
      const { value, done } = await this.incoming.next();
      signal.throwIfAborted();
      if (done) break;
      this.hold(...value, hand);
    }
    const count = this.held.reduce((sum, block) => sum + sliceStart(block, hand + 1) - sliceStart(block, hand), 0);
    const samples = withRoom(spare?.samples, count * this.words);
    let at = 0;
    for (const block of this.held) at = this.takeSlice(block, hand, samples, at);
    this.held = this.held.filter(({ last }) => last > hand);
    return { count, samples, order: shuffledOrder(spare?.order, count, new Random(...names, 0, hand)) };
  }

  /** Every block that has a slice for this hand or a later one, in order. */
  private *blocksFrom(hand: number): Generator<Spread> {
    const { set, holdOut, stage, names } = this.options;
    const { positions } = set.index;
    for (let epoch = Math.floor((Math.max(0, hand - FIRST_SPAN) * this.handRows) / positions); ; epoch++) {
      let rows = epoch * positions;
      for (const number of readingOrder(set, new Random(...names, epoch))) {
        const place = Math.floor(rows / this.handRows);
        rows += set.blockRows(number);
        const last = place + FIRST_SPAN;
        if (last < hand) continue;
        const first = Math.max(0, Math.ceil((place - FIRST_SPAN) / 2), last + 1 - SPAN);
        yield {
          number,
          holdOut,
          training: { stage, names: [...names, epoch, 0, number], isShuffled: true },
          first,
          last,
        };
      }
    }
  }

  private hold({ first, last }: Spread, samples: Uint32Array, hand: number): void {
    const block: HeldBlock = { first, last, count: samples.length / this.words, pages: [] };
    const pageWords = PAGE_SAMPLES * this.words;
    for (let page = Math.floor(sliceStart(block, hand) / PAGE_SAMPLES); page * PAGE_SAMPLES < block.count; page++) {
      const part = samples.subarray(page * pageWords, (page + 1) * pageWords);
      // A short page has its own memory, or tiny blocks would take far more than they hold.
      const memory = (part.length === pageWords && this.freePages.pop()) || new Uint32Array(part.length);
      memory.set(part);
      block.pages[page] = memory;
    }
    this.held.push(block);
  }

  /** Copies the block's slice for this hand to `at`, and gives the place after it. */
  private takeSlice(block: HeldBlock, hand: number, to: Uint32Array, at: number): number {
    const { words } = this;
    const end = sliceStart(block, hand + 1);
    for (let next = sliceStart(block, hand); next < end;) {
      const number = Math.floor(next / PAGE_SAMPLES);
      const start = next - number * PAGE_SAMPLES;
      const count = Math.min(end - next, PAGE_SAMPLES - start);
      const page = block.pages[number]!;
      to.set(page.subarray(start * words, (start + count) * words), at);
      at += count * words;
      next += count;
      if (start + count < PAGE_SAMPLES) continue;
      this.freePages.push(page);
      block.pages[number] = undefined;
    }
    return at;
  }
}
