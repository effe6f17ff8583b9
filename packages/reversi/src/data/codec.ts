// Reversi rows as games. Each is predicted from the one before, and what differs is stored, so any rows come back exactly.
import {
  type Block,
  type ShardDecoder,
  allocateBlock,
  BitReader,
  BitWriter,
  wrongFields,
  type GameCodec,
  type Plies,
} from '@ign-train/core/internal';
import { Board } from '../board/board.js';
import { boardAt, boardWords, reversiColumns, type ReversiBlock } from './layout.js';

/** A search's values are whole numbers of these parts of a disc. */
export const PARTS_OF_DISC = 128;

/** Beside the label, self-play keeps the value that the search gave, in those parts. */
const extraColumns = { searched: { type: 'int16' } } as const;

// How a board comes about.
const BY_LAST_MOVE = 0;
const BY_OTHER_MOVE = 1;
const WHOLE = 2;

// What a label is.
const AS_SEARCHED = 0;
const AS_BEFORE = 1;
const FLOAT = 2;

// The other columns, as fields of 16 bits.
const SIDE = 0;
const PLY = 1;
const MOVE_HIGH = 2;
const EXACT = 3;
const RESULT = 4;
const GAME_LOW = 5;
const GAME_HIGH = 6;
const SOURCE = 7;
const FIELDS = 8;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

class Prediction {
  board = Board.start;
  readonly fields = new Int32Array(FIELDS);
  move = 0;
  searched = 0;
  score = 0;

  goTo(board: Board): void {
    const { fields } = this;
    if (board.side !== this.board.side) {
      fields[RESULT] = 0 - fields[RESULT];
      this.searched = 0 - this.searched;
      this.score = 0 - this.score;
    }
    this.board = board;
    fields[SIDE] = board.side;
    fields[PLY] = board.ply;
  }
}

const halvesOf = (board: Board): number[] => [board.moverLow, board.moverHigh, board.otherLow, board.otherHigh];

const isSame = (a: Board | undefined, b: Board): boolean =>
  a?.moverLow === b.moverLow &&
  a.moverHigh === b.moverHigh &&
  a.otherLow === b.otherLow &&
  a.otherHigh === b.otherHigh &&
  a.side === (b.side & 1);

/** A square that is empty before and full after. */
function filledSquare(before: Board, after: Board): number {
  const low = (after.moverLow | after.otherLow) & ~(before.moverLow | before.otherLow);
  const high = (after.moverHigh | after.otherHigh) & ~(before.moverHigh | before.otherHigh);
  return (low ? 31 - Math.clz32(low) : 63 - Math.clz32(high)) & 63;
}

class Encoder {
  readonly #out = new BitWriter();
  readonly #prediction = new Prediction();
  readonly #fields = new Int32Array(FIELDS);

  add(plies: Plies, start: number, end: number): void {
    const { side, ply, move, score, exact, result, game, source } = (plies as ReversiBlock).columns;
    const { kept, searched } = plies.columns;
    const out = this.#out;
    const prediction = this.#prediction;
    const fields = this.#fields;
    for (let row = start; row < end; row++) {
      this.#writeBoard(boardAt(plies as ReversiBlock, row));
      prediction.move = move[row] & 63;
      out.write(prediction.move, 6);
      out.write(kept ? kept[row] : 1, 1);
      fields[SIDE] = side[row];
      fields[PLY] = ply[row];
      fields[MOVE_HIGH] = move[row] >> 6;
      fields[EXACT] = exact[row];
      fields[RESULT] = result[row];
      fields[GAME_LOW] = game[row];
      fields[GAME_HIGH] = game[row] >>> 16;
      fields[SOURCE] = source[row];
      const isWrong = wrongFields(prediction.fields, fields) !== 0;
      out.write(Number(isWrong), 1);
      if (isWrong) out.writeCorrections(prediction.fields, fields);
      this.#writeScore(score[row], searched ? searched[row] : (Math.round(score[row] * PARTS_OF_DISC) << 16) >> 16);
    }
  }

  finish(): Uint8Array {
    return this.#out.finish();
  }

