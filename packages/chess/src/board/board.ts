import {
  ATTACKS,
  bishopAttacks,
  fillAttackTables,
  kingAttacks,
  knightAttacks,
  pawnAttacks,
  rookAttacks,
} from './attacks.js';
import { dropLowest, lowestBit, lowestSquare, squareHi, squareLo } from './bits.js';
import {
  ANY,
  BISHOP,
  CASTLING,
  EN_PASSANT,
  KING,
  KNIGHT,
  NO_MOVE,
  NO_PIECE,
  NO_SQUARE,
  PAWN,
  PROMOTION,
  QUEEN,
  ROOK,
  WHITE,
  castledKing,
  castledRook,
  makePiece,
  moveFrom,
  moveKind,
  movePromotion,
  moveTo,
} from './types.js';
import { SIDE_KEY, ZOBRIST, castlingKey, enPassantKey, pieceKey } from './zobrist.js';

/** The bit of `Board.castling` for a rook on each square; 0 off the back ranks. */
export const CASTLING_BITS = Int32Array.from({ length: 64 }, (_, s) => (s < 8 ? 1 << s : s >= 56 ? 1 << (s - 48) : 0));

/** Numbers kept for each move made: the move, its victim, castling, en passant, the clock and the key's halves. */
const UNDO_SIZE = 7;

/** A chess position, standard or Chess960, that changes in place. Get one from `parseFen`. */
export class Board {
  /** The piece on each square, or NO_PIECE. */
  readonly squares = new Uint8Array(64).fill(NO_PIECE);
  /** `lo` and then `hi`, so that a square picks its half without a branch. */
  private readonly halves = new Int32Array(32);
  /** Bitboards by piece, ranks 1 to 4. `makePiece(colour, ANY)` holds all of a colour's pieces. */
  readonly lo = this.halves.subarray(0, 16);
  /** The same for ranks 5 to 8. */
  readonly hi = this.halves.subarray(16);
  side = WHITE;
  /** The rooks that may still castle: bits 0 to 7 are a1 to h1, bits 8 to 15 are a8 to h8. */
  castling = 0;
  /** NO_SQUARE unless the side to move has a legal en passant capture. */
  enPassant = NO_SQUARE;
  halfmove = 0;
  fullmove = 1;
  /** The Zobrist key of pieces, side, castling and en passant. */
  keyLo = 0;
  keyHi = 0;
  private history = new Int32Array(0);
  private top = 0;

  constructor() {
    fillAttackTables();
  }

  get occupiedLo(): number {
    return this.lo[ANY] | this.lo[8 | ANY];
  }

  get occupiedHi(): number {
    return this.hi[ANY] | this.hi[8 | ANY];
  }

  /** Half-moves since the start of the game, by the move number. */
  get ply(): number {
    return 2 * Math.max(this.fullmove - 1, 0) + this.side;
  }

  king(colour: number): number {
    return lowestSquare(this.lo[makePiece(colour, KING)], this.hi[makePiece(colour, KING)]);
  }

  /** The square of the rook that may still castle on that side of the king, or NO_SQUARE. */
  castlingRook(colour: number, kingside: boolean): number {
    const belowKing = (1 << (this.king(colour) & 7)) - 1;
    const files = (this.castling >> (colour << 3)) & 0xff & (kingside ? ~belowKing : belowKing);
    return files === 0 ? NO_SQUARE : 56 * colour + lowestBit(files);
  }

  /** Empties the board. Then `put` the pieces and call `setState`. */
  clear(): void {
    for (let square = 0; square < 64; square++) this.squares[square] = NO_PIECE;
    for (let piece = 0; piece < 16; piece++) this.lo[piece] = this.hi[piece] = 0;
    this.side = this.castling = this.halfmove = this.keyLo = this.keyHi = this.top = 0;
    this.enPassant = NO_SQUARE;
    this.fullmove = 1;
  }

  /** Places a piece on an empty square. */
  put(piece: number, square: number): void {
    this.squares[square] = piece;
    this.toggle(piece, square);
  }

  /** Ends the set-up of a cleared board. The en passant square is kept only if the capture is legal. */
  setState(side: number, castling: number, enPassant: number): void {
    if (side !== this.side) this.passTurn();
    this.setCastling(castling);
    if (enPassant !== NO_SQUARE && this.canTakeEnPassant(enPassant)) this.setEnPassant(enPassant);
  }

