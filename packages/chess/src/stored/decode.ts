import { type Block, BitReader, type Plies } from '@ign-train/core/internal';
import type { ChessBlock } from '../data/columns.js';
import { VISITED_MOVES } from '../data/visits.js';
import { VISIT_COUNT_BITS } from './encode.js';
import * as stored from './prediction.js';
import { BOARD_WORDS, Prediction } from './prediction.js';

/** Gives the ply's own head. */
function correct(bits: BitReader, prediction: Prediction, announcement: number): number {
  const changes = announcement & 63;
  prediction.advance(bits.read(stored.STEP_BITS));
  if (changes === stored.WHOLE_BOARD) {
    for (let word = 0; word < BOARD_WORDS; word++) prediction.board[word] = bits.readWord();
  } else {
    for (let change = 1; change < changes; change++) prediction.set(bits.read(6), bits.read(4));
  }
  const head = bits.read(stored.HEAD_BITS);
  prediction.begin(head);
  bits.readCorrections(prediction.fields);
  return head;
}

function readVisits(bits: BitReader, visits: Uint32Array): void {
  const count = bits.read(VISIT_COUNT_BITS);
  visits.fill(0);
  for (let place = 0; place < count; place++) visits[place] = (bits.read(16) << 16) | (bits.readSigned() & 0xffff);
}

/** Fills `block`. If it has the column `kept`, the plies that were left out are among its rows. */
export function decodeGames(bytes: Uint8Array, block: Block): void {
  const { board, side, enPassant, halfmove, fullmove, move, score, result, ply, game, source, flags } =
    block.columns as ChessBlock['columns'];
  const { kept, visits } = (block as Plies).columns;
  const boardWords = new Int32Array(board.buffer, board.byteOffset, BOARD_WORDS * block.rows);
  const bits = new BitReader(bytes);
  const prediction = new Prediction();
  const { fields } = prediction;
  for (let row = 0; row < block.rows;) {
    let head = bits.read(stored.HEAD_BITS);
    if (stored.announcesCorrections(head)) {
      head = correct(bits, prediction, head);
    } else {
      prediction.advance(1);
      prediction.begin(head);
    }
    prediction.score = ((prediction.score + bits.readSigned()) << 16) >> 16;
    if (visits) readVisits(bits, (visits as Uint32Array).subarray(row * VISITED_MOVES, (row + 1) * VISITED_MOVES));
    if (kept) kept[row] = Number(!(head & stored.LEFT_OUT_BIT));
    else if (head & stored.LEFT_OUT_BIT) continue;

    for (let word = 0; word < BOARD_WORDS; word++) boardWords[BOARD_WORDS * row + word] = prediction.board[word];
    side[row] = fields[stored.SIDE];
    enPassant[row] = fields[stored.EN_PASSANT];
    halfmove[row] = fields[stored.HALFMOVE];
    fullmove[row] = fields[stored.FULLMOVE];
    move[row] = (head & stored.SQUARES) | (fields[stored.MOVE_KIND] << 12);
    score[row] = prediction.score;
    result[row] = fields[stored.RESULT];
    ply[row] = fields[stored.PLY];
    game[row] = (fields[stored.GAME_LOW] & 0xffff) | (fields[stored.GAME_HIGH] << 16);
    source[row] = fields[stored.SOURCE];
    flags[row++] = fields[stored.FLAGS];
  }
}
