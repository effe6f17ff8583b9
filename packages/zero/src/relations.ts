// What `zero-wdl` sees beyond the pieces. Who attacks what takes a few microseconds to work out, while a small net needs
// more games than we have to learn it square by square. Nothing here says what a piece or a square is worth.
import {
  ATTACKS,
  dropLowest,
  lowestBit,
  BISHOP,
  bishopAttacks,
  KING,
  kingAttacks,
  KNIGHT,
  knightAttacks,
  NO_PIECE,
  NO_SQUARE,
  PAWN,
  pawnAttacks,
  pieceColour,
  pieceType,
  QUEEN,
  ROOK,
  rookAttacks,
  WHITE,
  type Board,
} from '@ign-train/chess/portable';
import { encodeBoard, type Encoding } from './encoding.js';

/** By type of piece. Attackers are told apart as pawns, minor pieces, rooks, queens and kings. */
const CLASS = Uint8Array.of(0, 1, 1, 2, 3, 4);
const CLASSES = 5;

// Planes of 64 squares, after the 12 of the pieces. Pins and attacks through a piece do not count. A square's helpers are
// the mover's attackers of it, less one unless a piece of the mover stands there.
/** At 2 × class + helped: its least enemy attacker is of that class. */
const DANGER = 12;
/** The enemy attacks it with more pieces than there are helpers. */
const OUTNUMBERED = DANGER + 2 * CLASSES;
/** Both sides attack it. */
const CONTESTED = OUTNUMBERED + 1;
/** A pawn, knight, bishop or rook of the mover would give check from it. */
const CHECKS = CONTESTED + 1;
/** Such a piece would attack another that is undefended or of a greater class. */
const THREATS = CHECKS + 4;
/** The first input that belongs to no square. */
export const FACTS = 64 * (THREATS + 4);

// Each side has these facts, the mover first.
/** 1 for the file of each rook that may castle. */
const CASTLING_FILES = 0;
/** Of P N B R Q. */
const PIECE_COUNTS = CASTLING_FILES + 8;
/** The empty squares that each P N B R Q K attacks, summed by type. */
const MOBILITY = PIECE_COUNTS + 5;
/** Their count on each of the side's second to seventh ranks. */
const PASSED_PAWNS = MOBILITY + 6;
/** Enemy attacks around the king: where the king alone defends, and elsewhere. */
const KING_RING = PASSED_PAWNS + 6;
/** At 10 × type + 2 × class + defended: the count of P N B R Q whose least attacker is of that class. */
const ATTACKED = KING_RING + 2;
const SIDE_FACTS = ATTACKED + 5 * CLASSES * 2;
const EN_PASSANT_FILES = FACTS + 2 * SIDE_FACTS;
const IN_CHECK = EN_PASSANT_FILES + 8;

// Counts are scaled to about 1, like the other inputs.
const PER_PIECE = 1 / 4;
const PER_MOVE = 1 / 16;
const PER_RING_SQUARE = 1 / 4;

/** At 64 × colour + square: how many of that colour's pieces attack it, and the first class among them. */
const attackers = new Uint8Array(128);
const least = new Uint8Array(128);
const reached = new Uint8Array(32);

function append(slot: number, count: number): number {
  for (let half = 0; half < 2; half++)
    for (let bits = ATTACKS[slot + half]; bits !== 0; bits = dropLowest(bits))
      reached[count++] = 32 * half + lowestBit(bits);
  return count;
}

/** Fills `reached` with the squares that such a piece would attack from `square`, and gives their number. */
function reach(board: Board, colour: number, type: number, square: number): number {
  if (type === PAWN) return append(pawnAttacks(colour, square), 0);
  if (type === KNIGHT) return append(knightAttacks(square), 0);
  if (type === KING) return append(kingAttacks(square), 0);
  const { occupiedLo: lo, occupiedHi: hi } = board;
  const diagonal = type === ROOK ? 0 : append(bishopAttacks(square, lo, hi), 0);
  return type === BISHOP ? diagonal : append(rookAttacks(square, lo, hi), diagonal);
}

function isPassed({ squares }: Board, square: number): boolean {
  const step = pieceColour(squares[square]) === WHITE ? 8 : -8;
  const enemy = squares[square] ^ 8;
  const left = (square & 7) === 0 ? 0 : 1;
  const right = (square & 7) === 7 ? 0 : 1;
  for (let ahead = square + step; ahead >= 8 && ahead < 56; ahead += step)
    if (squares[ahead - left] === enemy || squares[ahead] === enemy || squares[ahead + right] === enemy) return false;
  return true;
}

const factsOf = (board: Board, colour: number): number => FACTS + (colour === board.side ? 0 : SIDE_FACTS);

