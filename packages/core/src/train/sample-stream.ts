// An endless shuffled stream of one data set's samples. Each epoch puts the blocks in a new order and cuts that into
// windows that fit in memory; a window's samples are shuffled among themselves. All of it follows from the seed, the
// epoch and the window's number, so a checkpoint holds only a cursor.
import type { Block } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import { Random } from '../random.js';
import { sampleBlock, type BlockReaders } from './block-samples.js';
import type { Sampler } from './family.js';
import { noUsablePositions, type HoldOut } from './split.js';

export interface Cursor {
  epoch: number;
  window: number;
  offset: number;
}

export interface StreamOptions {
  set: DataSet;
  sampler: Sampler;
  holdOut?: HoldOut;
  /** The seed, and whatever sets this stream apart from others. */
  names: number[];
  windowRows: number;
  readers?: BlockReaders;
  /** Sees the samples of the very first window. */
  onFirstWindow?: (samples: Uint32Array) => void;
}

interface Window {
  epoch: number;
  number: number;
  isLastOfEpoch: boolean;
  count: number;
  samples: Uint32Array;
  order: Uint32Array;
}

export class SampleStream {
  private current?: Window;
  private next?: Promise<Window>;
  private offset: number;
  private spare?: Window;
  private closed = false;
  private windowsOfEpoch = { epoch: -1, windows: [] as number[][] };
  /** A data set that fits in one window is read only once. */
  private readonly cache?: Block[];

  constructor(
    private readonly options: StreamOptions,
    private readonly start: Cursor = { epoch: 0, window: 0, offset: 0 },
  ) {
    if (options.set.index.positions <= options.windowRows) this.cache = [];
    this.offset = start.offset;
    this.next = handledLater(this.load(start.epoch, start.window));
  }

  get cursor(): Cursor {
    return this.current ? { epoch: this.current.epoch, window: this.current.number, offset: this.offset } : this.start;
  }

  /** `stillWanted` is the most samples that will be asked for from now on, so that no window is read in vain. */
  async fill(batch: Uint32Array, stillWanted = Infinity): Promise<void> {
    const { words } = this.options.sampler;
    for (let at = 0, emptyWindows = 0; at < batch.length;) {
      if (!this.current || this.offset >= this.current.count) {
        await this.advance(stillWanted);
        // Random skipping can empty a tiny window by chance, but not this many times.
        if (
          emptyWindows++ >
          2 * this.windowsOfEpoch.windows.length + (this.options.set.index.positions < 1e4 ? 2000 : 0)
        ) {
          throw noUsablePositions(this.options.set, 'training');
        }
        continue;
      }
      const { samples, order, count } = this.current;
      const end = Math.min(count, this.offset + (batch.length - at) / words);
      at = gather(samples, order.subarray(this.offset, end), words, batch, at);
      this.offset = end;
      emptyWindows = 0;
    }
  }

  /** Stops reading ahead. */
  async close(): Promise<void> {
    this.closed = true;
    await this.next?.catch(() => {});
  }

  private async advance(stillWanted: number): Promise<void> {
    const window = await (this.next ?? this.loadAfter(this.current!));
    if (this.current) this.offset = 0;
    [this.spare, this.current] = [this.current, window];
    this.next = window.count - this.offset < stillWanted ? handledLater(this.loadAfter(window)) : undefined;
  }

  private loadAfter({ epoch, number, isLastOfEpoch }: Window): Promise<Window> {
    return isLastOfEpoch ? this.load(epoch + 1, 0) : this.load(epoch, number + 1);
  }

  private async readBlock(number: number): Promise<Block> {
    const block = this.cache?.[number] ?? (await this.options.set.readBlock(number));
    if (this.cache) this.cache[number] = block;
    return block;
  }

  private windows(epoch: number): number[][] {
    const { set, names, windowRows } = this.options;
    if (this.windowsOfEpoch.epoch === epoch) return this.windowsOfEpoch.windows;
    // Of equal size, so that the last is as well mixed as the rest.
    const count = Math.ceil(set.index.positions / windowRows);
    const windows: number[][] = Array.from({ length: count }, () => []);
    let rows = 0;
    for (const number of new Random(...names, epoch).shuffle([...set.blocks.keys()])) {
      windows[Math.min(count - 1, Math.floor((rows / set.index.positions) * count))].push(number);
      rows += set.blocks[number].rows;
    }
    this.windowsOfEpoch = { epoch, windows };
    return windows;
  }

  private async load(epoch: number, number: number): Promise<Window> {
    const { set, sampler, holdOut, names, readers, onFirstWindow } = this.options;
    const windows = this.windows(epoch);
    const rowCount = windows[number].reduce((sum, block) => sum + set.blocks[block].rows, 0);
    const capacity = Math.ceil(1.05 * rowCount);
    const { samples, order } =
      this.spare && this.spare.order.length >= rowCount
        ? this.spare
        : { samples: new Uint32Array(capacity * sampler.words), order: new Uint32Array(capacity) };
    const random = new Random(...names, epoch, number);
    const requests = windows[number].map((block) => ({
      number: block,
      holdOut,
      names: [...names, epoch, number, block],
    }));
    const ahead: Promise<Uint32Array>[] = [];
    let count = 0;
    for (let i = 0, asked = 0; i < requests.length && !this.closed; i++) {
      for (; readers && asked < Math.min(requests.length, i + 2 * readers.count); asked++)
        ahead.push(handledLater(readers.read(set, requests[asked])));
      const to = samples.subarray(count * sampler.words);
      const added = await (ahead.shift() ??
        sampleBlock(set, await this.readBlock(requests[i].number), sampler, requests[i], to));
      if (readers) to.set(added);
      if (epoch === 0 && number === 0) onFirstWindow?.(added);
      count = extendShuffle(order, count, count + added.length / sampler.words, random);
      await new Promise(setImmediate);
    }
    return { epoch, number, isLastOfEpoch: number + 1 === windows.length, count, samples, order };
  }
}

/** For work that is started ahead: its failure surfaces when its result is needed. */
function handledLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/** Fisher-Yates from the inside out, which needs no second pass over a full window. */
function extendShuffle(order: Uint32Array, start: number, end: number, random: Random): number {
  // Drawing first leaves the swaps a short loop, which has many cache misses in flight at once.
  for (let i = start; i < end; i++) order[i] = random.below(i + 1);
  for (let i = start; i < end; i++) {
    const other = order[i];
    order[i] = order[other];
    order[other] = i;
  }
  return end;
}

/** Word by word over short runs of samples: the first pass over a run then has many cache misses in flight at once. */
function gather(samples: Uint32Array, order: Uint32Array, words: number, to: Uint32Array, at: number): number {
  for (let start = 0; start < order.length; start += 128) {
    const end = Math.min(order.length, start + 128);
    for (let word = 0; word < words; word++) {
      for (let i = start; i < end; i++) to[at + i * words + word] = samples[order[i] * words + word];
    }
  }
  return at + order.length * words;
}
