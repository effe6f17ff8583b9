// A sample is a packed board (6 words), a word of state and labels, and the visited moves with their counts.
import { Board, loadRow } from '@ign-train/chess';
import {
  IN_CHECK,
  NO_MOVE,
  NO_RESULT,
  NO_SCORE,
  pieceCount,
  TACTICAL,
  unpackBoard,
  VISITED_MOVES,
  type VisitBlock,
} from '@ign-train/chess/internal';
import type { Sampler, Selection } from '@ign-train/core/internal';
import { toValue } from '../encoding.js';
import type { ZeroParameters } from './parameters.js';

const BOARD_WORDS = 6;
const STATE = 6;
const SCORE = 7;
const RESULT = 8;
const FIRST_VISIT = 9;
export const SAMPLE_WORDS = FIRST_VISIT + VISITED_MOVES;
const MIRRORED = 1 << 8;

export function zeroSampler({ pieceWeights, mirror, quietValues }: ZeroParameters): Sampler {
  const heaviest = Math.max(...pieceWeights) || 1;
  const board = new Board();

  function select({ index, block, rows, random }: Selection, samples: Uint32Array): number {
    const { columns } = block as VisitBlock;
    const { side, enPassant, move, score, result, flags, visits } = columns;
    const boards = new Uint32Array(columns.board.buffer, columns.board.byteOffset, block.rows * BOARD_WORDS);
    const floats = new Float32Array(samples.buffer, samples.byteOffset, samples.length);
    let at = 0;
    for (const row of rows) {
      if (move[row] === NO_MOVE) continue;
      loadRow(block as VisitBlock, row, board);
      if (random && random.float() * heaviest >= pieceWeights[(pieceCount(board) - 1) >> 2]) continue;
      const mirrored = random && mirror && !board.castling ? random.uint32() & MIRRORED : 0;
      const hasValue = !(quietValues && flags[row] & (IN_CHECK | TACTICAL));
      samples.set(boards.subarray(row * BOARD_WORDS, (row + 1) * BOARD_WORDS), at);
      samples[at + STATE] = side[row] | (enPassant[row] << 1) | mirrored;
      floats[at + SCORE] = hasValue && score[row] !== NO_SCORE ? toValue((100 * score[row]) / index.scoreUnit) : NaN;
      floats[at + RESULT] = hasValue && !(flags[row] & NO_RESULT) ? result[row] : NaN;
      // A game without visit counts teaches the move that was played.
      if (visits?.[row * VISITED_MOVES])
        samples.set(visits.subarray(row * VISITED_MOVES, (row + 1) * VISITED_MOVES), at + FIRST_VISIT);
      else samples.fill(0, at + FIRST_VISIT, at + SAMPLE_WORDS)[at + FIRST_VISIT] = (move[row] << 16) | 1;
      at += SAMPLE_WORDS;
    }
    return at / SAMPLE_WORDS;
  }
  return { words: SAMPLE_WORDS, keyWords: BOARD_WORDS, validationSamples: 20_000, select };
}

export interface Labels {
  mirrored: boolean;
  /** From -1 to 1, or NaN if the sample has none. */
  value: number;
  /** 1, 0 or -1, or NaN. */
  result: number;
  /** A move in the high 16 bits and its count in the low ones, the most visited first; then zeros. */
  visits: Uint32Array;
}

/** Sets `board` to the position of a sample. */
export function readSample(samples: Uint32Array, number: number, board: Board, scoreWeight: number): Labels {
  const words = samples.subarray(number * SAMPLE_WORDS, (number + 1) * SAMPLE_WORDS);
  const state = words[STATE];
  unpackBoard(new Uint8Array(words.buffer, words.byteOffset, 4 * BOARD_WORDS), 0, board, state & 1, (state >> 1) & 127);
  const [score, result] = new Float32Array(words.buffer, words.byteOffset + 4 * SCORE, 2);
  const blend = Number.isNaN(result) ? score : scoreWeight * score + (1 - scoreWeight) * result;
  const value = Number.isNaN(score) ? result : blend;
  return { mirrored: (state & MIRRORED) !== 0, value, result, visits: words.subarray(FIRST_VISIT) };
}