/** Fills `attackers` and `least`, and sets the facts that each piece gives by itself. */
function surveyPieces(board: Board, inputs: Float32Array, at: number): void {
  const { squares } = board;
  attackers.fill(0);
  least.fill(CLASSES);
  for (let square = 0; square < 64; square++) {
    if (squares[square] === NO_PIECE) continue;
    const colour = pieceColour(squares[square]);
    const type = pieceType(squares[square]);
    const facts = at + factsOf(board, colour);
    let free = 0;
    for (let i = reach(board, colour, type, square) - 1; i >= 0; i--) {
      const target = 64 * colour + reached[i];
      attackers[target]++;
      least[target] = Math.min(least[target], CLASS[type]);
      if (squares[reached[i]] === NO_PIECE) free++;
    }
    inputs[facts + MOBILITY + type] += free * PER_MOVE;
    if (type !== KING) inputs[facts + PIECE_COUNTS + type] += PER_PIECE;
    if (type === PAWN && isPassed(board, square)) inputs[facts + PASSED_PAWNS + ((square >> 3) ^ (7 * colour)) - 1]++;
  }
}

/** What the mover risks on each square that the other side attacks. */
function markDangers({ squares, side }: Board, orient: number, inputs: Float32Array, at: number): void {
  for (let square = 0; square < 64; square++) {
    const theirs = 64 * (side ^ 1) + square;
    if (attackers[theirs] === 0) continue;
    const ours = attackers[64 * side + square];
    // A piece that has yet to go there is one of the attackers, and cannot defend itself.
    const isThere = squares[square] !== NO_PIECE && pieceColour(squares[square]) === side;
    const helpers = isThere ? ours : ours - 1;
    const place = at + (square ^ orient);
    inputs[place + 64 * (DANGER + 2 * least[theirs] + (helpers > 0 ? 1 : 0))] = 1;
    if (attackers[theirs] > helpers) inputs[place + 64 * OUTNUMBERED] = 1;
    if (ours > 0) inputs[place + 64 * CONTESTED] = 1;
  }
}

/** The squares from which a pawn, knight, bishop or rook of the mover would check, or threaten the piece on `target`. */
function markApproaches(board: Board, target: number, orient: number, inputs: Float32Array, at: number): void {
  const them = board.side ^ 1;
  const victim = pieceType(board.squares[target]);
  const isLoose = attackers[64 * them + target] === 0;
  for (let type = PAWN; type <= ROOK && (isLoose || CLASS[type] < CLASS[victim]); type++) {
    const plane = at + 64 * ((victim === KING ? CHECKS : THREATS) + type);
    for (let i = reach(board, them, type, target) - 1; i >= 0; i--) inputs[plane + (reached[i] ^ orient)] = 1;
  }
}

function markTargets(board: Board, orient: number, inputs: Float32Array, at: number): void {
  for (let square = 0; square < 64; square++) {
    const piece = board.squares[square];
    if (piece === NO_PIECE) continue;
    const colour = pieceColour(piece);
    const enemy = 64 * (colour ^ 1) + square;
    if (colour !== board.side) markApproaches(board, square, orient, inputs, at);
    if (attackers[enemy] === 0) continue;
    const kind = 2 * (CLASSES * pieceType(piece) + least[enemy]) + (attackers[64 * colour + square] > 0 ? 1 : 0);
    inputs[at + (pieceType(piece) <= QUEEN ? factsOf(board, colour) + ATTACKED + kind : IN_CHECK)]++;
  }
}

function markKing(board: Board, colour: number, orient: number, inputs: Float32Array, at: number): void {
  const facts = at + factsOf(board, colour);
  for (let files = (board.castling >> (8 * colour)) & 0xff; files !== 0; files = dropLowest(files))
    inputs[facts + CASTLING_FILES + (lowestBit(files) ^ (orient & 7))] = 1;
  for (let i = reach(board, colour, KING, board.king(colour)) - 1; i >= 0; i--) {
    const isGuarded = attackers[64 * colour + reached[i]] > 1;
    inputs[facts + KING_RING + (isGuarded ? 1 : 0)] += PER_RING_SQUARE * attackers[64 * (colour ^ 1) + reached[i]];
  }
}

/** Begins with the 768 inputs of the pieces. */
export const RELATIONS: Encoding = {
  size: IN_CHECK + 1,
  encode(board, orient, inputs, at) {
    encodeBoard(board, orient, inputs, at);
    surveyPieces(board, inputs, at);
    markDangers(board, orient, inputs, at);
    markTargets(board, orient, inputs, at);
    for (let colour = 0; colour < 2; colour++) markKing(board, colour, orient, inputs, at);
    if (board.enPassant !== NO_SQUARE) inputs[at + EN_PASSANT_FILES + ((board.enPassant ^ orient) & 7)] = 1;
  },
};
