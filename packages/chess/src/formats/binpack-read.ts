// Stockfish's .binpack: chunks of chains. A chain is one full record, the stem, and then a move and a score for each ply.
import { nativeBinpackDecoder, type BinpackDecoder } from '@ign-train/kernels/internal';
import { dropLowest, lowestBit, popCount } from '../board/bits.js';
import { CASTLING_BITS, type Board } from '../board/board.js';
import { canCastle, isLegal } from '../board/rules.js';
import { finishSetup } from '../board/setup.js';
import {
  ANY,
  BLACK,
  CASTLING,
  EN_PASSANT,
  KING,
  NO_MOVE,
  NO_SQUARE,
  PAWN,
  ROOK,
  WHITE,
  makePiece,
  moveKind,
  moveTo,
} from '../board/types.js';
import { packedPieceCount } from '../data/packed-board.js';
import { RunScanner, type Decoder } from './binary.js';
import { Targets, choiceBits, fromStemMove, nthSquare, toInt16, unzigzag } from './binpack-moves.js';
import { illegalMove, moveProblem, type Reader } from './format.js';

export const CHUNK_MARK = 'BINP';
export const STEM_BYTES = 34;
export const PASSED_PAWN = 12;
/** White's; Black's is one more. */
export const CASTLING_ROOK = 13;
export const BLACK_KING_TO_MOVE = 15;
const MAX_CHUNK_BYTES = 100 << 20;
const CHAIN_CUT_OFF = 'the chain is cut off';

function readStemBoard(bytes: Buffer, at: number, board: Board): string | undefined {
  const pieces = packedPieceCount(bytes, at);
  if (pieces < 2 || pieces > 32) return `the board has ${pieces} pieces`;
  board.clear();
  let side = WHITE;
  let castling = 0;
  let enPassant = NO_SQUARE;
  for (let half = 0, n = 0; half < 2; half++) {
    for (let bits = bytes.readInt32BE(at + 4 - 4 * half); bits !== 0; bits = dropLowest(bits), n++) {
      const square = 32 * half + lowestBit(bits);
      const nibble = (bytes[at + 8 + (n >> 1)] >> (4 * (n & 1))) & 15;
      if (nibble < PASSED_PAWN) {
        board.put(makePiece(nibble & 1, nibble >> 1), square);
      } else if (nibble === PASSED_PAWN) {
        board.put(makePiece(half, PAWN), square);
        enPassant = square ^ 8;
      } else if (nibble === BLACK_KING_TO_MOVE) {
        board.put(makePiece(BLACK, KING), square);
        side = BLACK;
      } else {
        const colour = nibble - CASTLING_ROOK;
        if (square !== 56 * colour && square !== 56 * colour + 7) return 'a rook may castle, but is not in its corner';
        board.put(makePiece(colour, ROOK), square);
        castling |= CASTLING_BITS[square];
      }
    }
  }
  return finishSetup(board, side, castling, enPassant);
}

/** At least 25 bits from `bit` on, the first as the highest. Past the end it reads zeros. */
function bitsFrom(bytes: Buffer, bit: number): number {
  const at = bit >>> 3;
  if (at + 4 > bytes.length) return Buffer.concat([bytes.subarray(at)], 4).readInt32BE() << (bit & 7);
  return ((bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]) << (bit & 7);
}

const highBits = (bits: number, count: number): number => (bits >>> 1) >> (31 - count);

/** In 32 bits that start with a score, the flags that say that another group follows. */
const GROUP_FLAGS = 0x84210000;

const targets = new Targets();

