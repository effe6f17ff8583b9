// A shuffle window that rolls over the blocks, epoch after epoch. Each block gives an equal slice to each of the next
// hands. What has been dealt is freed, so on average half of the window is in memory, where separate windows need two
// whole ones.
import { gatherSamples } from '@ign-train/kernels/internal';
import { Random } from '../../random.js';
import type { BlockRequest } from './block-samples.js';
import { SamplePages } from './sample-pages.js';
import type { Hand, Mixer, Place, StreamOptions } from './sample-stream.js';
import { goldenStride, readingOrder, withRoom } from './shuffle.js';

/** The hands that a block is spread over. */
const SPAN = 256;
/** The window starts at this many hands and then grows, so that the first step does not wait for all of it. */
const FIRST_SPAN = 16;
/** Half of a block's last page and of its first are idle, so pages are small beside a block. */
const PAGES_IN_BLOCK = 64;

/** A block with the hands that it is spread over. */
interface Spread extends BlockRequest {
  first: number;
  last: number;
}

interface HeldBlock {
  first: number;
  last: number;
  count: number;
  pages: number[];
}

/** Where a block's slice for this hand begins. */
const sliceStart = ({ first, last, count }: HeldBlock, hand: number): number =>
  Math.floor((count * Math.max(0, hand - first)) / (last + 1 - first));

export class RollingWindow implements Mixer {
  readonly handsInEpoch: number;
  private readonly handRows: number;
  private readonly words: number;
  private held: HeldBlock[] = [];
  private readonly memory: SamplePages;
  /** The pages that a hand is the last to use. */
  private readonly spent = new WeakMap<Hand, number[]>();
  private orderInBlock?: Uint32Array;
  private incoming?: AsyncGenerator<[Spread, Uint32Array]>;

  constructor(private readonly options: StreamOptions) {
    const { positions } = options.set.index;
    this.handRows = Math.ceil(Math.min(options.windowRows, positions) / SPAN);
    this.handsInEpoch = Math.ceil(positions / this.handRows);
    this.words = options.source.sampler.words;
    const pageSamples = Math.ceil(positions / options.set.blockCount / PAGES_IN_BLOCK);
    this.memory = new SamplePages(pageSamples, this.words, Math.ceil(0.6 * SPAN * this.handRows));
  }

  after({ window }: Place): Place {
    return { epoch: 0, window: window + 1 };
  }

  async mix({ window: hand }: Place, spare: Hand | undefined, signal: AbortSignal): Promise<Hand> {
    const { set, source } = this.options;
    if (spare) this.memory.giveBack(this.spent.get(spare)!);
    this.incoming ??= source.samples(set, this.blocksFrom(hand));
    while ((this.held.at(-1)?.first ?? 0) <= hand) {
      const { value, done } = await this.incoming.next();
      signal.throwIfAborted();
      if (done) break;
      this.hold(...value, hand);
    }
    const dealt = this.deal(hand, spare?.order);
    this.held = this.held.filter(({ last }) => last > hand);
    return dealt;
  }

  /** Every block that has a slice for this hand or a later one, in order. */
  private *blocksFrom(hand: number): Generator<Spread> {
    const { set, holdOut, stage, names } = this.options;
    const { positions } = set.index;
    // One order for all epochs, so that no block is in the window twice while another is missing.
    const order = readingOrder(set, new Random(...names));
    for (let epoch = Math.floor((Math.max(0, hand - FIRST_SPAN) * this.handRows) / positions); ; epoch++) {
      let rows = epoch * positions;
      for (const number of order) {
        const place = Math.floor(rows / this.handRows);
        rows += set.blockRows(number);
        const last = place + FIRST_SPAN;
        if (last < hand) continue;
        const first = Math.max(0, Math.ceil((place - FIRST_SPAN) / 2), last + 1 - SPAN);
        yield {
          number,
          holdOut,
          training: { stage, names: [...names, epoch, 0, number] },
          first,
          last,
        };
      }
    }
  }

  /** Each slice takes from all over the block, so that a game's positions fall evenly over the window. */
  private hold({ first, last, training }: Spread, samples: Uint32Array, hand: number): void {
    const { memory, words } = this;
    const { pageSamples } = memory;
    const count = samples.length / words;
    const block: HeldBlock = { first, last, count, pages: [] };
    const order = (this.orderInBlock = withRoom(this.orderInBlock, count));
    const stride = goldenStride(count);
    for (let i = 0, at = new Random(...training!.names, 0).below(count); i < count; i++) {
      order[i] = at;
      at += stride - count;
      at += count & (at >> 31);
    }
    const start = sliceStart(block, hand);
    for (let at = start - (start % pageSamples); at < count; at += pageSamples) {
      const page = (block.pages[at / pageSamples] = memory.take());
      const part = order.subarray(at, Math.min(count, at + pageSamples));
      gatherSamples(samples, part, words, memory.samples.subarray(page * words, (page + pageSamples) * words));
    }
    this.held.push(block);
  }

  /** The slices are interleaved, so that a batch of any size draws evenly on all the blocks. */
  private deal(hand: number, spareOrder?: Uint32Array): Hand {
    const { pageSamples, samples } = this.memory;
    const count = this.held.reduce((sum, block) => sum + sliceStart(block, hand + 1) - sliceStart(block, hand), 0);
    const order = withRoom(spareOrder, count);
    const stride = goldenStride(count);
    const spent: number[] = [];
    let at = 0;
    for (const block of this.held) {
      const end = sliceStart(block, hand + 1);
      for (let next = sliceStart(block, hand); next < end;) {
        const number = Math.floor(next / pageSamples);
        const pageEnd = Math.min(block.count, (number + 1) * pageSamples);
        const offset = block.pages[number] - number * pageSamples;
        for (const stop = Math.min(end, pageEnd); next < stop; next++) {
          order[at] = offset + next;
          at += stride - count;
          at += count & (at >> 31);
        }
        if (next === pageEnd) spent.push(block.pages[number]);
      }
    }
    const dealt = { count, samples, order };
    this.spent.set(dealt, spent);
    return dealt;
  }
}
