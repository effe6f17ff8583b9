// Chains and chunks are cut where Stockfish's converter cuts them, so the bytes are the same.
import { IgnError } from '@ign-train/base';
import { countBelow, popCount } from '../board/bits.js';
import { CASTLING_BITS, type Board } from '../board/board.js';
import { ANY, BLACK, KING, NO_PIECE, makePiece, moveFrom, pieceColour, pieceType } from '../board/types.js';
import type { ChessBlock } from '../data/columns.js';
import { Targets, choiceBits, toInt16, toStemMove, zigzag } from './binpack-moves.js';
import { BLACK_KING_TO_MOVE, CASTLING_ROOK, CHUNK_MARK, PASSED_PAWN, STEM_BYTES } from './binpack-read.js';
import { ChainFollower, Output, requireStandardCastling } from './chain.js';
import type { Writer } from './format.js';

const CHUNK_BYTES = 1 << 20;
const MAX_PLY = 0x3fff;

function stemNibble(board: Board, square: number): number {
  const piece = board.squares[square];
  if ((square ^ 8) === board.enPassant) return PASSED_PAWN;
  if ((board.castling & CASTLING_BITS[square]) !== 0) return CASTLING_ROOK + pieceColour(piece);
  if (piece === makePiece(BLACK, KING) && board.side === BLACK) return BLACK_KING_TO_MOVE;
  return 2 * pieceType(piece) + pieceColour(piece);
}

class ChunkWriter extends Output {
  private readonly targets = new Targets();
  private stemAt = 0;
  private records = 0;
  private freeBits = 0;
  private score = 0;

  addStem(board: Board, { columns }: ChessBlock, row: number): void {
    requireStandardCastling(board, '.binpack');
    if (columns.ply[row] > MAX_PLY) {
      throw new IgnError('CANNOT_STORE', `.binpack cannot store ply ${columns.ply[row]}; its limit is ${MAX_PLY}`);
    }
    const at = (this.stemAt = this.extend(STEM_BYTES));
    const { bytes } = this;
    bytes.writeInt32BE(board.occupiedHi, at);
    bytes.writeInt32BE(board.occupiedLo, at + 4);
    for (let square = 0, n = 0; square < 64; square++) {
      if (board.squares[square] !== NO_PIECE) bytes[at + 8 + (n >> 1)] |= stemNibble(board, square) << (4 * (n++ & 1));
    }
    bytes.writeUInt16BE(toStemMove(columns.move[row]), at + 24);
    bytes.writeUInt16BE(zigzag((this.score = columns.score[row])), at + 26);
    bytes.writeUInt16BE(columns.ply[row] | (zigzag(columns.result[row]) << 14), at + 28);
    bytes[at + 31] = board.halfmove;
    this.records = this.freeBits = 0;
  }

  addMove(board: Board, move: number, score: number): void {
    const lo = board.lo[makePiece(board.side, ANY)];
    const hi = board.hi[makePiece(board.side, ANY)];
    this.addBits(countBelow(lo, hi, moveFrom(move)), choiceBits(popCount(lo) + popCount(hi)));
    const choices = this.targets.find(board, moveFrom(move));
    this.addBits(this.targets.choice(board, move), choiceBits(choices));
    let rest = zigzag(toInt16(score + this.score));
    for (; rest >= 16; rest >>= 4) this.addBits(16 | (rest & 15), 5);
    this.addBits(rest, 5);
    this.score = score;
    this.bytes.writeUInt16BE(++this.records, this.stemAt + 32);
  }

  takeChunk(): Buffer {
    const header = Buffer.alloc(8, CHUNK_MARK);
    header.writeUInt32LE(this.length, 4);
    return Buffer.concat([header, this.take()]);
  }

  private addBits(value: number, count: number): void {
    if (count > this.freeBits) {
      count -= this.freeBits;
      this.bytes[this.length - 1] |= value >> count;
      this.extend(1);
      this.freeBits = 8;
    }
    this.freeBits -= count;
    this.bytes[this.length - 1] |= value << this.freeBits;
  }
}

export const writeBinpack: Writer = async function* (blocks) {
  const chain = new ChainFollower();
  const chunk = new ChunkWriter();
  for await (const block of blocks) {
    for (let row = 0; row < block.rows; row++) {
      if (chain.next(block, row, false)) {
        chunk.addMove(chain.board, block.columns.move[row], block.columns.score[row]);
      } else {
        if (chunk.length >= CHUNK_BYTES) yield chunk.takeChunk();
        chunk.addStem(chain.board, block, row);
      }
    }
  }
  if (chunk.length > 0) yield chunk.takeChunk();
};
