// The loss and its gradient at the net's outputs. A position has about 30 legal moves of 1,968, so visiting only those is
// both the mask and far less work than doing this in TensorFlow.
import { Board } from '@ign-train/chess';
import { legalMoves, MAX_MOVES } from '@ign-train/chess/internal';
import { moveIndex, MOVES, orientation, PIECES, softmax } from '../encoding.js';
import type { Heads } from '../net/architecture.js';
import { MOVE_SCORES, scorePlaces } from '../net/policy-head.js';
import { readSample, SAMPLE_WORDS } from './samples.js';
import { tanhLoss, wdlLoss, type ValueLosses } from './value-loss.js';

/** Sums over positions. */
export interface Tally extends ValueLosses {
  positions: number;
  /** Cross-entropy against the visit counts. */
  policyLoss: number;
  /** How often the net's first move is the most visited one. */
  hits: number;
  /** The positions that have a value. */
  values: number;
}

export const emptyTally = (): Tally => ({ positions: 0, policyLoss: 0, hits: 0, values: 0, valueLoss: 0, drawLoss: 0 });

export interface OutputGradients extends Heads<Float32Array> {
  moveBias: Float32Array;
}

const moves = new Uint16Array(MAX_MOVES);
const places = new Uint16Array(2 * MAX_MOVES);
const indexes = new Uint16Array(MAX_MOVES);
const chances = new Float64Array(MAX_MOVES);
/** By policy index; all 0 between positions. */
const targets = new Float64Array(MOVES);

export function encodeSamples(samples: Uint32Array, { size, encode } = PIECES): Float32Array {
  const board = new Board();
  const inputs = new Float32Array((samples.length / SAMPLE_WORDS) * size);
  for (let number = 0; number * size < inputs.length; number++) {
    const { mirrored } = readSample(samples, number, board, 1);
    encode(board, orientation(board.side, mirrored), inputs, number * size);
  }
  return inputs;
}

export interface LossSettings {
  moveBias: Float32Array;
  scoreWeight: number;
  valueWeight: number;
}

/** Adds a batch to `tally`, and gives the gradient of its mean loss. */
export function scoreBatch(
  samples: Uint32Array,
  outputs: Heads<Float32Array>,
  { moveBias, scoreWeight, valueWeight }: LossSettings,
  tally: Tally,
): OutputGradients {
  const board = new Board();
  const size = samples.length / SAMPLE_WORDS;
  const width = outputs.value.length / size;
  const valueLoss = width === 1 ? tanhLoss : wdlLoss;
  const slopes = {
    moves: new Float32Array(size * MOVE_SCORES),
    value: new Float32Array(size * width),
    moveBias: new Float32Array(MOVES),
  };
  for (let number = 0; number < size; number++) {
    const labels = readSample(samples, number, board, scoreWeight);
    const { mirrored, value, visits } = labels;
    const orient = orientation(board.side, mirrored);
    const row = number * MOVE_SCORES;
    const count = legalMoves(board, moves);
    for (let i = 0; i < count; i++) {
      indexes[i] = moveIndex(moves[i], orient);
      scorePlaces(board, orient, indexes[i], places, 2 * i);
      chances[i] = outputs.moves[row + places[2 * i]] + outputs.moves[row + places[2 * i + 1]] + moveBias[indexes[i]];
    }
    softmax(chances, count);

    let total = 0;
    let favourite = 0;
    for (let i = 0; visits[i]; i++) total += targets[moveIndex(visits[i] >>> 16, orient)] = visits[i] & 0xffff;
    for (let i = 0; i < count; i++) {
      const target = targets[indexes[i]] / total;
      const slope = (chances[i] - target) / size;
      if (target > 0) tally.policyLoss -= target * Math.log(Math.max(chances[i], 1e-30));
      if (chances[i] > chances[favourite]) favourite = i;
      slopes.moves[row + places[2 * i]] += slope;
      slopes.moves[row + places[2 * i + 1]] += slope;
      slopes.moveBias[indexes[i]] += slope;
    }
    for (let i = 0; visits[i]; i++) targets[moveIndex(visits[i] >>> 16, orient)] = 0;
    tally.positions++;
    tally.hits += Number(moves[favourite] === visits[0] >>> 16);

    if (Number.isNaN(value)) continue;
    const own = (values: Float32Array): Float32Array => values.subarray(number * width, (number + 1) * width);
    valueLoss(own(outputs.value), labels, valueWeight, size, own(slopes.value), tally);
    tally.values++;
  }
  return slopes;
}
