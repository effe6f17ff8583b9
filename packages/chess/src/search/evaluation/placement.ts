// What a piece is worth on each square, from a few rules of thumb. Nothing here was fitted to games.
import { BISHOP, KNIGHT, PAWN, QUEEN, ROOK, WHITE, pieceColour, pieceType } from '../../board/types.js';

/** A middlegame and an endgame value in one integer, so that one addition adds both. */
export const tapered = (middlegame: number, endgame: number): number => middlegame + endgame * 0x10000;
export const middlegamePart = (value: number): number => (value << 16) >> 16;
export const endgamePart = (value: number): number => (value + 0x8000) >> 16;

/** From 0 on the edge to 3 in the middle. */
const fromEdge = (line: number): number => Math.min(line, 7 - line);
/** From 0 in a corner to 6 in the centre. */
export const centrality = (square: number): number => fromEdge(square & 7) + fromEdge(square >> 3);

const KING_FILES = [20, 30, 15, -10, 0, -5, 35, 20];

/** `square` is seen from the piece's own side. */
function worth(type: number, square: number): number {
  const file = square & 7;
  const rank = square >> 3;
  const centre = centrality(square);
  switch (type) {
    case PAWN:
      return tapered(80 + [0, 0, 4, 10][fromEdge(file)] * Math.min(rank - 1, 3), 100 + 4 * (rank - 1));
    case KNIGHT:
      return tapered(290 + 10 * centre + 3 * Math.min(rank, 5), 280 + 8 * centre);
    case BISHOP:
      return tapered(325 + 4 * centre - (rank === 0 ? 12 : 0), 305 + 4 * centre);
    case ROOK:
      return tapered(465 + 4 * fromEdge(file) + (rank === 6 ? 20 : 0), 540 + (rank === 6 ? 15 : 0));
    case QUEEN:
      return tapered(970 + 2 * centre, 960 + 7 * centre);
    default:
      return tapered(KING_FILES[file] - 25 * Math.min(rank, 4), 11 * centre);
  }
}

/** Tapered values for the piece's owner, at `64 * piece + square`. */
export const PLACEMENT = Int32Array.from({ length: 16 * 64 }, (_, at) =>
  worth(pieceType(at >> 6), pieceColour(at >> 6) === WHITE ? at & 63 : (at & 63) ^ 56),
);