  /** Becomes `other`, with the moves that led to it. */
  copy(other: Board): this {
    this.squares.set(other.squares);
    this.halves.set(other.halves);
    ({ side: this.side, castling: this.castling, enPassant: this.enPassant, halfmove: this.halfmove } = other);
    ({ fullmove: this.fullmove, keyLo: this.keyLo, keyHi: this.keyHi, top: this.top } = other);
    if (other.top > 0) this.history = other.history.slice();
    return this;
  }

  clone(): Board {
    return new Board().copy(this);
  }

  /** Whether `by` attacks `square` if `lo` and `hi` are the occupied squares. Pieces outside them do not attack. */
  isAttacked(square: number, by: number, lo = this.occupiedLo, hi = this.occupiedHi): boolean {
    const low = this.lo;
    const high = this.hi;
    const at = by << 3;
    const pawn = pawnAttacks(by ^ 1, square);
    const knight = knightAttacks(square);
    const king = kingAttacks(square);
    const diagonal = bishopAttacks(square, lo, hi);
    const straight = rookAttacks(square, lo, hi);
    const attackersLo =
      (ATTACKS[pawn] & low[at | PAWN]) |
      (ATTACKS[knight] & low[at | KNIGHT]) |
      (ATTACKS[king] & low[at | KING]) |
      (ATTACKS[diagonal] & (low[at | BISHOP] | low[at | QUEEN])) |
      (ATTACKS[straight] & (low[at | ROOK] | low[at | QUEEN]));
    const attackersHi =
      (ATTACKS[pawn + 1] & high[at | PAWN]) |
      (ATTACKS[knight + 1] & high[at | KNIGHT]) |
      (ATTACKS[king + 1] & high[at | KING]) |
      (ATTACKS[diagonal + 1] & (high[at | BISHOP] | high[at | QUEEN])) |
      (ATTACKS[straight + 1] & (high[at | ROOK] | high[at | QUEEN]));
    return ((attackersLo & lo) | (attackersHi & hi)) !== 0;
  }

  /** One half (0 for `lo`, 1 for `hi`) of the bitboard of `by`'s pieces that attack `square`. */
  attackers(square: number, by: number, half: number, lo: number, hi: number): number {
    const pieces = half === 0 ? this.lo : this.hi;
    const at = by << 3;
    if (pieces[at | ANY] === 0) return 0;
    const attackers =
      (ATTACKS[pawnAttacks(by ^ 1, square) + half] & pieces[at | PAWN]) |
      (ATTACKS[knightAttacks(square) + half] & pieces[at | KNIGHT]) |
      (ATTACKS[kingAttacks(square) + half] & pieces[at | KING]) |
      (ATTACKS[bishopAttacks(square, lo, hi) + half] & (pieces[at | BISHOP] | pieces[at | QUEEN])) |
      (ATTACKS[rookAttacks(square, lo, hi) + half] & (pieces[at | ROOK] | pieces[at | QUEEN]));
    return attackers & (half === 0 ? lo : hi);
  }

  inCheck(): boolean {
    return this.isAttacked(this.king(this.side), this.side ^ 1);
  }

  /** Whether the king is safe after the pawn on `from` takes en passant on `target`. */
  isSafeEnPassant(from: number, target: number): boolean {
    const lo = this.occupiedLo ^ squareLo(from) ^ squareLo(target) ^ squareLo(target ^ 8);
    const hi = this.occupiedHi ^ squareHi(from) ^ squareHi(target) ^ squareHi(target ^ 8);
    return !this.isAttacked(this.king(this.side), this.side ^ 1, lo, hi);
  }

  /** Plays a pseudo-legal move so that `unmake` can take it back. NO_MOVE passes the turn, as a null move. */
  make(move: number): void {
    if (this.top + UNDO_SIZE > this.history.length) {
      const longer = new Int32Array(2 * this.top + 256 * UNDO_SIZE);
      longer.set(this.history);
      this.history = longer;
    }
    const { history, top } = this;
    history[top] = move;
    history[top + 1] = this.squares[moveTo(move)];
    history[top + 2] = this.castling;
    history[top + 3] = this.enPassant;
    history[top + 4] = this.halfmove;
    history[top + 5] = this.keyLo;
    history[top + 6] = this.keyHi;
    this.play(move);
    this.top = top + UNDO_SIZE;
  }

