// What each stage of a run is measured on: data sets of its own, the run's, or games held out of the training data.
import type { DataSet } from '../../data/data-set.js';
import type { HoldOut } from './hold-out.js';
import { chooseHoldOut, readValidation, type Split } from './split.js';

interface Sources extends Omit<Split, 'signal'> {
  training: DataSet[];
  validation: DataSet[];
}

export class Validation {
  /** By the number of the training set. */
  readonly holdOuts: (HoldOut | undefined)[] = [];
  private readonly read = new Map<string, Promise<Uint32Array>>();

  private constructor(private readonly sources: Sources) {}

  static async open(sources: Sources, signal?: AbortSignal): Promise<Validation> {
    const opened = new Validation(sources);
    const holding = sources.plan.stages.filter((_, stage) => opened.setsOf(stage).length === 0);
    for (const [number, set] of sources.training.entries()) {
      const isHeld = holding.some(({ data, validation }) => !validation || data.some((one) => one.set === number));
      if (isHeld) opened.holdOuts[number] = await chooseHoldOut(set, { ...sources, signal });
    }
    return opened;
  }

  /** The numbers of the stage's validation sets; none where it uses held-out games. */
  setsOf(stage: number): number[] {
    return this.sources.plan.stages[stage]?.validation ?? [...this.sources.validation.keys()];
  }

  samples(stage: number, signal?: AbortSignal): Promise<Uint32Array> {
    const numbers = this.setsOf(stage);
    if (!this.read.has(String(numbers))) this.read.set(String(numbers), this.readSets(numbers, signal));
    return this.read.get(String(numbers))!;
  }

  private async readSets(numbers: number[], signal?: AbortSignal): Promise<Uint32Array> {
    const { sources } = this;
    const split = { ...sources, signal };
    const parts: Uint32Array[] = [];
    for (const number of numbers) parts.push(...(await readValidation(sources.validation[number], split)));
    for (const [number, holdOut] of numbers.length ? [] : this.holdOuts.entries())
      if (holdOut) parts.push(...(await readValidation(sources.training[number], split, holdOut)));
    const samples = new Uint32Array(parts.reduce((length, part) => length + part.length, 0));
    parts.reduce((at, part) => (samples.set(part, at), at + part.length), 0);
    return samples;
  }
}

/** At most `count` evenly spaced samples. */
export function thinned(samples: Uint32Array, words: number, count: number): Uint32Array {
  const available = samples.length / words;
  const kept = Math.min(available, count);
  return new Uint32Array(kept * words).map(
    (_, i) => samples[Math.floor((Math.floor(i / words) * available) / kept) * words + (i % words)],
  );
}
