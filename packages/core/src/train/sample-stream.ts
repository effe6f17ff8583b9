// An endless shuffled stream of one data set's samples. Each epoch puts the blocks in a new order and cuts that into
// windows that fit in memory; a window's samples are shuffled among themselves. All of it follows from the seed, the
// epoch and the window's number, so a checkpoint holds only a cursor.
import { gatherSamples, onLargePages } from '@ign-train/kernels/internal';
import { recycleBlock, type Block } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import { Random } from '../random.js';
import { sampleBlock, type BlockReaders, type BlockRequest } from './block-samples.js';
import type { Sampler } from './family.js';
import { handledLater } from './background.js';
import { ShardChecks } from './shard-checks.js';
import { extendShuffle } from './shuffle.js';
import type { HoldOut } from './hold-out.js';
import { noUsablePositions } from './split.js';

export interface Cursor {
  epoch: number;
  window: number;
  offset: number;
}

type OnSamples = (samples: Uint32Array) => void;

export interface StreamOptions {
  set: DataSet;
  sampler: Sampler;
  holdOut?: HoldOut;
  /** The seed, and whatever sets this stream apart from others. */
  names: number[];
  windowRows: number;
  readers?: BlockReaders;
  checks?: ShardChecks;
  /** Sees the samples of the very first window. */
  onFirstWindow?: OnSamples;
}

interface Contents {
  count: number;
  samples: Uint32Array;
  /** Absent where the readers have put the samples in order. */
  order?: Uint32Array;
}

interface Window extends Contents {
  epoch: number;
  number: number;
  isLastOfEpoch: boolean;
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
  private readonly checks: ShardChecks;
  /** Where the readers shuffle: the samples as they were read, and their order. */
  private unarranged?: { samples: Uint32Array; order: Uint32Array };

  constructor(
    private readonly options: StreamOptions,
    private readonly start: Cursor = { epoch: 0, window: 0, offset: 0 },
  ) {
    if (options.set.index.positions <= options.windowRows) this.cache = [];
    this.checks = options.checks ?? new ShardChecks();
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
      if (order) gatherSamples(samples, order.subarray(this.offset, end), words, batch.subarray(at));
      else batch.set(samples.subarray(this.offset * words, end * words), at);
      at += (end - this.offset) * words;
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
    const block = this.cache?.[number] ?? (await this.checks.read(this.options.set, number));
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
    const { set, holdOut, names, readers } = this.options;
    // Checks in the background stay within a window or two, so that a checkpoint never waits long for them.
    if (this.spare) await this.checks.settled();
    const windows = this.windows(epoch);
    const rows = windows[number].reduce((sum, block) => sum + set.blocks[block].rows, 0);
    const ofWindow = [...names, epoch, number];
    const requests = windows[number].map((block) => ({ number: block, holdOut, names: [...ofWindow, block] }));
    const onSamples = epoch === 0 && number === 0 ? this.options.onFirstWindow : undefined;
    const contents = await (readers?.arrange
      ? this.loadArranged(requests, rows, ofWindow, onSamples)
      : this.loadHere(requests, rows, ofWindow, onSamples));
    return { epoch, number, isLastOfEpoch: number + 1 === windows.length, ...contents };
  }

  /** The shuffle grows with each block, and each batch is gathered when it is wanted. */
  private async loadHere(
    requests: BlockRequest[],
    rows: number,
    names: number[],
    onSamples?: OnSamples,
  ): Promise<Contents> {
    const { words } = this.options.sampler;
    const samples = withRoom(this.spare?.samples, rows * words);
    const order = withRoom(this.spare?.order, rows);
    const random = new Random(...names);
    let count = 0;
    await this.readBlocks(requests, samples, (added) => {
      onSamples?.(added);
      extendShuffle(order, count, (count += added.length / words), random);
    });
    return { count, samples, order };
  }

  /** The readers shuffle and gather the whole window, which leaves one copy for each batch. */
  private async loadArranged(
    requests: BlockRequest[],
    rows: number,
    names: number[],
    onSamples?: OnSamples,
  ): Promise<Contents> {
    const { sampler, readers } = this.options;
    const { samples: read, order } = (this.unarranged = {
      samples: withRoom(this.unarranged?.samples, rows * sampler.words, SharedArrayBuffer),
      order: withRoom(this.unarranged?.order, rows, SharedArrayBuffer),
    });
    const length = await this.readBlocks(requests, read, onSamples);
    const samples = withRoom(this.spare?.samples, rows * sampler.words, SharedArrayBuffer);
    const count = length / sampler.words;
    if (count && !this.closed)
      await readers!.arrange!(read.subarray(0, length), order.subarray(0, count), names, samples);
    return { count, samples };
  }

  /** Puts the blocks' samples one after the other, and gives the number of words. */
  private async readBlocks(requests: BlockRequest[], samples: Uint32Array, onSamples?: OnSamples): Promise<number> {
    const { set, sampler, readers } = this.options;
    const readChecked = async (request: BlockRequest): Promise<Uint32Array> => {
      const read = await readers!.read(set, request);
      this.checks.add(set, request.number);
      return read;
    };
    const ahead: Promise<Uint32Array>[] = [];
    let at = 0;
    for (let i = 0, asked = 0; i < requests.length && !this.closed; i++) {
      for (; readers && asked < Math.min(requests.length, i + 2 * readers.count); asked++)
        ahead.push(handledLater(readChecked(requests[asked])));
      const to = samples.subarray(at);
      const block = readers ? undefined : await this.readBlock(requests[i].number);
      const added = await (block ? sampleBlock(set, block, sampler, requests[i], to) : ahead.shift()!);
      if (block && !this.cache) recycleBlock(block);
      if (readers) to.set(added);
      onSamples?.(added);
      at += added.length;
      await new Promise(setImmediate);
    }
    return at;
  }
}

/** The old array if it is long enough. A new one has a little to spare, as windows differ in size. */
function withRoom(
  old: Uint32Array | undefined,
  length: number,
  Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer,
): Uint32Array {
  return old && old.length >= length ? old : onLargePages(new Uint32Array(new Memory(4 * Math.ceil(1.05 * length))));
}
