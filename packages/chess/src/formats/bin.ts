// Stockfish's .bin: 40-byte records. The position is a bit stream that fills each byte from the low end.
import { Board } from '../board/board.js';
import { finishSetup } from '../board/setup.js';
import { BLACK, KING, NO_PIECE, NO_SQUARE, WHITE, makePiece, pieceType } from '../board/types.js';
import { loadRow } from '../data/columns.js';
import { looksFixed, readFixed, type Decoder } from './binary.js';
import { requireStandardCastling } from './chain.js';
import { moveProblem, type Encoder, type Reader } from './format.js';

const RECORD_BYTES = 40;
/** K, Q, k and q as bits of `Board.castling`. */
const RIGHTS = [0x80, 0x01, 0x8000, 0x0100];

class Bits {
  bit = 0;

  constructor(
    private readonly bytes: Buffer,
    private readonly at: number,
  ) {}

  /** Up to 8 bits. */
  read(count: number): number {
    const at = this.at + Math.min(this.bit >> 3, RECORD_BYTES - 2);
    const value = ((this.bytes[at] | (this.bytes[at + 1] << 8)) >> (this.bit & 7)) & ((1 << count) - 1);
    this.bit += count;
    return value;
  }

  write(value: number, count: number): void {
    const shifted = (value & ((1 << count) - 1)) << (this.bit & 7);
    this.bytes[this.at + (this.bit >> 3)] |= shifted;
    this.bytes[this.at + (this.bit >> 3) + 1] |= shifted >> 8;
    this.bit += count;
  }
}

function readPosition(bits: Bits, board: Board): string | undefined {
  board.clear();
  const side = bits.read(1);
  const kings = [bits.read(6), bits.read(6)];
  if (kings[WHITE] === kings[BLACK]) return 'both kings stand on one square';
  board.put(makePiece(WHITE, KING), kings[WHITE]);
  board.put(makePiece(BLACK, KING), kings[BLACK]);
  for (let i = 0; i < 64; i++) {
    if (board.squares[i ^ 56] !== NO_PIECE || bits.read(1) === 0) continue;
    const piece = bits.read(4);
    if (pieceType(piece) >= KING) return `there is no piece of type ${pieceType(piece)}`;
    board.put(piece, i ^ 56);
  }
  let castling = 0;
  for (const right of RIGHTS) castling |= bits.read(1) * right;
  const enPassant = bits.read(1) === 1 ? bits.read(6) : NO_SQUARE;
  board.halfmove = bits.read(6);
  board.fullmove = bits.read(8) | (bits.read(8) << 8);
  board.halfmove |= bits.read(1) << 6;
  return finishSetup(board, side, castling, enPassant);
}

function writePosition(bits: Bits, board: Board): void {
  bits.write(board.side, 1);
  bits.write(board.king(WHITE), 6);
  bits.write(board.king(BLACK), 6);
  for (let i = 0; i < 64; i++) {
    const piece = board.squares[i ^ 56];
    if (piece === NO_PIECE) bits.bit++;
    else if (pieceType(piece) !== KING) bits.write(1 | (piece << 1), 5);
  }
  for (const right of RIGHTS) bits.write((board.castling & right) === 0 ? 0 : 1, 1);
  if (board.enPassant === NO_SQUARE) bits.bit++;
  else bits.write(1 | (board.enPassant << 1), 7);
  bits.write(board.halfmove, 6);
  bits.write(board.fullmove, 8);
  bits.write(board.fullmove >> 8, 8);
  bits.write(board.halfmove >> 6, 1);
}

const decodeRecord: Decoder = (bytes, at, { board, out }) => {
  const move = bytes.readUInt16LE(at + 34);
  const result = bytes.readInt8(at + 38);
  const problem = readPosition(new Bits(bytes, at), board) ?? moveProblem(board, move);
  if (problem) return problem;
  if (Math.abs(result) > 1) return `the result is ${result}, not 1, 0 or -1`;
  out.add(board, move, bytes.readInt16LE(at + 32), result, bytes.readUInt16LE(at + 36), 0);
  return at + RECORD_BYTES;
};

export const looksLikeBin = (head: Buffer): boolean => looksFixed(head, RECORD_BYTES, decodeRecord);

export const readBin: Reader = (reading) => readFixed(reading, RECORD_BYTES, decodeRecord);

export const encodeBin: Encoder = (block, rows) => {
  const board = new Board();
  const { score, move, ply, result } = block.columns;
  const bytes = Buffer.alloc(rows.length * RECORD_BYTES);
  for (let n = 0, at = 0; n < rows.length; n++, at += RECORD_BYTES) {
    const row = rows[n];
    requireStandardCastling(loadRow(block, row, board), '.bin');
    writePosition(new Bits(bytes, at), board);
    bytes.writeInt16LE(score[row], at + 32);
    bytes.writeUInt16LE(move[row], at + 34);
    bytes.writeUInt16LE(ply[row], at + 36);
    bytes[at + 38] = result[row];
    bytes[at + 39] = 0xff;
  }
  return bytes;
};
