// Stockfish's model of a game's result: the side to move wins with the chance sigmoid((score - a) / b), and loses with
// sigmoid((-score - a) / b). a and b are cubics in the phase, which is the material or the ply.
import { log, sigmoid } from '@ign-train/core/internal';

export type WdlBy = 'material' | 'ply';

/** As viriformat has it for material, and nnue-pytorch for plies: the cubics take the clamped value over `unit`. */
const PHASES = {
  material: { least: 17, most: 78, unit: 58 },
  ply: { least: 0, most: 240, unit: 64 },
};
/** Both of those filter with a b this much wider than the fitted one. */
const WIDENING = 1.5;
/** In centipawns. */
const MAX_SCORE = 2000;
const SCORES = 2 * MAX_SCORE + 1;

const cubic = (terms: number[], x: number): number => terms.reduce((sum, term) => sum * x + term, 0);
const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

export function checkWdlModel(model: number[], by: WdlBy = 'material'): string | undefined {
  const { least, most, unit } = PHASES[by];
  for (let phase = least; phase <= most; phase++) {
    if (cubic(model.slice(0, 4), phase / unit) >= 0 && cubic(model.slice(4), phase / unit) > 0) continue;
    return `has a negative a or b at ${by} ${phase}; give a's four terms and then b's, highest power first, and check "wdlBy"`;
  }
}

/** The chance of each result, from a table that is filled a phase at a time. */
export class WdlChances {
  private readonly wins: (Float32Array | undefined)[];
  private readonly phases: (typeof PHASES)[WdlBy];

  constructor(
    private readonly model: number[],
    by: WdlBy,
  ) {
    this.phases = PHASES[by];
    this.wins = Array.from({ length: this.phases.most + 1 });
  }

  /** `result` is 1, 0 or -1, and like the score the side to move's. */
  of(result: number, centipawns: number, phase: number): number {
    const clamped = clamp(phase, this.phases.least, this.phases.most);
    const wins = (this.wins[clamped] ??= this.winsAt(clamped / this.phases.unit));
    const at = (clamp(centipawns, -MAX_SCORE, MAX_SCORE) + MAX_SCORE + 0.5) | 0;
    const win = wins[at];
    const loss = wins[SCORES - 1 - at];
    return result > 0 ? win : result < 0 ? loss : 1 - win - loss;
  }

  private winsAt(x: number): Float32Array {
    const a = cubic(this.model.slice(0, 4), x);
    const b = WIDENING * cubic(this.model.slice(4), x);
    return Float32Array.from({ length: SCORES }, (_, at) => sigmoid((at - MAX_SCORE - a) / b));
  }
}

const PHASE_BINS = 8;
const SCORE_STEP = 10;
/** Larger scores end games by adjudication, which would bend the fit. */
const FITTED_SCORE = 600;
const SCORE_BINS = FITTED_SCORE / SCORE_STEP + 1;

/** Fits straight lines for a and b, by the greatest likelihood. Cubics would follow the noise of a small data set. */
export class WdlFit {
  /** How many of the positions that were counted came from won or lost games. */
  decisive = 0;
  /** By phase and size of the score: the weight of losses, draws and wins of the side that is ahead. */
  private readonly counts = new Float64Array(PHASE_BINS * SCORE_BINS * 3);
  private readonly phaseSums = new Float64Array(PHASE_BINS);
  private readonly phaseWeights = new Float64Array(PHASE_BINS);

  constructor(private readonly by: WdlBy) {}

  add(result: number, centipawns: number, phase: number, weight: number): void {
    if (Math.abs(centipawns) > FITTED_SCORE) return;
    const { least, most } = PHASES[this.by];
    const along = (clamp(phase, least, most) - least) / (most - least);
    const bin = Math.min(PHASE_BINS - 1, Math.floor(along * PHASE_BINS));
    const outcome = 1 + (centipawns < 0 ? -result : result);
    this.counts[3 * (bin * SCORE_BINS + Math.round(Math.abs(centipawns) / SCORE_STEP)) + outcome] += weight;
    this.phaseSums[bin] += along * weight;
    this.phaseWeights[bin] += weight;
    if (result) this.decisive++;
  }

  model(): number[] {
    // The values of a and of b at the two ends of the phases. Steps are factors, so all stay positive.
    let ends = [100, 100, 100, 100];
    let least = this.cost(ends);
    for (let step = 1; step > 0.002;) {
      const before = least;
      for (const i of ends.keys()) {
        for (const factor of [1 + step, 1 / (1 + step)]) {
          const tried = ends.with(i, clamp(ends[i] * factor, 1, 10 * MAX_SCORE));
          const cost = this.cost(tried);
          if (cost >= least) continue;
          least = cost;
          ends = tried;
        }
      }
      if (least === before) step /= 2;
    }
    return [...this.cubicThrough(ends[0], ends[1]), ...this.cubicThrough(ends[2], ends[3])];
  }

  private cubicThrough(first: number, last: number): number[] {
    const { least, most, unit } = PHASES[this.by];
    const slope = (last - first) / (most - least);
    return [0, 0, slope * unit, first - slope * least].map((term) => Math.round(100 * term) / 100 + 0);
  }

  private cost([firstA, lastA, firstB, lastB]: number[]): number {
    let cost = 0;
    for (const [bin, weight] of this.phaseWeights.entries()) {
      const along = this.phaseSums[bin] / weight;
      const a = firstA + (lastA - firstA) * along;
      const b = firstB + (lastB - firstB) * along;
      for (let size = 0; weight > 0 && size < SCORE_BINS; size++) {
        const win = sigmoid((size * SCORE_STEP - a) / b);
        const loss = sigmoid((-size * SCORE_STEP - a) / b);
        for (const [outcome, chance] of [loss, 1 - win - loss, win].entries())
          cost -= this.counts[3 * (bin * SCORE_BINS + size) + outcome] * log(Math.max(chance, 1e-6));
      }
    }
    return cost;
  }
}
