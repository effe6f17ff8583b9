// Two runs with the same seed start from the same weights, and stay alike without either having seen the other. What
// tells them from a parent and its child is the rest: a child keeps all that its parent learnt and adds to it, while
// another run learns only about half of the same.
import { Random } from '@ign-train/core/internal';
import { castlingProfiles, profiles, type Table } from './profiles.js';
import { addScaled, dot, median, normalise, removeCommonPatterns } from './vectors.js';

/** Chance gives a tenth of this. */
const TRACE_OF_START = 0.15;
const COMMON_PATTERNS = 8;

export interface SharedStart {
  seed: number;
  /** The share of what one net has learnt since that start which the other has too. */
  inherited: number;
}

/** The rows that training draws first, which every king bucket begins with. Their scale does not matter here. */
function startingTable({ architecture }: Table, seed: number): Table {
  const { width, features } = architecture;
  const random = new Random(seed);
  const drawn = new Float32Array(64 * features.planeCount * width).map(() => 2 * random.float() - 1);
  const startOf = (number: number): number => ((number % features.blockRows) - features.unusedRows) * width;
  return { architecture, row: (number) => drawn.subarray(startOf(number), startOf(number) + width) };
}

/** Each neuron without its start, or undefined if the net shows no trace of that start. */
function learntSince(table: Table, seed: number): Float64Array[] | undefined {
  const [neurons, starts] = [table, startingTable(table, seed)].map(profiles);
  const traces = neurons.map((neuron, i) => {
    normalise(starts[i]);
    const length = Math.sqrt(dot(neuron, neuron));
    const part = dot(neuron, starts[i]);
    addScaled(neuron, starts[i], -part);
    return length ? part / length : 0;
  });
  return median(traces) >= TRACE_OF_START ? neurons : undefined;
}

/** How much of the shorter of each two neurons is in the longer. Undefined if all are zero. */
function shareKept(first: Float64Array[], second: Float64Array[]): number | undefined {
  const shares = first
    .map((a, i) => dot(a, second[i]) / Math.min(dot(a, a), dot(second[i], second[i])))
    .filter(Number.isFinite);
  return shares.length ? median(shares) : undefined;
}

/** Undefined unless both nets, neuron for neuron, still show the starting weights of one of these seeds. */
export function findSharedStart(first: Table, second: Table, seeds: number[]): SharedStart | undefined {
  if (first.architecture.width !== second.architecture.width) return undefined;
  for (const seed of seeds) {
    const a = learntSince(first, seed);
    const b = a && learntSince(second, seed);
    if (!a || !b) continue;
    removeCommonPatterns([...a, ...b], Math.min(COMMON_PATTERNS, a.length >> 3));
    // King buckets start equal, so their differences owe nothing to the start.
    const [castledA, castledB] = [first, second].map(castlingProfiles);
    const shares = [shareKept(a, b), castledA && castledB && shareKept(castledA, castledB)].filter(
      (share) => share !== undefined,
    );
    return {
      seed,
      inherited: Math.max(
        0,
        Math.min(
          1,
          shares.reduce((sum, share) => sum + share / shares.length, 0),
        ),
      ),
    };
  }
  return undefined;
}
