// Stochastic weight averaging: the mean of the weights at evenly spaced steps near the end of a stage.
import type { NnueKernel } from '@ign-train/kernels/internal';
import { PENDING, type FloatTensors } from './kernel-state.js';

/** Each takes a copy of every weight, and more would hardly change the mean. */
const MOST_SAMPLES = 32;
const SUFFIX = '.average';

export const isAverage = (name: string): boolean => name.endsWith(SUFFIX);

export class WeightAverage {
  /** `means` is part of the model's state. It is empty outside a stretch that is averaged. */
  constructor(
    private readonly kernel: NnueKernel,
    private readonly names: string[],
    public means: FloatTensors,
  ) {}

  /** Follows step `number`, from 0, of a stage. After its last, the mean takes the place of the weights. */
  afterStep(number: number, steps: number, share: number): void {
    const stretch = Math.floor(share * steps);
    const interval = Math.ceil(stretch / MOST_SAMPLES);
    const left = steps - 1 - number;
    if (stretch < 2 || left >= stretch || left % interval) return;
    const count = Math.floor((stretch - 1 - left) / interval) + 1;
    for (const name of this.names) {
      const values = this.decayed(name);
      const mean = this.means[name + SUFFIX] ?? values;
      // Into the copy, since a checkpoint may still be writing the old mean.
      for (let i = 0; i < mean.length; i++) values[i] = mean[i] + (values[i] - mean[i]) / count;
      this.means[name + SUFFIX] = values;
    }
    if (left === 0) this.replaceWeights();
  }

  private decayed(name: string): Float32Array {
    const values = this.kernel.get(name);
    if (!PENDING[name]) return values;
    const pending = this.kernel.get(PENDING[name]);
    const columns = values.length / pending.length;
    for (let row = 0, i = 0; row < pending.length; row++)
      for (const end = i + columns; i < end; i++) values[i] *= pending[row];
    return values;
  }

  private replaceWeights(): void {
    const { kernel } = this;
    for (const name of this.names) {
      for (const copy of [name, `${name}.slow`])
        if (kernel.names().includes(copy)) kernel.set(copy, this.means[name + SUFFIX]);
      if (PENDING[name]) kernel.set(PENDING[name], kernel.get(PENDING[name]).fill(1));
    }
    this.means = {};
  }
}