  #writeBoard(board: Board): void {
    const out = this.#out;
    const { board: before, move } = this.#prediction;
    const square = filledSquare(before, board);
    const next = before.play(square);
    const passes = isSame(next?.pass(), board);
    if (square === move && isSame(next, board)) {
      out.write(BY_LAST_MOVE, 2);
    } else if (passes || isSame(next, board)) {
      out.write(BY_OTHER_MOVE, 2);
      out.write(square | (Number(passes) << 6), 7);
    } else {
      out.write(WHOLE, 2);
      for (const half of halvesOf(board)) out.writeWord(half);
      out.write(board.side, 1);
    }
    this.#prediction.goTo(new Board(board.moverLow, board.moverHigh, board.otherLow, board.otherHigh, board.side & 1));
  }

  #writeScore(score: number, searched: number): void {
    const out = this.#out;
    const prediction = this.#prediction;
    const isSearched = Object.is(score, searched / PARTS_OF_DISC);
    const kind = isSearched ? AS_SEARCHED : Object.is(score, prediction.score) ? AS_BEFORE : FLOAT;
    out.writeSigned(searched - prediction.searched);
    out.write(kind, 2);
    float[0] = score;
    if (kind === FLOAT) out.writeWord(floatBits[0]);
    prediction.searched = searched;
    prediction.score = score;
  }
}

function readBoard(bits: BitReader, { board, move }: Prediction): Board {
  const way = bits.read(2);
  if (way === BY_LAST_MOVE) return board.play(move)!;
  if (way !== BY_OTHER_MOVE)
    return new Board(bits.readWord(), bits.readWord(), bits.readWord(), bits.readWord(), bits.read(1));
  const next = board.play(bits.read(6))!;
  return bits.read(1) ? next.pass() : next;
}

/** Fills `block`. If it has the column `kept`, the plies that were left out are among its rows. */
function decode(bytes: Uint8Array, block: Plies): Block {
  const { side, ply, move, score, exact, result, game, source } = (block as ReversiBlock).columns;
  const { kept, searched } = block.columns;
  const words = boardWords(block as ReversiBlock);
  const bits = new BitReader(bytes);
  const prediction = new Prediction();
  const { fields } = prediction;
  for (let row = 0; row < block.rows;) {
    const board = readBoard(bits, prediction);
    prediction.goTo(board);
    prediction.move = bits.read(6);
    const isKept = bits.read(1);
    if (bits.read(1)) bits.readCorrections(fields);
    prediction.searched = ((prediction.searched + bits.readSigned()) << 16) >> 16;
    const kind = bits.read(2);
    if (kind === FLOAT) floatBits[0] = bits.readWord();
    if (kind !== AS_BEFORE) prediction.score = kind === FLOAT ? float[0] : prediction.searched / PARTS_OF_DISC;
    if (kept) kept[row] = isKept;
    else if (!isKept) continue;

    if (searched) searched[row] = prediction.searched;
    words[4 * row] = board.moverLow;
    words[4 * row + 1] = board.moverHigh;
    words[4 * row + 2] = board.otherLow;
    words[4 * row + 3] = board.otherHigh;
    side[row] = fields[SIDE];
    ply[row] = fields[PLY];
    move[row] = prediction.move | (fields[MOVE_HIGH] << 6);
    score[row] = prediction.score;
    exact[row] = fields[EXACT];
    result[row] = fields[RESULT];
    game[row] = (fields[GAME_LOW] & 0xffff) | (fields[GAME_HIGH] << 16);
    source[row++] = fields[SOURCE];
  }
  return block;
}

export const reversiCodec: GameCodec = {
  format: 'reversi-games',
  columns: reversiColumns,
  extraColumns,
  encoder: () => new Encoder(),
  decodePlies: (bytes, count) =>
    decode(bytes, allocateBlock({ ...reversiColumns, ...extraColumns, kept: { type: 'uint8' } }, count)),
};

export const reversiDecoders: Readonly<Record<string, ShardDecoder>> = {
  [reversiCodec.format]: (bytes, { rows }) => decode(bytes, allocateBlock(reversiColumns, rows)),
};
