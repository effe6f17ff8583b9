// An endless shuffled stream of one data set's samples. A mixer makes it a hand at a time, while the hand before is
// dealt out. Every hand follows from the seed and its place, so a checkpoint holds only a cursor.
import { gatherSamples } from '@ign-train/kernels/internal';
import type { DataSet } from '../../data/data-set.js';
import { handledLater } from '../background.js';
import type { HoldOut } from './hold-out.js';
import type { SampleSource } from './sample-source.js';
import { noUsablePositions } from './split.js';

/** Of a hand. A rolling window counts its hands on from epoch to epoch. */
export interface Place {
  epoch: number;
  window: number;
}

export interface Cursor extends Place {
  offset: number;
}

/** Samples, and the order in which the first `count` are dealt. */
export interface Hand {
  count: number;
  samples: Uint32Array;
  order: Uint32Array;
}

export interface StreamOptions {
  set: DataSet;
  source: SampleSource;
  holdOut?: HoldOut;
  stage: number;
  /** The seed, and whatever sets this stream apart from others. */
  names: number[];
  windowRows: number;
}

export interface Mixer {
  readonly handsInEpoch: number;
  after(place: Place): Place;
  /** Is asked for the places in order. It may use the memory of `spare` again, and gives up at the signal. */
  mix(place: Place, spare: Hand | undefined, signal: AbortSignal): Promise<Hand>;
}

/** Random skipping can empty a hand of a tiny data set by chance, but not this many times. */
const MOST_EMPTY_HANDS = 2000;
const TINY_ROWS = 1e4;

export class SampleStream {
  private place: Place;
  private offset: number;
  private current?: Hand;
  private next?: Promise<Hand>;
  private spare?: Hand;
  private readonly closing = new AbortController();

  constructor(
    private readonly options: StreamOptions,
    private readonly mixer: Mixer,
    { offset, ...place }: Cursor = { epoch: 0, window: 0, offset: 0 },
  ) {
    this.place = place;
    this.offset = offset;
    this.next = this.mix(place);
  }

  get cursor(): Cursor {
    return { ...this.place, offset: this.offset };
  }

  /** `stillWanted` is the most samples that will be asked for from now on, so that no hand is mixed in vain. */
  async fill(batch: Uint32Array, stillWanted = Infinity): Promise<void> {
    const { set, source } = this.options;
    const { words } = source.sampler;
    const mostEmpty = set.index.positions < TINY_ROWS ? MOST_EMPTY_HANDS : 2 * this.mixer.handsInEpoch;
    for (let at = 0, emptyHands = 0; at < batch.length;) {
      if (!this.current || this.offset >= this.current.count) {
        await this.advance(stillWanted);
        if (emptyHands++ > Math.min(mostEmpty, MOST_EMPTY_HANDS)) throw noUsablePositions(set, 'training');
        continue;
      }
      const { samples, order, count } = this.current;
      const end = Math.min(count, this.offset + (batch.length - at) / words);
      gatherSamples(samples, order.subarray(this.offset, end), words, batch.subarray(at));
      at += (end - this.offset) * words;
      this.offset = end;
      emptyHands = 0;
    }
  }

  /** Stops reading ahead. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.next?.catch(() => {});
  }

  private mix(place: Place): Promise<Hand> {
    return handledLater(this.mixer.mix(place, this.spare, this.closing.signal));
  }

  private async advance(stillWanted: number): Promise<void> {
    const mixing = this.next ?? this.mix(this.mixer.after(this.place));
    const hand = await (this.options.source.readers?.waitFor(mixing) ?? mixing);
    if (this.current) {
      this.place = this.mixer.after(this.place);
      this.offset = 0;
    }
    this.spare = this.current;
    this.current = hand;
    this.next = hand.count - this.offset < stillWanted ? this.mix(this.mixer.after(this.place)) : undefined;
  }
}
