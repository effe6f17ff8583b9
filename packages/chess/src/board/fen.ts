import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/portable';
import { Board, CASTLING_BITS } from './board.js';
import { finishSetup } from './setup.js';
import {
  BLACK,
  KING,
  NO_PIECE,
  NO_SQUARE,
  PIECE_LETTERS,
  ROOK,
  WHITE,
  makePiece,
  parseSquare,
  squareName,
} from './types.js';

export const START_FEN = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

const SPACE = 32;
const SLASH = 47;
const ZERO = 48;
const DASH = 45;
/** By a letter's code: its piece, or NO_PIECE. */
const PIECES = new Uint8Array(128).fill(NO_PIECE);
for (const [piece, letter] of [...PIECE_LETTERS].entries()) if (letter !== ' ') PIECES[letter.charCodeAt(0)] = piece;

/** From the start of `text` to `end`. */
function placePieces(board: Board, text: string, end: number): string | undefined {
  let rank = 7;
  let file = 0;
  for (let i = 0; i <= end; i++) {
    const code = i < end ? text.charCodeAt(i) : SLASH;
    const piece = code < 128 ? PIECES[code] : NO_PIECE;
    if (piece !== NO_PIECE) {
      if (file < 8) board.put(piece, rank * 8 + file);
      file++;
    } else if (code > ZERO && code <= ZERO + 8) {
      file += code - ZERO;
    } else {
      if (code !== SLASH) return `${quote(text[i])} is not a piece`;
      if (file !== 8) return `rank ${rank + 1} has ${file} squares`;
      if ((rank === 0) !== (i === end)) return 'it does not have 8 ranks';
      rank--;
      file = 0;
    }
  }
  return undefined;
}

/** The rook that `K` or `Q` means: the outermost on that side of the king. */
function outerRook(board: Board, colour: number, kingside: boolean): number {
  for (let i = 0; i < 8; i++) {
    const square = 56 * colour + (kingside ? 7 - i : i);
    if (board.squares[square] === makePiece(colour, KING)) break;
    if (board.squares[square] === makePiece(colour, ROOK)) return square;
  }
  return NO_SQUARE;
}

/** Where each of the six fields starts and ends. Making strings of them would take as long as all the rest. */
const starts = new Int32Array(6);
const ends = new Int32Array(6);

function findFields(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; count++) {
    let end = count === 0 ? text.indexOf(' ') : at;
    if (end < 0) end = text.length;
    while (end < text.length && text.charCodeAt(end) !== SPACE) end++;
    if (count < 6) {
      starts[count] = at;
      ends[count] = end;
    }
    at = end + 1;
  }
  return count;
}

const quotedField = (text: string, field: number): string => quote(text.slice(starts[field], ends[field]));
const isDash = (text: string, field: number): boolean =>
  ends[field] - starts[field] === 1 && text.charCodeAt(starts[field]) === DASH;

function readCastling(board: Board, text: string): number | string {
  let castling = 0;
  for (let at = starts[2]; at < ends[2]; at++) {
    const code = text.charCodeAt(at);
    const colour = code < 97 ? WHITE : BLACK;
    const file = (code | 32) - 97;
    const isKingside = file === 10;
    if (at - starts[2] === 4 || !((file >= 0 && file < 8) || isKingside || file === 16))
      return `${quotedField(text, 2)} is not a set of castling rights`;
    const rook = file < 8 ? 56 * colour + file : outerRook(board, colour, isKingside);
    if (rook === NO_SQUARE) return `there is no rook for the castling right ${text[at]}`;
    castling |= CASTLING_BITS[rook];
  }
  return castling;
}

/** -1 for what is no counter. */
function counterIn(text: string, field: number): number {
  let value = 0;
  for (let at = starts[field]; at < ends[field]; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    value = 10 * value + digit;
    if (digit < 0 || digit > 9 || value > 0xffff) return -1;
  }
  return value;
}

