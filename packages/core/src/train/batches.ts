// The batches of a run, in order: each stage mixes its data sets by weight.
import type { DataSet } from '../data/data-set.js';
import type { BlockReaders } from './block-samples.js';
import type { Sampler } from './family.js';
import type { HoldOut } from './hold-out.js';
import type { Plan, Stage } from './plan.js';
import { SampleStream, type Cursor } from './sample-stream.js';
import type { ShardChecks } from './shard-checks.js';

/** Rows that are shuffled together, over all of a stage's data sets; fewer where they would take more words than this. */
const WINDOW_ROWS = 1 << 22;
const WINDOW_WORDS = 1 << 25;

export interface Batch {
  samples: Uint32Array;
  size: number;
  stage: number;
  /** From 0. */
  stageStep: number;
  stageSteps: number;
  /** Where the next batch begins; none at the end of a stage. */
  cursors: Cursor[];
}

interface BatchSources {
  plan: Plan;
  training: DataSet[];
  sampler: Sampler;
  holdOuts: (HoldOut | undefined)[];
  checks: ShardChecks;
  readers?: BlockReaders;
}

/** How many samples of batch `number` come from each data set. */
function batchShares({ data }: Stage, size: number, number: number): number[] {
  const total = data.reduce((sum, { weight }) => sum + weight, 0);
  // A low-discrepancy offset rounds each boundary up as often as its fraction asks, so even a tiny weight gets its due.
  const offset = (number * 0.6180339887498949) % 1;
  let weight = 0;
  const ends = data.map((source, i) =>
    i + 1 === data.length ? size : Math.min(size, Math.floor((size * (weight += source.weight)) / total + offset)),
  );
  return ends.map((end, i) => end - (ends[i - 1] ?? 0));
}

export class Batches {
  private streams: SampleStream[] = [];
  private readonly buffers: Uint32Array[];
  private turn = 0;

  /** A batch's memory is used again after `kept` more batches. */
  constructor(
    private readonly sources: BatchSources,
    private positions: number,
    private cursors: Cursor[],
    kept: number,
  ) {
    this.buffers = Array.from({ length: kept + 1 }, () => new Uint32Array(sources.plan.batch * sources.sampler.words));
  }

  async next(): Promise<Batch> {
    const { plan, sampler } = this.sources;
    let stage = 0;
    let seen = this.positions;
    while (seen >= plan.stages[stage].positions) seen -= plan.stages[stage++].positions;
    const left = plan.stages[stage].positions - seen;
    const size = Math.min(plan.batch, left);
    const stageStep = seen / plan.batch;
    const samples = this.buffers[this.turn++ % this.buffers.length].subarray(0, size * sampler.words);
    if (!this.streams.length) this.streams = this.open(stage);
    let at = 0;
    for (const [i, share] of batchShares(plan.stages[stage], size, stageStep).entries())
      await this.streams[i].fill(samples.subarray(at, (at += share * sampler.words)), left);
    if (size === left) await this.close();
    this.positions += size;
    this.cursors = this.streams.map((stream) => stream.cursor);
    const stageSteps = Math.ceil(plan.stages[stage].positions / plan.batch);
    return { samples, size, stage, stageStep, stageSteps, cursors: this.cursors };
  }

  /** Stops reading ahead. */
  async close(): Promise<void> {
    await Promise.all(this.streams.splice(0).map((stream) => stream.close()));
  }

  private open(stage: number): SampleStream[] {
    const { plan, training, sampler, holdOuts, checks, readers } = this.sources;
    const { data } = plan.stages[stage];
    const windowRows = Math.ceil(Math.min(WINDOW_ROWS, WINDOW_WORDS / sampler.words) / data.length);
    return data.map(({ set }, i) => {
      const names = [plan.seed, stage, i];
      const options = { set: training[set], sampler, holdOut: holdOuts[set], names, windowRows, readers, checks };
      return new SampleStream(options, this.cursors[i]);
    });
  }
}
