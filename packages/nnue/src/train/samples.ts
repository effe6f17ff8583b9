// Chess rows to the kernel's samples (see NNUE_SAMPLE_WORDS for their layout), and back to boards.
import {
  IN_CHECK,
  KNOWN_WIN,
  NO_PIECE,
  NO_PLY,
  NO_RESULT,
  NO_SCORE,
  ROOK,
  TACTICAL,
  type ChessBlock,
} from '@ign-train/chess';
import { popCount } from '@ign-train/chess/internal';
import type { Sampler, Selection } from '@ign-train/core';
import { NNUE_SAMPLE_WORDS } from '@ign-train/kernels/internal';
import type { NetDescription } from '../description/types.js';
import { FACTOR_ONE } from '../formula/formula.js';
import { FactorCache, OFFICERS_OF_BYTE } from './factors.js';
import type { NnueParameters } from './parameters.js';
import { formulaOfTarget } from './targets.js';

const BOARD_WORDS = 6;
/** The nibble's type for a rook that may still castle. */
export const CASTLING_ROOK = 6;
const WITHOUT_RESULT = 4;
const WITHOUT_LABEL = 8;
const MIRRORED = 1 << 9;

/** Adding 2 to a type carries into the nibble's top bit only from 6 on. */
const castlingRooks = (nibbles: number): number => ((nibbles & 0x77777777) + 0x22222222) & 0x88888888;

export class NnueSampler implements Sampler {
  readonly words = NNUE_SAMPLE_WORDS;
  readonly keyWords = BOARD_WORDS;
  /** Absent where the engine takes the value as it is. */
  private readonly factors?: FactorCache;
  /** By the number of pieces. */
  private readonly keepChance: Float64Array;

  constructor(private readonly parameters: NnueParameters & { description?: Pick<NetDescription, 'engine'> }) {
    const formula = formulaOfTarget(parameters.target, parameters.description);
    this.factors = formula && new FactorCache(formula);
    const { pieceWeights, randomSkip } = parameters;
    const heaviest = Math.max(...pieceWeights) || 1;
    this.keepChance = Float64Array.from(
      { length: 65 },
      (_, n) => ((1 - randomSkip) * (pieceWeights[(n - 1) >> 2] ?? 0)) / heaviest,
    );
  }

  select({ index, block, rows, random }: Selection, samples: Uint32Array): number {
    const { board, side, halfmove, score, result, ply, flags } = (block as ChessBlock).columns;
    const { skipChecks, skipTactical, skipUnscored, minPly, maxScore, mirror } = this.parameters;
    const { factors, keepChance } = this;
    const skipped = (skipChecks ? IN_CHECK : 0) | (skipTactical ? TACTICAL : 0);
    // A named target models how its engine prints a score, so it takes the scores as the teacher printed them.
    const toCentipawns = 100 / ((factors ? index.printedUnit : undefined) ?? index.scoreUnit);
    const limit = Math.min(KNOWN_WIN, maxScore / toCentipawns);
    const boards = new Int32Array(board.buffer, board.byteOffset, block.rows * BOARD_WORDS);
    const labels = new Float32Array(samples.buffer, samples.byteOffset, samples.length);
    let at = 0;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (flags[row] & skipped || (ply[row] < minPly && !(flags[row] & NO_PLY))) continue;
      const isScored = score[row] !== NO_SCORE;
      if (isScored ? Math.abs(score[row]) > limit : skipUnscored || flags[row] & NO_RESULT) continue;
      const from = row * BOARD_WORDS;
      const pieces = popCount(boards[from]) + popCount(boards[from + 1]);
      if (random && keepChance[pieces] < 1 && random.float() >= keepChance[pieces]) continue;

      let officers = 0;
      let castling = 0;
      samples[at] = boards[from];
      samples[at + 1] = boards[from + 1];
      for (let word = 2; word < BOARD_WORDS; word++) {
        const nibbles = boards[from + word];
        samples[at + word] = nibbles;
        castling |= castlingRooks(nibbles);
        if (!factors) continue;
        for (let shift = 0; shift < 32; shift += 8) officers += OFFICERS_OF_BYTE[(nibbles >>> shift) & 255];
      }
      const factor = factors ? factors.lookUp(officers, pieces, halfmove[row]) : FACTOR_ONE;
      labels[at + 6] = isScored ? score[row] * toCentipawns : 0;
      samples[at + 7] =
        (flags[row] & NO_RESULT ? WITHOUT_RESULT : result[row] + 1) |
        (isScored ? 0 : WITHOUT_LABEL) |
        (side[row] << 8) |
        (random && mirror && !castling ? random.uint32() & MIRRORED : 0) |
        (factor << 16);
      at += NNUE_SAMPLE_WORDS;
    }
    return at / NNUE_SAMPLE_WORDS;
  }
}

export interface SamplePosition {
  squares: Uint8Array;
  side: number;
  pieces: number;
  /** Centipawns for each unit of the net's value. */
  factor: number;
}

export function positionOfSample(samples: Uint32Array, number: number): SamplePosition {
  const sample = samples.subarray(number * NNUE_SAMPLE_WORDS);
  const squares = new Uint8Array(64).fill(NO_PIECE);
  let pieces = 0;
  for (let square = 0; square < 64; square++) {
    if (!((sample[square >> 5] >>> (square & 31)) & 1)) continue;
    const nibble = (sample[2 + (pieces >> 3)] >>> (4 * (pieces++ & 7))) & 15;
    squares[square ^ (sample[7] & MIRRORED ? 7 : 0)] = (nibble & 7) === CASTLING_ROOK ? (nibble & 8) | ROOK : nibble;
  }
  return { squares, side: (sample[7] >> 8) & 1, pieces, factor: (sample[7] >>> 16) / FACTOR_ONE };
}

/** In centipawns and in points, for the side to move. A sample has at least one of the two. */
export function labelsOfSample(samples: Uint32Array, number: number): { score?: number; points?: number } {
  const at = number * NNUE_SAMPLE_WORDS;
  const [score] = new Float32Array(samples.buffer, samples.byteOffset + 4 * (at + 6), 1);
  const flags = samples[at + 7];
  return {
    score: flags & WITHOUT_LABEL ? undefined : score,
    points: flags & WITHOUT_RESULT ? undefined : (flags & 3) / 2,
  };
}
