// From a block of rows to its samples, on whichever thread.
import { setImmediate } from 'node:timers/promises';
import type { Block } from '../../data/block.js';
import type { DataSet } from '../../data/data-set.js';
import { Random } from '../../random.js';
import type { ModelFamily, Sampler } from '../family.js';
import { parametersOfStage, type Plan } from '../plan.js';
import { rowsOf, type HoldOut } from './hold-out.js';
import { withRoom } from './shuffle.js';

/** How many rows are handled before a finished step gets its turn to start the next. */
const SLICE_ROWS = 16384;

/** All that decides a block's samples, so that any thread can make them. */
export interface BlockRequest {
  number: number;
  holdOut?: HoldOut;
  /** Absent for validation, which takes the held-out rows through the run's own filters, and draws no lots. */
  training?: {
    stage: number;
    /** Of the random stream for skipping and augmentation. */
    names: number[];
  };
}

export class BlockSampler {
  readonly ofValidation: Sampler;
  private readonly ofStage: Sampler[] = [];
  /** For row numbers. Fresh memory for each block would keep the garbage collector busy. */
  private readonly spareRooms: Uint32Array[] = [];

  constructor(
    private readonly family: ModelFamily,
    private readonly plan: Plan,
  ) {
    this.ofValidation = family.sampler(plan);
  }

  /** `to` has room for a sample of every row. Gives the number of words that were filled. */
  async sample(
    set: DataSet,
    block: Block,
    { number, holdOut, training }: BlockRequest,
    to: Uint32Array,
  ): Promise<number> {
    const sampler = training ? this.samplerOf(training.stage) : this.ofValidation;
    const random = training && new Random(...training.names);
    const room = withRoom(this.spareRooms.pop(), block.rows);
    const rows = rowsOf(set, number, block, holdOut, !training, room);
    let count = 0;
    for (let first = 0; first < rows.length; first += SLICE_ROWS) {
      if (first > 0) await setImmediate();
      const selection = { index: set.index, block, rows: rows.subarray(first, first + SLICE_ROWS), random };
      count += sampler.select(selection, to.subarray(count * sampler.words));
    }
    this.spareRooms.push(room);
    return count * sampler.words;
  }

  private samplerOf(stage: number): Sampler {
    return (this.ofStage[stage] ??= this.family.sampler(parametersOfStage(this.family, this.plan, stage)));
  }
}
