import { BitWriter, wrongFields, type Plies } from '@ign-train/core/internal';
import { dropLowest, lowestBit } from '../board/bits.js';
import { NO_PIECE } from '../board/types.js';
import { IN_CHECK, type ChessBlock } from '../data/columns.js';
import { VISITED_MOVES } from '../data/visits.js';
import * as stored from './prediction.js';
import { BOARD_WORDS, Prediction } from './prediction.js';

/** More cost as much as the whole board. */
const MAX_CHANGES = 19;
export const VISIT_COUNT_BITS = 6;

const pieceAt = (board: Int32Array, place: number): number => (board[2 + ((place >> 3) & 3)] >> (4 * place)) & 15;

export class GamesEncoder {
  readonly #out = new BitWriter();
  readonly #prediction = new Prediction();
  readonly #board = new Int32Array(BOARD_WORDS);
  readonly #fields = new Int32Array(stored.FIELDS);
  /** On the squares that changed. */
  readonly #pieces = new Uint8Array(64);

  constructor(private readonly hasVisits: boolean) {}

  add({ columns }: Plies, start: number, end: number): void {
    const { board, side, enPassant, halfmove, fullmove, move, score, result, ply, game, source, flags } =
      columns as ChessBlock['columns'];
    const { kept, visits } = columns;
    const fields = this.#fields;
    const words = this.#board;
    const boards = new DataView(board.buffer, board.byteOffset, board.byteLength);
    for (let row = start; row < end; row++) {
      for (let word = 0; word < BOARD_WORDS; word++)
        words[word] = boards.getInt32(4 * (BOARD_WORDS * row + word), true);
      fields[stored.SIDE] = side[row];
      fields[stored.EN_PASSANT] = enPassant[row];
      fields[stored.HALFMOVE] = halfmove[row];
      fields[stored.FULLMOVE] = fullmove[row];
      fields[stored.MOVE_KIND] = move[row] >> 12;
      fields[stored.RESULT] = result[row];
      fields[stored.PLY] = ply[row];
      fields[stored.GAME_LOW] = game[row];
      fields[stored.GAME_HIGH] = game[row] >>> 16;
      fields[stored.SOURCE] = source[row];
      fields[stored.FLAGS] = flags[row];
      const check = flags[row] & IN_CHECK ? stored.CHECK_BIT : 0;
      const leftOut = kept && !kept[row] ? stored.LEFT_OUT_BIT : 0;
      this.#writePly((move[row] & stored.SQUARES) | check | leftOut, score[row]);
      if (this.hasVisits) this.#writeVisits(visits as Uint32Array, row * VISITED_MOVES);
    }
  }

  finish(): Uint8Array {
    return this.#out.finish();
  }

  #writePly(head: number, score: number): void {
    const out = this.#out;
    const prediction = this.#prediction;
    const steps = this.#steps();
    prediction.advance(steps);
    const isBoardRight = this.#isBoardRight();
    if (isBoardRight) prediction.begin(head);
    const isPlain = steps === 1 && isBoardRight && !stored.announcesCorrections(head);
    if (isPlain && wrongFields(prediction.fields, this.#fields) === 0) {
      out.write(head, stored.HEAD_BITS);
    } else {
      this.#correctBoard(steps, isBoardRight ? [] : this.#changedSquares());
      out.write(head, stored.HEAD_BITS);
      prediction.begin(head);
      out.writeCorrections(prediction.fields, this.#fields);
    }
    out.writeSigned(score - prediction.score);
    prediction.score = score;
  }

  /** The plies since the last row, where a source leaves positions out. */
  #steps(): number {
    const { fields } = this.#prediction;
    const plies = (this.#fields[stored.PLY] - fields[stored.PLY]) & 0xffff;
    return plies > 0 && plies < 1 << stored.STEP_BITS
      ? plies
      : 2 - ((this.#fields[stored.SIDE] ^ fields[stored.SIDE]) & 1);
  }

  #isBoardRight(): boolean {
    let differences = 0;
    const actual = this.#board;
    const predicted = this.#prediction.board;
    for (let word = 0; word < actual.length; word++) differences |= actual[word] ^ predicted[word];
    return differences === 0;
  }

  /** Those that are emptied come first, so that there are never more than 32 pieces. */
  #changedSquares(): number[] {
    const actual = this.#board;
    const predicted = this.#prediction.board;
    const squares = [];
    for (let half = 0, place = 0, predictedPlace = 0; half < 2; half++) {
      for (let bits = actual[half] | predicted[half]; bits !== 0; bits = dropLowest(bits)) {
        const bit = lowestBit(bits);
        const piece = (actual[half] >> bit) & 1 ? pieceAt(actual, place++) : NO_PIECE;
        if (piece === ((predicted[half] >> bit) & 1 ? pieceAt(predicted, predictedPlace++) : NO_PIECE)) continue;
        const square = 32 * half + bit;
        this.#pieces[square] = piece;
        if (piece === NO_PIECE) squares.unshift(square);
        else squares.push(square);
      }
    }
    return squares;
  }

  #correctBoard(steps: number, squares: number[]): void {
    const out = this.#out;
    if (squares.length <= MAX_CHANGES) for (const square of squares) this.#prediction.set(square, this.#pieces[square]);
    const isWhole = !this.#isBoardRight();
    out.write((isWhole ? stored.WHOLE_BOARD : squares.length + 1) * 65, stored.HEAD_BITS);
    out.write(steps, stored.STEP_BITS);
    if (!isWhole) return squares.forEach((square) => out.write(square | (this.#pieces[square] << 6), 10));
    for (const word of this.#board) out.writeWord(word);
    this.#prediction.board.set(this.#board);
  }

  #writeVisits(visits: Uint32Array, at: number): void {
    let count = VISITED_MOVES;
    while (count > 0 && visits[at + count - 1] === 0) count--;
    this.#out.write(count, VISIT_COUNT_BITS);
    for (let place = at; place < at + count; place++) {
      this.#out.write(visits[place] >>> 16, 16);
      this.#out.writeSigned(visits[place]);
    }
  }
}