  /** Plays a pseudo-legal move for good: it and all earlier moves are forgotten. */
  play(move: number): void {
    const us = this.side;
    this.top = 0;
    this.halfmove++;
    this.fullmove += us;
    this.setEnPassant(NO_SQUARE);
    this.passTurn();
    if (move === NO_MOVE) return;

    const from = moveFrom(move);
    const to = moveTo(move);
    const kind = moveKind(move);
    const piece = this.remove(from);
    if (kind === CASTLING) {
      this.put(this.remove(to), castledRook(from, to));
      this.put(piece, castledKing(from, to));
    } else {
      if (this.squares[to] !== NO_PIECE || kind === EN_PASSANT) {
        this.remove(kind === EN_PASSANT ? to ^ 8 : to);
        this.halfmove = 0;
      }
      this.put(kind === PROMOTION ? makePiece(us, movePromotion(move)) : piece, to);
    }
    if ((piece & 7) === PAWN) {
      this.halfmove = 0;
      if ((from ^ to) === 16 && this.canTakeEnPassant(to ^ 8)) this.setEnPassant(to ^ 8);
    }
    if (this.castling !== 0) {
      const lost = CASTLING_BITS[from] | CASTLING_BITS[to] | ((piece & 7) === KING ? 0xff << (us << 3) : 0);
      this.setCastling(this.castling & ~lost);
    }
  }

  /** Takes back the last `make`. */
  unmake(): void {
    const { history } = this;
    const top = (this.top -= UNDO_SIZE);
    const us = (this.side ^= 1);
    const move = history[top];
    const from = moveFrom(move);
    const to = moveTo(move);
    const kind = moveKind(move);
    if (kind === CASTLING) {
      const king = this.remove(castledKing(from, to));
      this.put(this.remove(castledRook(from, to)), to);
      this.put(king, from);
    } else if (move !== NO_MOVE) {
      const piece = this.remove(to);
      this.put(kind === PROMOTION ? makePiece(us, PAWN) : piece, from);
      if (kind === EN_PASSANT) this.put(makePiece(us ^ 1, PAWN), to ^ 8);
      else if (history[top + 1] !== NO_PIECE) this.put(history[top + 1], to);
    }
    this.fullmove -= us;
    this.castling = history[top + 2];
    this.enPassant = history[top + 3];
    this.halfmove = history[top + 4];
    this.keyLo = history[top + 5];
    this.keyHi = history[top + 6];
  }

  /** How often this position stood earlier among the moves made, looking no further back than a null move. */
  repetitions(): number {
    const { history } = this;
    const first = Math.max(0, this.top - this.halfmove * UNDO_SIZE);
    let count = 0;
    for (let at = this.top - UNDO_SIZE; at >= first && history[at] !== NO_MOVE; at -= UNDO_SIZE) {
      if (history[at + 5] === this.keyLo && history[at + 6] === this.keyHi) count++;
    }
    return count;
  }

  private canTakeEnPassant(target: number): boolean {
    // Capturers stand on rank 5 if White and on rank 4 if Black, so one half holds them.
    const half = this.side ^ 1;
    let pawns = ATTACKS[pawnAttacks(half, target) + half] & (half === 0 ? this.lo : this.hi)[this.side << 3];
    for (; pawns !== 0; pawns = dropLowest(pawns)) {
      if (this.isSafeEnPassant(32 * half + lowestBit(pawns), target)) return true;
    }
    return false;
  }

  private remove(square: number): number {
    const piece = this.squares[square];
    this.squares[square] = NO_PIECE;
    this.toggle(piece, square);
    return piece;
  }

  private toggle(piece: number, square: number): void {
    const at = ((square & 32) >> 1) | piece;
    this.halves[at] ^= 1 << square;
    this.halves[(at & ~7) | ANY] ^= 1 << square;
    this.toggleKey(pieceKey(piece, square));
  }

  private toggleKey(at: number): void {
    this.keyLo ^= ZOBRIST[at];
    this.keyHi ^= ZOBRIST[at + 1];
  }

  private passTurn(): void {
    this.side ^= 1;
    this.toggleKey(SIDE_KEY);
  }

  private setCastling(castling: number): void {
    for (let changed = castling ^ this.castling; changed !== 0; changed = dropLowest(changed)) {
      this.toggleKey(castlingKey(lowestBit(changed)));
    }
    this.castling = castling;
  }

  private setEnPassant(square: number): void {
    if (this.enPassant !== NO_SQUARE) this.toggleKey(enPassantKey(this.enPassant));
    if (square !== NO_SQUARE) this.toggleKey(enPassantKey(square));
    this.enPassant = square;
  }
}