/** Single spaces separate the fields. */
function readFields(board: Board, text: string): string | undefined {
  const fields = findFields(text);
  if (fields < 2 || fields > 6) return `it has ${fields} of 6 fields`;
  for (let field = 0; field < fields; field++) if (starts[field] === ends[field]) return 'a field is empty';
  board.clear();
  const problem = placePieces(board, text, ends[0]);
  if (problem) return problem;
  const side = ends[1] - starts[1] === 1 ? 'wbWB'.indexOf(text[starts[1]]) : -1;
  if (side < 0) return `the side to move is ${quotedField(text, 1)}, not w or b`;
  const castling = fields < 3 || isDash(text, 2) ? 0 : readCastling(board, text);
  if (typeof castling === 'string') return castling;

  let enPassant = NO_SQUARE;
  if (fields > 3 && !isDash(text, 3)) {
    if (ends[3] - starts[3] === 2) enPassant = parseSquare(text.slice(starts[3], ends[3]).toLowerCase());
    if (enPassant === NO_SQUARE) return `${quotedField(text, 3)} is not an en passant square`;
  }
  const halfmove = fields > 4 ? counterIn(text, 4) : 0;
  const fullmove = fields > 5 ? counterIn(text, 5) : 1;
  if (halfmove < 0 || fullmove < 0) return `${quotedField(text, halfmove < 0 ? 4 : 5)} is not a move counter`;
  board.halfmove = halfmove;
  board.fullmove = fullmove;
  return finishSetup(board, side & 1, castling, enPassant);
}

/** Reads FEN, X-FEN or Shredder-FEN into `board`. Fields after the second may be absent. Refuses an illegal position. */
export function parseFen(fen: string, board = new Board()): Board {
  // Nearly every FEN has tidy spaces already.
  const problem = readFields(board, fen) && readFields(board, fen.trim().replace(/\s+/g, ' '));
  if (problem) throw new IgnError('BAD_FEN', `bad FEN ${quote(fen)}: ${problem}`);
  return board;
}

function castlingText(board: Board, shredder: boolean): string {
  let text = '';
  for (let right = 0; right < 4 && board.castling !== 0; right++) {
    const colour = right >> 1;
    const kingside = (right & 1) === 0;
    const rook = board.castlingRook(colour, kingside);
    if (rook === NO_SQUARE) continue;
    const byFile = shredder || rook !== outerRook(board, colour, kingside);
    text += byFile ? 'ABCDEFGHabcdefgh'[8 * colour + (rook & 7)] : 'KQkq'[right];
  }
  return text || '-';
}

const placement = new Uint8Array(71);

/** Written as bytes, because a string that grows letter by letter costs several times as much to make and to collect. */
function placementText(board: Board): string {
  let length = 0;
  for (let rank = 7; rank >= 0; rank--) {
    let empty = 0;
    for (let square = rank * 8; square < rank * 8 + 8; square++) {
      const piece = board.squares[square];
      if (piece === NO_PIECE) {
        empty++;
      } else {
        if (empty > 0) placement[length++] = ZERO + empty;
        placement[length++] = PIECE_LETTERS.charCodeAt(piece);
        empty = 0;
      }
    }
    if (empty > 0) placement[length++] = ZERO + empty;
    if (rank > 0) placement[length++] = SLASH;
  }
  return Reflect.apply(String.fromCharCode, null, placement.subarray(0, length));
}

/** Writes X-FEN, which is plain FEN in standard chess. With `shredder`, castling rights are always files. */
export function makeFen(board: Board, { shredder = false } = {}): string {
  const pieces = placementText(board);
  const target = board.enPassant === NO_SQUARE ? '-' : squareName(board.enPassant);
  return `${pieces} ${'wb'[board.side]} ${castlingText(board, shredder)} ${target} ${board.halfmove} ${board.fullmove}`;
}

/** The back rank of Chess960 start `index` in Scharnagl's numbering. */
function backRank(index: number): string {
  if (!Number.isInteger(index) || index < 0 || index > 959) {
    throw new IgnError('BAD_ARGUMENT', `Chess960 starts are numbered 0 to 959, not ${index}`);
  }
  const knights = ['nnrkr', 'nrnkr', 'nrknr', 'nrkrn', 'rnnkr', 'rnknr', 'rnkrn', 'rknnr', 'rknrn', 'rkrnn'];
  const others = [...knights[Math.floor(index / 96)]];
  others.splice((index >> 4) % 6, 0, 'q');
  const bishops = [2 * (index & 3) + 1, 2 * ((index >> 2) & 3)];
  return Array.from({ length: 8 }, (_, file) => (bishops.includes(file) ? 'b' : others.shift())).join('');
}

/** A Chess960 start by number; 518 is standard chess. Two different numbers give double Chess960. */
export const chess960Fen = (white: number, black = white): string =>
  `${backRank(black)}/pppppppp/8/8/8/8/PPPPPPPP/${backRank(white).toUpperCase()} w KQkq - 0 1`;

/** For a net: what follows the fourth field of a FEN or an EPD line is no input of one. */
export const boardOfLine = (line: string): Board =>
  parseFen(
    line
      .trim()
      .split(/[\s;]+/, 4)
      .join(' '),
  );
