// Where a run's samples come from: reader threads if it has any, and else this thread. A block with no digest of its own
// is checked by hashing its shard. The run trains on meanwhile, and waits for that only before anything is saved or compared.
import { setImmediate } from 'node:timers/promises';
import { recycleBlock, type Block } from '../../data/block.js';
import type { DataSet } from '../../data/data-set.js';
import { Background, handledLater } from '../background.js';
import type { Sampler } from '../family.js';
import type { BlockRequest, BlockSampler } from './block-samples.js';
import type { ReaderThreads } from './readers.js';
import { withRoom } from './shuffle.js';

export class SampleSource {
  /** That of validation. A stage's own differs only in its filters. */
  readonly sampler: Sampler;
  private readonly checks = new Background();
  private readonly closing = new AbortController();
  private readonly spareRooms: Uint32Array[] = [];

  constructor(
    private readonly blocks: BlockSampler,
    readonly readers?: ReaderThreads,
  ) {
    this.sampler = blocks.ofValidation;
  }

  async readBlock(set: DataSet, number: number): Promise<Block> {
    const block = await set.readUnchecked(number);
    this.check(set, number);
    return block;
  }

  /**
   * Each request with its samples, in order. Their memory is used again once the next are asked for. `cache` keeps the
   * blocks that this thread reads, for a data set that is small enough.
   */
  async *samples<Request extends BlockRequest>(
    set: DataSet,
    requests: Iterator<Request>,
    cache?: Block[],
  ): AsyncGenerator<[Request, Uint32Array]> {
    const ahead: { request: Request; room: Uint32Array; length: Promise<number> }[] = [];
    while (!this.closing.signal.aborted) {
      while (ahead.length <= 2 * (this.readers?.count ?? 0)) {
        const { value: request, done } = requests.next();
        if (done) break;
        const words = set.blockRows(request.number) * this.sampler.words;
        const room = withRoom(this.spareRooms.pop(), words, SharedArrayBuffer);
        ahead.push({ request, room, length: handledLater(this.fill(set, request, room, cache)) });
      }
      if (!ahead.length) return;
      const { request, room, length } = ahead.shift()!;
      const samples = room.subarray(0, await length);
      this.check(set, request.number);
      yield [request, samples];
      this.spareRooms.push(room);
    }
  }

  /** Rejects if any block so far came from a changed file. */
  settled(): Promise<void> {
    return this.checks.settled();
  }

  /** Ends all reading and hashing. */
  close(): void {
    this.closing.abort();
  }

  private async fill(set: DataSet, request: BlockRequest, room: Uint32Array, cache?: Block[]): Promise<number> {
    if (this.readers?.count) return this.readers.read(set, request, room);
    // A step that has ended gets its turn first.
    await setImmediate();
    const block = cache?.[request.number] ?? (await set.readUnchecked(request.number));
    const length = await this.blocks.sample(set, block, request, room);
    if (cache) cache[request.number] = block;
    else recycleBlock(block);
    return length;
  }

  private check(set: DataSet, number: number): void {
    this.checks.throwIfFailed();
    if (set.checksBlocks(number)) return;
    this.checks.add(this.readers?.check(set, number) ?? set.checkFile(set.placeOf(number).shard, this.closing.signal));
  }
}
