// Between the trainer's rows of floats and the integers of an eval.dat.
import { IgnError } from '@ign-train/base';
import { FM_CURVES } from '@ign-train/kernels/internal';
import type { PatternNet } from '@ign-train/reversi';
import { BIAS_SLOT, PLIES, SCALE, SLOTS, type Architecture, type Shape } from '@ign-train/reversi/internal';
import { GROUP, laneOrders, leadingLane, tying } from './symmetry.js';

export interface Rows {
  rows: Float32Array;
  stride: number;
}

/** Calls `visit` for each latent row of the file, with the slot that it is tied to and where its lane order starts. */
function forEachRow(
  patterns: Architecture['patterns'],
  visit: (row: number, slot: number, order: number) => void,
): void {
  const { entries, carriers } = tying();
  for (const { shape, firstRow, number } of patterns) {
    for (let code = 0; code < shape.codes; code++) {
      const entry = entries[shape.firstCode + code];
      visit(firstRow + code, entry >> 1, GROUP * carriers[2 * number + (entry & 1)]);
    }
  }
}

/** The trained curves, sampled at each ply and added to `base`. Refuses a weight that the engine cannot hold. */
export function quantiseWeights({ rows, stride }: Rows, curves: Float32Array, base?: Int16Array): Int16Array {
  const weights = base ? base.slice() : new Int16Array(PLIES * SLOTS);
  for (let slot = 0; slot < BIAS_SLOT; slot++) {
    const start = slot * stride;
    if (rows.subarray(start, start + FM_CURVES).every((share) => share === 0)) continue;
    for (let ply = 0; ply < PLIES; ply++) {
      let discs = 0;
      for (let curve = 0; curve < FM_CURVES; curve++) discs += rows[start + curve] * curves[ply * FM_CURVES + curve];
      const weight = weights[ply * SLOTS + slot] + Math.round(SCALE * discs);
      if (!(weight >= -32768 && weight <= 32767)) {
        throw new IgnError(
          'WEIGHT_OVERFLOW',
          `the weight of slot ${slot} at ply ${ply} is ${weight / SCALE} discs, but Edax holds only -256 to 256; ` +
            'train with a lower learning rate',
        );
      }
      weights[ply * SLOTS + slot] = weight;
    }
  }
  return weights;
}

/** Rounds each free row once and copies it to all its images, so the symmetry survives rounding exactly. */
export function quantiseLatents(
  { rows, stride }: Rows,
  architecture: Architecture,
): { latents: Int8Array; clipped: number } {
  const { width } = architecture;
  const { stabilisers } = tying();
  const free = new Int8Array(BIAS_SLOT * width);
  let clipped = 0;
  for (let slot = 0; slot < BIAS_SLOT; slot++) {
    for (let lane = 0; lane < width; lane++) {
      const latent = Math.round(SCALE * rows[slot * stride + FM_CURVES + leadingLane(stabilisers[slot], lane)]);
      if (!(latent >= -128 && latent <= 127)) {
        throw new IgnError('WEIGHT_OVERFLOW', `a latent of slot ${slot} is ${latent / SCALE}, outside -1 to 127/128`);
      }
      if (latent === -128 || latent === 127) clipped++;
      free[slot * width + lane] = latent;
    }
  }
  const latents = new Int8Array(architecture.rows * width);
  forEachRow(architecture.patterns, (row, slot, order) => {
    for (let lane = 0; lane < width; lane++) {
      latents[row * width + lane] = free[slot * width + (lane & -GROUP) + laneOrders[order + (lane % GROUP)]];
    }
  });
  return { latents, clipped };
}

/** Sets each free row of `shapes` to the mean of its images in a file. Tells whether they all agreed, so that nothing was lost. */
export function tieLatents(
  { rows, stride }: Rows,
  { latents, width, architecture }: PatternNet,
  shapes: Shape[],
): boolean {
  const { stabilisers } = tying();
  const lanes = Math.ceil(width / GROUP) * GROUP;
  const sums = new Int16Array(BIAS_SLOT * lanes);
  const counts = new Uint8Array(sums.length);
  let agreed = true;
  const patterns = architecture.patterns.filter(({ shape }) => shapes.includes(shape));
  forEachRow(patterns, (row, slot, order) => {
    for (let lane = 0; lane < lanes; lane++) {
      const at = slot * lanes + leadingLane(stabilisers[slot], (lane & -GROUP) + laneOrders[order + (lane % GROUP)]);
      const latent = lane < width ? latents[row * width + lane] : 0;
      if (sums[at] !== counts[at] * latent) agreed = false;
      sums[at] += latent;
      counts[at]++;
    }
  });
  for (let slot = 0; slot < BIAS_SLOT; slot++) {
    for (let lane = 0; lane < lanes; lane++) {
      const at = slot * lanes + leadingLane(stabilisers[slot], lane);
      rows[slot * stride + FM_CURVES + lane] = counts[at] ? sums[at] / counts[at] / SCALE : 0;
    }
  }
  return agreed;
}
