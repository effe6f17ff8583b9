// The factorization machine in plain loops: the fallback without a compiler, and the yardstick for the vector code.
import { FM_CURVES, FM_MAX_PATTERNS, FM_SAMPLE_WORDS, fmStride } from './layout.js';
import type { FmKernel, FmLayout, FmStep } from './layout.js';

const DAMPING = 1e-8;
const HIGHEST_LATENT = 127 / 128;

export class ReferenceFmKernel implements FmKernel {
  readonly rows: Float32Array;
  readonly squares: Float32Array;
  readonly lastSteps: Uint32Array;
  readonly values: Float32Array;
  private readonly stride: number;
  private readonly gradients: Float64Array;

  constructor(
    private readonly layout: FmLayout,
    capacity: number,
  ) {
    const slots = layout.stabilisers.length;
    this.stride = fmStride(layout.width);
    this.rows = new Float32Array(slots * this.stride);
    this.gradients = new Float64Array(this.rows.length);
    this.squares = new Float32Array(2 * slots);
    this.lastSteps = new Uint32Array(slots);
    this.values = new Float32Array(capacity);
  }

  async run(samples: Uint32Array, scoreWeight: number, step?: FmStep): Promise<number> {
    const { rows, gradients, stride } = this;
    const { curves, base } = this.layout;
    const count = samples.length / FM_SAMPLE_WORDS;
    const touched = new Map<number, number>();
    const sums = new Float64Array(this.layout.width);
    let loss = 0;
    for (let number = 0; number < count; number++) {
      const labels = samples[FM_SAMPLE_WORDS * number + 4];
      const phase = (labels >>> 24) & 127;
      const block = phase * (this.lastSteps.length + 1);
      const picks = this.pick(samples.subarray(FM_SAMPLE_WORDS * number));
      let value = base ? base[block + this.lastSteps.length] / 128 : 0;
      let pairs = 0;
      sums.fill(0);
      for (const { slot, order, width } of picks) {
        if (base) value += base[block + slot] / 128;
        for (let i = 0; i < FM_CURVES; i++) value += rows[slot * stride + i] * curves[phase * FM_CURVES + i];
        for (let lane = 0; lane < width; lane++) {
          const latent = rows[this.latentAt(slot, order, lane)];
          pairs += sums[lane] * latent;
          sums[lane] += latent;
        }
      }
      value += pairs;
      this.values[number] = value;
      const error = value - (scoreWeight * ((labels << 16) >> 16)) / 128 - (1 - scoreWeight) * ((labels << 8) >> 24);
      loss += error * error;
      if (!step) continue;
      const share = error / count;
      const linearShare = (error - step.standalone * pairs) / count;
      for (const { slot, order, width } of picks) {
        touched.set(slot, width);
        for (let i = 0; i < FM_CURVES; i++) gradients[slot * stride + i] += linearShare * curves[phase * FM_CURVES + i];
        for (let lane = 0; lane < width; lane++) {
          const at = this.latentAt(slot, order, lane);
          gradients[at] += share * (sums[lane] - rows[at]);
        }
      }
    }
    for (const [slot, width] of touched) this.update(slot, width, step!);
    return loss;
  }

  private pick(sample: Uint32Array): { slot: number; order: number; width: number }[] {
    const { nibbleCodes, firstEntries, entries, orderNumbers, hasLatents, width } = this.layout;
    return Array.from(firstEntries, (firstEntry, pattern) => {
      let code = 0;
      for (let nibble = 0; nibble < 32; nibble++) {
        const value = (sample[nibble >> 3] >>> (4 * (nibble & 7))) & 15;
        code += nibbleCodes[(16 * nibble + value) * FM_MAX_PATTERNS + pattern];
      }
      const entry = entries[firstEntry + (code & 0xffff)];
      return { slot: entry >> 1, order: orderNumbers[2 * pattern + (entry & 1)], width: hasLatents[pattern] * width };
    });
  }

  private latentAt(slot: number, order: number, lane: number): number {
    return slot * this.stride + FM_CURVES + (lane & ~7) + this.layout.laneOrders[8 * order + (lane & 7)];
  }

  private update(slot: number, width: number, settings: FmStep): void {
    const { rows, gradients, stride } = this;
    const { stabilisers } = this.layout;
    const idle = settings.step - this.lastSteps[slot];
    this.lastSteps[slot] = settings.step;
    const descend = (part: number, first: number, lanes: number, highestRate: number, penalty: number): void => {
      for (let at = first; at < first + lanes; at++) this.squares[2 * slot + part] += gradients[at] * gradients[at];
      const rate = highestRate / Math.sqrt(this.squares[2 * slot + part] / settings.step + DAMPING);
      for (let at = first; at < first + lanes; at++) {
        const moved = (rows[at] - rate * gradients[at]) / (1 + rate * penalty * idle);
        rows[at] = part ? Math.max(-1, Math.min(HIGHEST_LATENT, moved)) : moved;
        gradients[at] = 0;
      }
    };
    descend(0, slot * stride, FM_CURVES, settings.linearRate, settings.linearPenalty);
    descend(1, slot * stride + FM_CURVES, width, settings.latentRate, settings.latentPenalty);
    if (stabilisers[slot] === 1) return;
    const orders = [0, 1, 2, 3, 4, 5, 6, 7].filter((order) => (stabilisers[slot] >> order) & 1);
    const mean = (_: unknown, lane: number): number =>
      orders.reduce((sum, order) => sum + rows[this.latentAt(slot, order, lane)], 0) / orders.length;
    rows.set(Array.from({ length: width }, mean), slot * stride + FM_CURVES);
  }
}
