// What makes self-play try moves that the net does not believe in yet.
import type { Random } from '@ign-train/core/internal';
import type { Node } from './node.js';

/** AlphaZero's for chess. Below 1, most of the noise goes to a few moves. */
const DIRICHLET_ALPHA = 0.3;

/** Jöhnk's method, which serves for a shape below 1. */
function gamma(shape: number, random: Random): number {
  for (;;) {
    const x = random.float() ** (1 / shape);
    const y = random.float() ** (1 / (1 - shape));
    if (x > 0 && x + y <= 1) return (-Math.log(1 - random.float()) * x) / (x + y);
  }
}

/** Replaces `share` of the priors with Dirichlet noise. */
export function addNoise(children: Node[], share: number, random: Random): void {
  const noise = children.map(() => gamma(DIRICHLET_ALPHA, random));
  const total = noise.reduce((sum, part) => sum + part, Number.MIN_VALUE);
  children.forEach((child, i) => (child.prior = (1 - share) * child.prior + (share * noise[i]) / total));
}

/** Draws a move by its visits, raised to the power of one over the temperature. The first has the most. */
export function drawByVisits(children: Node[], temperature: number, random: Random): Node {
  const weights = children.map(({ visits }) => (visits / children[0].visits) ** (1 / temperature));
  let left = random.float() * weights.reduce((sum, weight) => sum + weight);
  return children.find((_, i) => (left -= weights[i]) < 0) ?? children[0];
}
