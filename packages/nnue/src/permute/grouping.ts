// Groups neurons in fours that are often 0 together. The best grouping is too hard to find, so a greedy one is improved
// by swaps. Everything is counted in integers, so every machine finds the same order.

/** Engines skip the first dense layer's inputs in blocks of this many bytes. */
export const BLOCK = 4;
const MOST_ROUNDS = 10;

/** For each neuron, a bit for each sample: set where the neuron is 0. */
export type Zeros = Int32Array[];

function countCommon(a: Int32Array, b: Int32Array): number {
  let count = 0;
  for (let i = 0; i < a.length; i++) {
    let bits = a[i] & b[i];
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

function whereAllZero(zeros: Zeros, neurons: number[]): Int32Array {
  return zeros[0].map((_, i) => neurons.reduce((bits, neuron) => bits & zeros[neuron][i], -1));
}

/** The share of blocks that are not zero when the neurons stand in this order. */
export function shareOfBlocks(zeros: Zeros, order: number[], samples: number): number {
  let zeroBlocks = 0;
  for (let start = 0; start < order.length; start += BLOCK) {
    const bits = whereAllZero(zeros, order.slice(start, start + BLOCK));
    zeroBlocks += countCommon(bits, bits);
  }
  return 1 - zeroBlocks / (samples * Math.ceil(order.length / BLOCK));
}

/** Each block begins with the neuron that is most often 0, and takes the best partners that are left. */
function greedyOrder(zeros: Zeros): number[] {
  const counts = zeros.map((bits) => countCommon(bits, bits));
  const left = [...zeros.keys()].sort((a, b) => counts[b] - counts[a]);
  const order: number[] = [];
  while (left.length > 0) {
    const block = order.slice(order.length - (order.length % BLOCK));
    const shared = whereAllZero(zeros, block);
    const common = block.length > 0 ? left.map((neuron) => countCommon(shared, zeros[neuron])) : [1];
    order.push(...left.splice(common.indexOf(Math.max(...common)), 1));
  }
  return order;
}

/** The neurons in their new order. */
export function groupNeurons(zeros: Zeros, signal?: AbortSignal): number[] {
  const order = greedyOrder(zeros);
  const blockOf = (place: number): number => Math.floor(place / BLOCK);
  /** By place and neuron: how often the place's block would be zero with that neuron in it. */
  const worth: Int32Array[] = [];
  let changed = new Set(order.map((_, place) => blockOf(place)));
  for (let round = 0; round < MOST_ROUNDS && changed.size > 0; round++) {
    signal?.throwIfAborted();
    for (const place of [...order.keys()].filter((place) => changed.has(blockOf(place)))) {
      const partners = order.filter((_, other) => other !== place && blockOf(other) === blockOf(place));
      const shared = whereAllZero(zeros, partners);
      worth[place] = Int32Array.from(zeros, (bits) => countCommon(shared, bits));
    }
    const swaps = [];
    for (const [a, first] of order.entries()) {
      for (let b = BLOCK * (blockOf(a) + 1); b < order.length; b++) {
        const gain = worth[a][order[b]] + worth[b][first] - worth[a][first] - worth[b][order[b]];
        if (gain > 0) swaps.push({ a, b, gain });
      }
    }
    changed = new Set();
    for (const { a, b } of swaps.sort((x, y) => y.gain - x.gain)) {
      // A swap spoils what is known of its two blocks.
      if (changed.has(blockOf(a)) || changed.has(blockOf(b))) continue;
      changed.add(blockOf(a)).add(blockOf(b));
      [order[a], order[b]] = [order[b], order[a]];
    }
  }
  return order;
}
