// Each epoch puts the blocks in a new order and cuts that into windows, and a window's samples are shuffled among
// themselves. A data set that fits in one window so gets a full shuffle.
import type { Block } from '../../data/block.js';
import { Random } from '../../random.js';
import type { Hand, Mixer, Place, StreamOptions } from './sample-stream.js';
import { extendShuffle, shuffledBlocks, withRoom } from './shuffle.js';

/** A data set of up to so many rows is decoded only once. */
const CACHED_ROWS = 1 << 22;

export class SeparateWindows implements Mixer {
  readonly handsInEpoch: number;
  private ofEpoch = { epoch: -1, windows: [] as number[][] };
  private readonly cache?: Block[];

  constructor(private readonly options: StreamOptions) {
    const { positions } = options.set.index;
    this.handsInEpoch = Math.ceil(positions / options.windowRows);
    if (positions <= Math.min(CACHED_ROWS, options.windowRows)) this.cache = [];
  }

  after({ epoch, window }: Place): Place {
    return window + 1 < this.handsInEpoch ? { epoch, window: window + 1 } : { epoch: epoch + 1, window: 0 };
  }

  async mix({ epoch, window }: Place, spare: Hand | undefined, signal: AbortSignal): Promise<Hand> {
    const { set, source, holdOut, stage } = this.options;
    const { words } = source.sampler;
    const blocks = this.windows(epoch)[window];
    const rows = blocks.reduce((sum, block) => sum + set.blockRows(block), 0);
    const names = [...this.options.names, epoch, window];
    const requests = blocks.map((number) => ({ number, holdOut, training: { stage, names: [...names, number] } }));
    const hand = { count: 0, samples: withRoom(spare?.samples, rows * words), order: withRoom(spare?.order, rows) };
    const random = new Random(...names);
    for await (const [, added] of source.samples(set, requests.values(), this.cache)) {
      signal.throwIfAborted();
      hand.samples.set(added, hand.count * words);
      extendShuffle(hand.order, hand.count, (hand.count += added.length / words), random);
    }
    return hand;
  }

  /** Of equal size, so that the last is as well mixed as the rest. */
  private windows(epoch: number): number[][] {
    if (this.ofEpoch.epoch === epoch) return this.ofEpoch.windows;
    const { set, names } = this.options;
    const count = this.handsInEpoch;
    const windows: number[][] = Array.from({ length: count }, () => []);
    let rows = 0;
    for (const number of shuffledBlocks(set, new Random(...names, epoch))) {
      windows[Math.min(count - 1, Math.floor((rows / set.index.positions) * count))].push(number);
      rows += set.blockRows(number);
    }
    this.ofEpoch = { epoch, windows };
    return windows;
  }
}
