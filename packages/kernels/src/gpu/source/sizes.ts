// The sizes that follow from a plan and a batch, and the words for them.
//
// - A **place** is a position's number once the batch is sorted by output bucket. Each bucket starts a new group, so some
//   places stay empty. A **view** is twice a place for the side to move, and one more for the other side.
// - **Rows** are numbered through all tables: the pieces', then those of each relation, and last the bias.
// - An **octet** is the eight columns of a row that one thread takes: four in the first half, and the same four in the
//   second. So a thread has both factors of a pairwise product, and its floats are two aligned loads of 16 bytes.
// - In a block that works on a chunk, a thread's **lane** is its position, and the threads of a lane are its **teams**.
import { NNUE_SAMPLE_WORDS } from '../../nnue/interface.js';
import type { NnuePlan } from '../../nnue/plan.js';
import { BLOCK_THREADS } from '../hosts/host.js';
import { roundUp } from './stage.js';

export const MAX_PIECES = 32;
const MAX_RELATIONS = 256;
/** The dot products take bytes of this many bits. */
const DIGIT_BITS = 7;

export function sizesOf(plan: NnuePlan, capacity: number) {
  const { width, outputBuckets, groupPositions, chunkPositions, activation, relations } = plan;
  const [first] = plan.layers;
  const groups = Math.min(capacity, Math.floor((capacity + (groupPositions - 1) * outputBuckets) / groupPositions));
  const pieceRows = plan.buckets * plan.bucketRows;
  const rows = relations.reduce((sum, relation) => sum + relation.rows, pieceRows);
  const viewRows = MAX_PIECES + (relations.length ? MAX_RELATIONS : 0);
  const teams = BLOCK_THREADS / chunkPositions;
  return {
    threads: BLOCK_THREADS,
    sampleWords: NNUE_SAMPLE_WORDS,
    capacity,
    outputBuckets,
    group: groupPositions,
    chunk: chunkPositions,
    teams,
    groups,
    chunks: (groups * groupPositions) / chunkPositions,
    places: groups * groupPositions,
    width,
    octets: width / 8,
    pieceRows,
    rows,
    maxPieces: MAX_PIECES,
    /** The most that one view has. */
    viewRows,
    mostTouched: Math.min(rows, 2 * capacity * viewRows),
    /** A longer list of a row's views is cut into segments of this length. */
    segment: 2 * chunkPositions,
    /** Of the first dense layer. Its inputs are cut into digits, the highest first, which lie four to a word. */
    inputs: first.inputs,
    inputWords: first.inputs / 4,
    digitBits: DIGIT_BITS,
    digits: activation.isFused ? 1 : Math.ceil(activation.bits / DIGIT_BITS),
    outputs: first.outputs,
    paddedOutputs: roundUp(first.outputs, teams),
    teamOutputs: roundUp(first.outputs, teams) / teams,
  };
}

export type Sizes = ReturnType<typeof sizesOf>;

/** In C, `pieceRows` is `PIECE_ROWS`. */
export function definesOf(sizes: Sizes): string {
  const inCapitals = (name: string): string => name.replace(/[A-Z]/g, '_$&').toUpperCase();
  return Object.entries(sizes)
    .map(([name, size]) => `#define ${inCapitals(name)} ${size}\n`)
    .join('');
}
