// Chess rows to the kernel's samples (see NNUE_SAMPLE_WORDS for their layout), and back to boards.
import { type ChessBlock } from '@ign-train/chess';
import { NO_PIECE, NO_RESULT, NO_SCORE, ROOK } from '@ign-train/chess/internal';
import type { Sampler, Selection } from '@ign-train/core/internal';
import { NNUE_SAMPLE_WORDS } from '@ign-train/kernels/internal';
import type { NetDescription } from '../description/types.js';
import { FACTOR_ONE } from '../formula/formula.js';
import { FactorCache, OFFICERS_OF_BYTE, printedByMaterial } from './factors.js';
import { BOARD_WORDS, RowFilter, Rows } from './filters/row-filter.js';
import type { NnueParameters } from './parameters.js';
import { formulaOfTarget } from './targets.js';

/** The nibble's type for a rook that may still castle. */
export const CASTLING_ROOK = 6;
const WITHOUT_RESULT = 4;
const WITHOUT_LABEL = 8;
const MIRRORED = 1 << 9;

/** Adding 2 to a type carries into the nibble's top bit only from 6 on. */
const castlingRooks = (nibbles: number): number => ((nibbles & 0x77777777) + 0x22222222) & 0x88888888;

const officersOf = (nibbles: number): number =>
  OFFICERS_OF_BYTE[nibbles & 255] +
  OFFICERS_OF_BYTE[(nibbles >> 8) & 255] +
  OFFICERS_OF_BYTE[(nibbles >> 16) & 255] +
  OFFICERS_OF_BYTE[nibbles >>> 24];

export type SamplerParameters = NnueParameters & { description?: Pick<NetDescription, 'engine'> };

export class NnueSampler implements Sampler {
  readonly words = NNUE_SAMPLE_WORDS;
  readonly keyWords = BOARD_WORDS;
  /** Absent where the engine takes the value as it is. */
  private readonly factors?: FactorCache;
  private readonly filter: RowFilter;

  constructor(private readonly parameters: SamplerParameters) {
    const formula = formulaOfTarget(parameters.target, parameters.description);
    this.factors = formula && new FactorCache(formula);
    this.filter = new RowFilter(parameters);
  }

  rowsOf({ index, block }: Selection): Rows {
    // A named target models how its engine prints a score, so it takes the scores as the teacher printed them.
    return new Rows(block as ChessBlock, 100 / ((this.factors ? index.printedUnit : undefined) ?? index.scoreUnit));
  }

  select(selection: Selection, samples: Uint32Array): number {
    const { factors, filter } = this;
    const { random } = selection;
    const rows = this.rowsOf(selection);
    const { boards, toCentipawns } = rows;
    const { side, halfmove, score, result, flags } = rows.columns;
    const usable = filter.usable(rows, selection.rows);
    const lots = filter.drawsLots ? random : undefined;
    const mirroring = this.parameters.mirror ? random : undefined;
    const words = new Int32Array(samples.buffer, samples.byteOffset, samples.length);
    const labels = new Float32Array(samples.buffer, samples.byteOffset, samples.length);
    const asPrinted = factors && printedByMaterial(selection.index);
    let at = 0;
    for (let i = 0; i < usable.length; i++) {
      const row = usable[i] | 0;
      if (lots) {
        const chance = filter.chanceOf(rows, row);
        if (chance < 1 && lots.float() >= chance) continue;
      }
      const from = row * BOARD_WORDS;
      words[at] = boards[from];
      words[at + 1] = boards[from + 1];
      const first = (words[at + 2] = boards[from + 2]);
      const second = (words[at + 3] = boards[from + 3]);
      const third = (words[at + 4] = boards[from + 4]);
      const fourth = (words[at + 5] = boards[from + 5]);
      const castling = castlingRooks(first) | castlingRooks(second) | castlingRooks(third) | castlingRooks(fourth);
      let factor = FACTOR_ONE;
      if (factors) {
        const officers = officersOf(first) + officersOf(second) + officersOf(third) + officersOf(fourth);
        factor = factors.lookUp(officers, rows.pieces(row), halfmove[row]);
      }
      const isScored = score[row] !== NO_SCORE;
      const toLabel = asPrinted ? toCentipawns * asPrinted[factors!.material] : toCentipawns;
      labels[at + 6] = isScored ? score[row] * toLabel : 0;
      words[at + 7] =
        (flags[row] & NO_RESULT ? WITHOUT_RESULT : result[row] + 1) |
        (isScored ? 0 : WITHOUT_LABEL) |
        (side[row] << 8) |
        (mirroring && !castling ? mirroring.uint32() & MIRRORED : 0) |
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
