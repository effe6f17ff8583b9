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

function placePieces(board: Board, text: string): string | undefined {
  let rank = 7;
  let file = 0;
  for (let i = 0; i <= text.length; i++) {
    const letter = i < text.length ? text[i] : '/';
    if (letter === '/') {
      if (file !== 8) return `rank ${rank + 1} has ${file} squares`;
      if ((rank === 0) !== (i === text.length)) return 'it does not have 8 ranks';
      rank--;
      file = 0;
    } else if (letter >= '1' && letter <= '8') {
      file += letter.charCodeAt(0) - 48;
    } else {
      const piece = PIECE_LETTERS.indexOf(letter);
      if (piece < 0) return `${quote(letter)} is not a piece`;
      if (file < 8) board.put(piece, rank * 8 + file);
      file++;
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

function readFields(board: Board, fields: string[]): string | undefined {
  const [pieces, side, rights = '-', target = '-', halfmove = '0', fullmove = '1'] = fields;
  if (fields.length < 2 || fields.length > 6) return `it has ${fields.length} of 6 fields`;
  board.clear();
  const problem = placePieces(board, pieces);
  if (problem) return problem;
  if (!/^[wb]$/i.test(side)) return `the side to move is ${quote(side)}, not w or b`;

  if (!/^(-|[KQA-H]{1,4})$/i.test(rights)) return `${quote(rights)} is not a set of castling rights`;
  let castling = 0;
  for (const letter of rights === '-' ? '' : rights) {
    const colour = letter < 'a' ? WHITE : BLACK;
    const file = (letter.charCodeAt(0) | 32) - 97;
    const rook = file < 8 ? 56 * colour + file : outerRook(board, colour, letter === 'K' || letter === 'k');
    if (rook === NO_SQUARE) return `there is no rook for the castling right ${letter}`;
    castling |= CASTLING_BITS[rook];
  }

  const enPassant = target.length === 2 ? parseSquare(target.toLowerCase()) : NO_SQUARE;
  if (enPassant === NO_SQUARE && target !== '-') return `${quote(target)} is not an en passant square`;
  for (const counter of [halfmove, fullmove]) {
    if (!/^\d+$/.test(counter) || Number(counter) > 0xffff) return `${quote(counter)} is not a move counter`;
  }
  board.halfmove = Number(halfmove) | 0;
  board.fullmove = Number(fullmove) | 0;
  return finishSetup(board, side === 'w' || side === 'W' ? WHITE : BLACK, castling, enPassant);
}

/** Reads FEN, X-FEN or Shredder-FEN into `board`. Fields after the second may be absent. Refuses an illegal position. */
export function parseFen(fen: string, board = new Board()): Board {
  const problem = readFields(board, fen.trim().split(/\s+/));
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
const SLASH = '/'.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);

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
