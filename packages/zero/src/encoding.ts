// How a position, a move and a score look to a net. It always sees the board from the side to move, as if that were White.
import {
  BLACK,
  KNIGHT,
  MAX_MOVES,
  moveFrom,
  moveKind,
  movePromotion,
  moveTo,
  NO_PIECE,
  pieceColour,
  pieceType,
  PROMOTION,
  QUEEN,
  squareName,
  type Board,
} from '@ign-train/chess/portable';

/** 12 planes of 64 squares: the mover's pawns to king, then the other side's. */
export const INPUTS = 768;
export const MOVES = 1968;
/** A value from -1 to 1 is the hyperbolic tangent of centipawns over this. */
const CENTIPAWN_SCALE = 600;
const MAX_VALUE = 0.9999;

export interface MoveSlot {
  from: number;
  to: number;
  /** A piece type, or 0 for none. */
  promotion: number;
}

function listSlots(): MoveSlot[] {
  const slots: MoveSlot[] = [];
  for (let from = 0; from < 64; from++) {
    for (let to = 0; to < 64; to++) {
      const files = Math.abs((to & 7) - (from & 7));
      const ranks = Math.abs((to >> 3) - (from >> 3));
      if (from === to || !(files * ranks === 0 || files === ranks || files * ranks === 2)) continue;
      const mayPromote = ranks === 1 && files <= 1 && (to < 8 || to >= 56);
      slots.push({ from, to, promotion: 0 });
      for (let promotion = KNIGHT; mayPromote && promotion <= QUEEN; promotion++) slots.push({ from, to, promotion });
    }
  }
  return slots;
}

/** Every queen's and knight's move by origin and then target, each followed by its promotions from knight to queen. */
export const moveSlots: readonly MoveSlot[] = listSlots();

/** The moves of the policy in UCI notation, for White. Castling is the king taking its rook. */
export const POLICY_MOVES: readonly string[] = moveSlots.map(
  ({ from, to, promotion }) => squareName(from) + squareName(to) + ' nbrq'[promotion].trim(),
);

const firstSlot = new Uint16Array(64 * 64);
moveSlots.forEach(({ from, to, promotion }, slot) => (firstSlot[64 * from + to] = slot - promotion));

/** What every square is XORed with: Black's board is turned over, and a mirrored one swaps its wings. */
export const orientation = (side: number, mirrored = false): number => (side === BLACK ? 56 : 0) ^ (mirrored ? 7 : 0);

/** A legal move's place in the policy. */
export function moveIndex(move: number, orient: number): number {
  const promotion = moveKind(move) === PROMOTION ? movePromotion(move) : 0;
  return firstSlot[64 * (moveFrom(move) ^ orient) + (moveTo(move) ^ orient)] + promotion;
}

/** Sets the inputs from `at` on, which must be 0 so far. */
export function encodeBoard({ squares, side }: Board, orient: number, inputs: Float32Array, at = 0): void {
  for (let square = 0; square < 64; square++) {
    const piece = squares[square];
    if (piece === NO_PIECE) continue;
    const plane = pieceType(piece) + (pieceColour(piece) === side ? 0 : 6);
    inputs[at + 64 * plane + (square ^ orient)] = 1;
  }
}

/** What a net is shown of a position. */
export interface Encoding {
  size: number;
  /** As `encodeBoard`. */
  encode(board: Board, orient: number, inputs: Float32Array, at: number): void;
}

export const PIECES: Encoding = { size: INPUTS, encode: encodeBoard };

export const toValue = (centipawns: number): number => Math.tanh(centipawns / CENTIPAWN_SCALE);

export function toCentipawns(value: number): number {
  return Math.round(CENTIPAWN_SCALE * Math.atanh(Math.max(-MAX_VALUE, Math.min(MAX_VALUE, value)))) || 0;
}

/** Turns the first `count` logits into probabilities, in place. */
export function softmax(values: Float64Array, count: number): void {
  let highest = -Infinity;
  let total = 0;
  for (let i = 0; i < count; i++) highest = Math.max(highest, values[i]);
  for (let i = 0; i < count; i++) total += values[i] = Math.exp(values[i] - highest);
  for (let i = 0; i < count; i++) values[i] /= total;
}

const priors = new Float64Array(MAX_MOVES);

/** The probability of each of `side`'s moves. The next call overwrites them. */
export function priorsOf(policy: Float32Array, moves: readonly number[], side: number): Float64Array {
  const orient = orientation(side);
  for (let i = 0; i < moves.length; i++) priors[i] = policy[moveIndex(moves[i], orient)];
  softmax(priors, moves.length);
  return priors;
}