export const decodeChain: Decoder = (bytes, at, { board, out }) => {
  if (at + STEM_BYTES > bytes.length) return CHAIN_CUT_OFF;
  let move = fromStemMove(bytes.readUInt16BE(at + 24));
  const problem = readStemBoard(bytes, at, board) ?? moveProblem(board, move);
  if (problem) return problem;
  let score = unzigzag(bytes.readUInt16BE(at + 26));
  const result = unzigzag(bytes[at + 28] >> 6);
  let ply = bytes.readUInt16BE(at + 28) & 0x3fff;
  const count = bytes.readUInt16BE(at + 32);
  if (result < -1) return 'the result is not a win, a draw or a loss';
  if (move === NO_MOVE && count > 0) return 'a chain goes on from a record without a move';
  board.halfmove = bytes.readUInt16BE(at + 30);
  board.fullmove = (ply >> 1) + 1;
  out.add(board, move, score, result, ply, out.rows + 1);

  let bit = 8 * (at + STEM_BYTES);
  for (let record = 1; record <= count; record++) {
    board.play(move);
    const lo = board.lo[makePiece(board.side, ANY)];
    const hi = board.hi[makePiece(board.side, ANY)];
    const pieces = popCount(lo) + popCount(hi);
    const pieceBits = choiceBits(pieces);
    const indices = bitsFrom(bytes, bit);
    const piece = highBits(indices, pieceBits);
    if (piece >= pieces) return `record ${record + 1} of the chain moves a piece that is not there`;
    const from = nthSquare(lo, hi, piece);
    const choices = targets.find(board, from);
    const targetBits = choiceBits(choices);
    const choice = highBits(indices << pieceBits, targetBits);
    bit += pieceBits + targetBits;

    const groups = bitsFrom(bytes, bit);
    const scoreBits = Math.clz32(~groups & GROUP_FLAGS) + 5;
    if (scoreBits > 20) return `record ${record + 1} of the chain has a score of more than 16 bits`;
    const used = groups & ~(-1 >>> scoreBits);
    const difference = ((used >> 27) & 15) | ((used >> 18) & 0xf0) | ((used >> 9) & 0xf00) | (used & 0xf000);
    bit += scoreBits;
    if (bit > 8 * bytes.length) return CHAIN_CUT_OFF;
    if (choice >= choices) return `record ${record + 1} of the chain has an impossible move`;

    move = targets.move(board, from, choice);
    score = toInt16(unzigzag(difference) - score);
    board.fullmove = (++ply >> 1) + 1;
    const inCheck = out.addNext(board, move, score);
    let legal;
    if (moveKind(move) === CASTLING) legal = canCastle(board, from, moveTo(move));
    else if (moveKind(move) === EN_PASSANT) legal = board.isSafeEnPassant(from, moveTo(move));
    else legal = isLegal(board, move, inCheck);
    if (!legal) return `in record ${record + 1} of the chain, ${illegalMove(move)}`;
  }
  return (bit + 7) >>> 3;
};

/** Takes the sound chains natively where it can, and gives the same rows and the same faults as `decodeChain`. */
export const chainDecoder =
  (native: BinpackDecoder | undefined): Decoder =>
  (bytes, at, into) => {
    const { out, blockRows } = into;
    const end = native?.(bytes, out.room, { at, rows: out.rows, enoughRows: blockRows });
    if (!end || end.at === at) return decodeChain(bytes, at, into);
    out.rows = end.rows;
    return end.at;
  };

let fastest: Decoder | undefined;
export const decodeChains: Decoder = (...call) => (fastest ??= chainDecoder(nativeBinpackDecoder()))(...call);

export const looksLikeBinpack = (head: Buffer): boolean => head.toString('latin1', 0, 4) === CHUNK_MARK;

export const readBinpack: Reader = async function* (reading) {
  const { input } = reading;
  const scanner = new RunScanner(reading, decodeChains);
  for (let head; (head = await input.fill(8)).length > 0;) {
    const size = head.length >= 8 && looksLikeBinpack(head) ? head.readUInt32LE(4) : -1;
    if (size < 0 || size > MAX_CHUNK_BYTES) {
      scanner.report(
        input.offset,
        size < 0
          ? 'a chunk should start here, with "BINP" and its size'
          : `a chunk of ${size} bytes is over the limit of 100 MiB`,
      );
      const next = head.indexOf(CHUNK_MARK, 1);
      input.skip(next > 0 ? next : Math.max(1, head.length - 3));
      continue;
    }
    input.skip(8);
    const payload = (await input.fill(size)).subarray(0, size);
    yield* scanner.scan(payload, payload.length);
    if (payload.length < size)
      scanner.report(input.offset, `the chunk is cut off: ${size - payload.length} bytes are missing`);
  }
};
