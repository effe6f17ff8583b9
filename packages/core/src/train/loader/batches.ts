// The batches of a run, in order: each stage mixes its data sets by weight.
import { totalmem } from 'node:os';
import { IgnError } from '@ign-train/base';
import type { DataSet } from '../../data/data-set.js';
import type { Plan, Stage } from '../plan.js';
import type { HoldOut } from './hold-out.js';
import { RollingWindow } from './rolling-window.js';
import type { SampleSource } from './sample-source.js';
import { SampleStream, type Cursor } from './sample-stream.js';
import { SeparateWindows } from './separate-windows.js';

/** The window of a plan that names none. */
const FIRST_WINDOW_ROWS = 1 << 22;
/** A window's rows are counted as samples of up to so many words. Larger samples get fewer. */
const WINDOW_SAMPLE_WORDS = 8;
/** A full shuffle takes several times the memory for each row, so it is kept for a data set of this share of its window. */
const FULL_SHUFFLE_SHARE = 1 / 16;
const LEAST_WINDOW_ROWS = 1 << 16;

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
  source: SampleSource;
  holdOuts: (HoldOut | undefined)[];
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
    for (const stage of sources.plan.stages.keys()) this.requireMemory(stage);
    this.buffers = Array.from(
      { length: kept + 1 },
      () => new Uint32Array(sources.plan.batch * sources.source.sampler.words),
    );
  }

  async next(): Promise<Batch> {
    const { plan } = this.sources;
    const { sampler } = this.sources.source;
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
    const { plan, training, source, holdOuts } = this.sources;
    return this.windowsOf(stage).map(({ windowRows, isRolling }, i) => {
      const { set } = plan.stages[stage].data[i];
      const options = {
        set: training[set],
        source,
        holdOut: holdOuts[set],
        stage,
        names: [plan.seed, stage, i],
        windowRows,
      };
      return new SampleStream(options, new (isRolling ? RollingWindow : SeparateWindows)(options), this.cursors[i]);
    });
  }

  /** For each of the stage's data sets. */
  private windowsOf(stage: number): { windowRows: number; isRolling: boolean; bytes: number }[] {
    const { plan, training, source } = this.sources;
    const { data } = plan.stages[stage];
    const { loader, shuffleWindow = FIRST_WINDOW_ROWS } = plan;
    const { words } = source.sampler;
    const stageRows = Math.min(shuffleWindow, (shuffleWindow * WINDOW_SAMPLE_WORDS) / words);
    const total = data.reduce((sum, { weight }) => sum + weight, 0);
    return data.map(({ set, weight }) => {
      const { positions } = training[set].index;
      // A share by weight spreads the games of every data set over the same number of steps.
      const byWeight = Math.max(LEAST_WINDOW_ROWS, (stageRows * weight) / total);
      const windowRows = Math.ceil(loader ? byWeight : stageRows / data.length);
      const isRolling = loader !== undefined && positions > FULL_SHUFFLE_SHARE * windowRows;
      const bytes = 4 * words * Math.min(positions, windowRows) * (isRolling ? 0.5 : 2);
      return { windowRows, isRolling, bytes };
    });
  }

  private requireMemory(stage: number): void {
    const bytes = this.windowsOf(stage).reduce((sum, window) => sum + window.bytes, 0);
    const available = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    if (bytes <= available) return;
    const [needed, has] = [bytes, available].map((count) => (count / 2 ** 30).toFixed(1));
    throw new IgnError(
      'TOO_LARGE',
      `"shuffleWindow" would take up to ${needed} GiB of memory, and this machine has ${has}`,
    );
  }
}
