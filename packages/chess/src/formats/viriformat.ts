// Viridithas's game records: a 32-byte start, then a move and a score for each ply, then four zero bytes. Scores and
// the result are White's. The format has no mark for a missing score, so ours passes through as it is.
import { isLegal, isPseudoLegal } from '../board/rules.js';
import { CASTLING, EN_PASSANT, NORMAL, PROMOTION, WHITE, moveFrom, moveKind, moveTo } from '../board/types.js';
import { negateScore } from '../data/columns.js';
import { int32At } from '../data/packed-board.js';
import { RunScanner, type Decoder } from './binary.js';
import { ChainFollower, Output } from './chain.js';
import { Decoding, illegalMove, type Reader, type Writer } from './format.js';
import { MARLIN_BYTES as START_BYTES, readMarlinStart, writeMarlinStart } from './marlin.js';

const MAX_PLY = 0xffff;
const MAX_GAME_BYTES = START_BYTES + 4 * (MAX_PLY + 2);
const GAME_CUT_OFF = 'the game is cut off';
const KINDS = [NORMAL, EN_PASSANT, CASTLING, PROMOTION];

function fromViriMove(code: number): number {
  const kind = KINDS[code >> 14];
  return ((code & 63) << 6) | ((code >> 6) & 63) | (kind === PROMOTION ? code & 0x3000 : 0) | (kind << 14);
}

const toViriMove = (move: number): number =>
  moveFrom(move) | (moveTo(move) << 6) | (move & 0x3000) | (KINDS.indexOf(moveKind(move)) << 14);

export const decodeGame: Decoder = (bytes, at, into) => {
  const { board, out } = into;
  if (at + START_BYTES > bytes.length) return GAME_CUT_OFF;
  const result = readMarlinStart(bytes, at, board);
  if (typeof result === 'string') return result;
  for (let next = at + START_BYTES; next + 4 <= bytes.length; next += 4) {
    const entry = int32At(bytes, next);
    if (entry === 0) {
      if (next > at + START_BYTES) into.games++;
      return next + 4;
    }
    if (board.ply > MAX_PLY) return `the game goes beyond ply ${MAX_PLY}`;
    const move = fromViriMove(entry & 0xffff);
    const white = board.side === WHITE;
    const score = white ? entry >> 16 : negateScore(entry >> 16);
    const inCheck =
      next > at + START_BYTES
        ? out.addNext(board, move, score)
        : out.add(board, move, score, result, board.ply, into.games);
    if (!isPseudoLegal(board, move) || !isLegal(board, move, inCheck))
      return `${next - at} bytes into the game, ${illegalMove(move)}`;
    board.play(move);
  }
  return GAME_CUT_OFF;
};

export function looksLikeViriformat(head: Buffer): boolean {
  const trial = new Decoding();
  const end = decodeGame(head, 0, trial);
  return trial.out.rows > 1 || (typeof end === 'number' && trial.out.rows > 0);
}

export const readViriformat: Reader = async function* (reading) {
  const { input } = reading;
  const scanner = new RunScanner(reading, decodeGame);
  for (let bytes; (bytes = await input.fill(16 * MAX_GAME_BYTES)).length > 0;) {
    yield* scanner.scan(bytes, bytes.length - (input.ended ? 0 : MAX_GAME_BYTES));
  }
};

export const writeViriformat: Writer = async function* (blocks) {
  const chain = new ChainFollower();
  const output = new Output();
  let game = -1;
  for await (const block of blocks) {
    const { columns } = block;
    for (let row = 0; row < block.rows; row++) {
      const continues = chain.next(block, row, columns.game[row] !== game);
      const { side } = chain.board;
      if (!continues) {
        if (game >= 0) output.extend(4);
        const at = output.extend(START_BYTES);
        writeMarlinStart(output.bytes, at, block, row);
        game = columns.game[row];
      }
      const at = output.extend(4);
      output.bytes.writeUInt16LE(toViriMove(columns.move[row]), at);
      output.bytes.writeInt16LE(side === WHITE ? columns.score[row] : negateScore(columns.score[row]), at + 2);
    }
    yield output.take();
  }
  if (game >= 0) yield Buffer.alloc(4);
};
