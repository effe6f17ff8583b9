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

export interface Sizes {
  threads: number;
  sampleWords: number;
  capacity: number;
  outputBuckets: number;
  group: number;
  chunk: number;
  teams: number;
  groups: number;
  chunks: number;
  places: number;
  width: number;
  octets: number;
  pieceRows: number;
  rows: number;
  maxPieces: number;
  /** The most that one view has. */
  viewRows: number;
  mostTouched: number;
  /** A longer list of a row's views is cut into segments of this length. */
  segment: number;
  /** Of the first dense layer. Its inputs are cut into digits, the highest first, which lie four to a word. */
  inputs: number;
  inputWords: number;
  digitBits: number;
  digits: number;
  outputs: number;
  paddedOutputs: number;
  teamOutputs: number;
}

export function sizesOf(plan: NnuePlan, capacity: number): Sizes {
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
    viewRows,
    mostTouched: Math.min(rows, 2 * capacity * viewRows),
    segment: 2 * chunkPositions,
    inputs: first.inputs,
    inputWords: first.inputs / 4,
    digitBits: DIGIT_BITS,
    digits: activation.isFused ? 1 : Math.ceil(activation.bits / DIGIT_BITS),
    outputs: first.outputs,
    paddedOutputs: roundUp(first.outputs, teams),
    teamOutputs: roundUp(first.outputs, teams) / teams,
  };
}

/** In C, `pieceRows` is `PIECE_ROWS`. */
export function definesOf(sizes: Sizes): string {
  const inCapitals = (name: string): string => name.replace(/[A-Z]/g, '_$&').toUpperCase();
  return Object.entries(sizes)
    .map(([name, size]) => `#define ${inCapitals(name)} ${size}\n`)
    .join('');
}
