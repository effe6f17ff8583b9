// Reversi's moves on bitboards. A vector holds the four directions: along a rank, a diagonal, a file and the other diagonal.

typedef uint64_t Directions __attribute__((vector_size(32)));

constexpr uint64_t kInnerFiles = 0x7E7E7E7E7E7E7E7E, kCorners = 0x8100000000000081;
constexpr uint64_t kFileA = 0x0101010101010101, kFileH = kFileA << 7, kOuterRanks = 0xFF000000000000FF;

struct Rays {
  // By square: the squares on the way to each edge, toward higher bits and toward lower ones.
  alignas(64) uint64_t up[64][4], down[64][4];
  uint64_t neighbours[64], quadrants[64];
};

constexpr Rays makeRays() {
  Rays rays{};
  const int files[4] = {1, -1, 0, 1}, ranks[4] = {0, 1, 1, 1};
  for (int square = 0; square < 64; square++) {
    rays.quadrants[square] = uint64_t(0x0F0F0F0F) << (square & 36);
    for (int direction = 0; direction < 4; direction++) {
      for (int steps = -7; steps <= 7; steps++) {
        const int file = square % 8 + steps * files[direction], rank = square / 8 + steps * ranks[direction];
        if (steps == 0 || file < 0 || file > 7 || rank < 0 || rank > 7) continue;
        const uint64_t bit = uint64_t(1) << (8 * rank + file);
        (steps > 0 ? rays.up : rays.down)[square][direction] |= bit;
        if (steps * steps == 1) rays.neighbours[square] |= bit;
      }
    }
  }
  return rays;
}

constexpr Rays kRays = makeRays();

IGN_INLINE int countSquares(uint64_t squares) { return __builtin_popcountll(squares); }
IGN_INLINE int firstSquare(uint64_t squares) { return __builtin_ctzll(squares); }
IGN_INLINE uint64_t emptySquares(ReversiBoard board) { return ~(board.mover | board.other); }
IGN_INLINE ReversiBoard afterPass(ReversiBoard board) { return {board.other, board.mover}; }

IGN_INLINE ReversiBoard afterMove(ReversiBoard board, int square, uint64_t flipped) {
  return {board.other ^ flipped, board.mover | flipped | uint64_t(1) << square};
}

IGN_INLINE uint64_t inAnyDirection(const Directions& squares) {
#if IGN_VECTOR_BYTES > 16
  const __m128i half = _mm256_castsi256_si128((__m256i)squares) | _mm256_extracti128_si256((__m256i)squares, 1);
  return uint64_t(_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half)));
#else
  return squares[0] | squares[1] | squares[2] | squares[3];
#endif
}

IGN_INLINE uint64_t legalMoves(ReversiBoard board) {
  const Directions step = {1, 7, 8, 9}, twice = step + step;
  const Directions inner = Directions{kInnerFiles, kInnerFiles, ~uint64_t(0), kInnerFiles} & board.other;
  const Directions mover = Directions{} + board.mover;
  const Directions pairsUp = inner & (inner << step), pairsDown = pairsUp >> step;
  Directions up = inner & (mover << step), down = inner & (mover >> step);
  up |= inner & (up << step);
  down |= inner & (down >> step);
  for (int round = 0; round < 2; round++) {
    up |= pairsUp & (up << twice);
    down |= pairsDown & (down >> twice);
  }
  return inAnyDirection((up << step) | (down >> step)) & emptySquares(board);
}

IGN_INLINE uint64_t flips(ReversiBoard board, int square) {
  const Directions step = {1, 7, 8, 9};
  Directions up, down;
  __builtin_memcpy(&up, kRays.up[square], sizeof up);
  __builtin_memcpy(&down, kRays.down[square], sizeof down);
  // Upward, the lowest square of a ray that the other side does not hold ends the run.
  const Directions stops = up & ~board.other;
  const Directions closer = stops & -stops & board.mover;
  const Directions runsUp = (closer - 1) & up & (Directions)(closer != 0);
  // Downward, the highest such square is spread over all that lies beyond it.
  Directions beyond = down & ~board.other;
  beyond |= beyond >> step;
  beyond |= beyond >> 2 * step;
  beyond |= beyond >> 4 * step;
  const Directions run = down & ~beyond;
  return inAnyDirection(runsUp | (run & (Directions)(((run >> step) & down & board.mover) != 0)));
}

// The mover's lead in a finished game. Empty squares count for the winner.
IGN_INLINE int finalScore(ReversiBoard board) {
  const int mover = countSquares(board.mover), other = countSquares(board.other);
  return mover > other ? 64 - 2 * other : mover < other ? 2 * mover - 64 : 0;
}

// Some of the other side's pieces that can never be flipped: in each direction, the line is full or a neighbour is safe.
IGN_INLINE uint64_t stableOthers(ReversiBoard board) {
  constexpr uint64_t kSides = kFileA | kFileH, kBorder = kSides | kOuterRanks;
  const Directions step = {1, 7, 8, 9};
  // The squares that a step up, or down, can reach without leaving the board.
  Directions canRise = {~kFileA, ~kFileH, ~uint64_t(0), ~kFileA}, canFall = {~kFileH, ~kFileA, ~uint64_t(0), ~kFileH};
  Directions above = Directions{} + emptySquares(board), below = above;
  for (int round = 0; round < 3; round++) {
    const Directions stride = step << round;
    above |= canRise & (above << stride);
    below |= canFall & (below >> stride);
    canRise &= canRise << stride;
    canFall &= canFall >> stride;
  }
  const Directions exposed = (above | below) & ~Directions{kSides, kBorder, kOuterRanks, kBorder};
  for (uint64_t stable = 0;;) {
    const Directions known = Directions{} + stable;
    const uint64_t more = board.other & ~inAnyDirection(exposed & ~(known << step) & ~(known >> step));
    if (more == stable) return stable;
    stable = more;
  }
}

IGN_INLINE uint64_t besideAny(uint64_t squares) {
  const uint64_t rank = squares | (squares << 1 & ~kFileA) | (squares >> 1 & ~kFileH);
  return rank | rank << 8 | rank >> 8;
}
