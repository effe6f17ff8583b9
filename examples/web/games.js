// The two games as the page needs them. A square is a number, a1 = 0 to h8 = 63.
import * as chess from '@ign-train/chess/web';
import * as reversi from '@ign-train/reversi/web';

const GLYPHS = Object.fromEntries([...'PNBRQKpnbrqk'].map((letter, i) => [letter, '♙♘♗♖♕♔♟♞♝♜♛♚'[i]]));

export const nameOf = (square) => `${'abcdefgh'[square % 8]}${(square >> 3) + 1}`;

export class Chess {
  board = chess.parseFen(chess.START_FEN);
  /** White sits at the bottom. */
  flip = 56;

  get position() {
    return chess.makeFen(this.board);
  }

  get isBlackToMove() {
    return this.board.side === 1;
  }

  /** From the top left. */
  glyphs() {
    const letters = this.position.split(' ')[0].replace(/\d/g, (count) => ' '.repeat(count));
    return [...letters.replaceAll('/', '')].map((letter) => GLYPHS[letter] ?? '');
  }

  /** Each move's name, which is the squares to click. The page promotes to a queen. */
  moves() {
    if (this.board.halfmove >= 100 || this.board.repetitions() >= 2) return [];
    return chess.listMoves(this.board).map((move) => chess.makeUciMove(move));
  }

  play(name) {
    this.board.make(chess.parseUciMove(this.board, name));
  }
}

export class Reversi {
  board = reversi.Board.start;
  flip = 0;

  get position() {
    return this.board.toString();
  }

  get isBlackToMove() {
    return this.position.endsWith('X');
  }

  glyphs() {
    return [...this.position.slice(0, 64)].map((letter) => ({ X: '●', O: '○' })[letter] ?? '');
  }

  moves() {
    return this.board.moves().map(nameOf);
  }

  play(name) {
    const next = this.board.play(reversi.parseSquare(name));
    this.board = next.nextTurn() ?? next;
  }
}
