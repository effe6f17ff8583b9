import type { Weights } from '../net/weights.js';

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;
const EPSILON = 1e-8;

/** Adam with decoupled weight decay. Its state is plain arrays, which go into a checkpoint as they are. */
export class Adam {
  constructor(readonly moments: Weights) {}

  /** `step` counts from 1. Biases do not decay. */
  update(weights: Weights, gradients: Weights, step: number, learningRate: number, weightDecay: number): void {
    const rate = (learningRate * Math.sqrt(1 - SQUARE_DECAY ** step)) / (1 - MEAN_DECAY ** step);
    for (const [name, values] of Object.entries(weights)) {
      const means = (this.moments[`mean/${name}`] ??= new Float32Array(values.length));
      const squares = (this.moments[`square/${name}`] ??= new Float32Array(values.length));
      const keep = name.endsWith('.weight') ? Math.max(0, 1 - learningRate * weightDecay) : 1;
      const slopes = gradients[name];
      for (let i = 0; i < values.length; i++) {
        const mean = (means[i] = MEAN_DECAY * means[i] + (1 - MEAN_DECAY) * slopes[i]);
        const square = (squares[i] = SQUARE_DECAY * squares[i] + (1 - SQUARE_DECAY) * slopes[i] * slopes[i]);
        values[i] = keep * values[i] - (rate * mean) / (Math.sqrt(square) + EPSILON);
      }
    }
  }
}
