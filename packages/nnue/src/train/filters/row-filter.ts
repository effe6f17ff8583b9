// The filters at work on the rows of a block.
import { type ChessBlock } from '@ign-train/chess';
import { IN_CHECK, KNOWN_WIN, NO_PLY, NO_RESULT, NO_SCORE, TACTICAL, popCount } from '@ign-train/chess/internal';
import { pieceChances } from './piece-chances.js';
import type { Filters } from './settings.js';
import { WdlChances } from './wdl-model.js';

export const BOARD_WORDS = 6;

/** By type, less a pawn, since an empty nibble reads as one. Type 6 is a rook that may castle. */
const WORTH_OVER_PAWN = [0, 2, 2, 4, 8, -1, 4, 0];
const WORTH_OF_BYTE = Int8Array.from(
  { length: 256 },
  (_, byte) => WORTH_OVER_PAWN[byte & 7] + WORTH_OVER_PAWN[(byte >> 4) & 7],
);

const worthOf = (nibbles: number): number =>
  WORTH_OF_BYTE[nibbles & 255] +
  WORTH_OF_BYTE[(nibbles >> 8) & 255] +
  WORTH_OF_BYTE[(nibbles >> 16) & 255] +
  WORTH_OF_BYTE[nibbles >>> 24];

/** A block as the filters read it. */
export class Rows {
  readonly columns: ChessBlock['columns'];
  readonly boards: Int32Array;

  constructor(
    { columns, rows }: ChessBlock,
    readonly toCentipawns: number,
  ) {
    this.columns = columns;
    this.boards = new Int32Array(columns.board.buffer, columns.board.byteOffset, rows * BOARD_WORDS);
  }

  pieces(row: number): number {
    return popCount(this.boards[row * BOARD_WORDS]) + popCount(this.boards[row * BOARD_WORDS + 1]);
  }

  /** At 1, 3, 3, 5 and 9. */
  material(row: number, pieces = this.pieces(row)): number {
    const { boards } = this;
    let material = pieces;
    for (let at = row * BOARD_WORDS + 2, end = at + 4; at < end; at++) material += worthOf(boards[at]);
    return material;
  }

  /** What the WDL model depends on, or -1 where the row lacks that or a label. */
  wdlPhase(row: number, by: Filters['wdlBy'], pieces?: number): number {
    const { flags, score, ply } = this.columns;
    if (flags[row] & NO_RESULT || score[row] === NO_SCORE) return -1;
    return by !== 'ply' ? this.material(row, pieces) : flags[row] & NO_PLY ? -1 : ply[row];
  }
}

/** By ply. The last holds for all later ones. */
function plyChances(curve: number[]): Float64Array {
  return Float64Array.from({ length: Math.ceil(curve.at(-2)!) + 1 }, (_, ply) => {
    const next = curve.findIndex((value, i) => i % 2 === 0 && value >= ply);
    if (next <= 0) return curve.at(next === 0 ? 1 : -1)!;
    const [fromPly, from, toPly, to] = curve.slice(next - 2, next + 2);
    return from + ((to - from) * (ply - fromPly)) / (toPly - fromPly);
  });
}

export class RowFilter {
  /** Whether any position may be left out by chance. */
  readonly drawsLots: boolean;
  private readonly byPieces: Float64Array;
  private readonly byPly?: Float64Array;
  private readonly byResult?: WdlChances;
  private kept = new Uint32Array();

  constructor(private readonly filters: Filters) {
    const { plyCurve, wdlFilter, wdlModel, wdlBy = 'material' } = filters;
    this.byPieces = pieceChances(filters);
    this.byPly = plyCurve && plyChances(plyCurve);
    this.byResult = wdlFilter && wdlModel ? new WdlChances(wdlModel, wdlBy) : undefined;
    this.drawsLots = Boolean(this.byPly ?? this.byResult) || this.byPieces.subarray(1, 33).some((chance) => chance < 1);
  }

  /** Those of `numbers` that the fixed filters let through, in memory that the next call uses again. */
  usable(rows: Rows, numbers: Uint32Array): Uint32Array {
    const { skipChecks, skipTactical, skipUnscored, minPly, minPieces = 0, maxScore } = this.filters;
    const { flags, score, ply } = rows.columns;
    const skipped = (skipChecks ? IN_CHECK : 0) | (skipTactical ? TACTICAL : 0);
    const limit = Math.floor(Math.min(KNOWN_WIN, maxScore / rows.toCentipawns));
    if (this.kept.length < numbers.length) this.kept = new Uint32Array(numbers.length);
    const { kept } = this;
    let count = 0;
    for (let i = 0; i < numbers.length; i++) {
      const row = numbers[i];
      if (Math.abs(score[row]) > limit && (score[row] !== NO_SCORE || skipUnscored || flags[row] & NO_RESULT)) continue;
      if ((ply[row] < minPly && !(flags[row] & NO_PLY)) || (minPieces > 2 && rows.pieces(row) < minPieces)) continue;
      // A third of the rows are checks or captures, at random, so this takes no branch.
      kept[count] = row;
      count += ((flags[row] & skipped) - 1) >>> 31;
    }
    return kept.subarray(0, count);
  }

  /** Of keeping a usable row in an epoch. A filter passes a row that lacks what it needs. */
  chanceOf(rows: Rows, row: number): number {
    const { byPly, byResult } = this;
    const { flags, ply, score, result } = rows.columns;
    const pieces = rows.pieces(row);
    let chance = this.byPieces[pieces];
    if (byPly && !(flags[row] & NO_PLY)) chance *= byPly[Math.min(ply[row], byPly.length - 1)];
    const phase = byResult ? rows.wdlPhase(row, this.filters.wdlBy, pieces) : -1;
    return phase < 0 ? chance : chance * byResult!.of(result[row], score[row] * rows.toCentipawns, phase);
  }
}
