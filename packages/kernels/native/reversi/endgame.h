// The exact value of an ending, asked only as "is it above alpha?". A result above alpha is a lower bound, any other an
// upper one. `odd` holds the quadrants with an odd number of empty squares, as the last move in a region is worth having.

class Endgame {
  // Up to here, sorting the moves costs more than it saves.
  static constexpr int kUnsortedEmpties = 5;
  // Up to here, positions go into a table of their own that fits the cache.
  static constexpr int kSmallEmpties = 8;
  // From here the net orders the moves.
  static constexpr int kGuidedEmpties = 13;
  static constexpr int kLost = -66;

 public:
  Endgame(PatternEvaluator& evaluator, Midgame& midgame) : evaluator_(evaluator), midgame_(midgame), small_(13), large_(19) {}

  int bound(ReversiBoard board, int alpha) {
    midgame_.removeDeadline();
    uint64_t odd = 0;
    for (uint64_t left = emptySquares(board); left; left &= left - 1) odd ^= kRays.quadrants[firstSquare(left)];
    return any<kUnsortedEmpties>(board, alpha, countSquares(emptySquares(board)), odd);
  }

 private:
  template <int kMost>
  IGN_INLINE int any(ReversiBoard board, int alpha, int empties, uint64_t odd) {
    if (empties > kUnsortedEmpties) return sorted(board, alpha, empties, odd, legalMoves(board));
    if constexpr (kMost == 0) return finalScore(board);
    else return empties == kMost ? unsorted<kMost>(board, alpha, odd) : any<kMost - 1>(board, alpha, empties, odd);
  }

  static IGN_INLINE int lastSquare(ReversiBoard board, int alpha) {
    const int square = firstSquare(emptySquares(board)), lead = 2 * countSquares(board.mover) - 63;
    if (const uint64_t flipped = flips(board, square)) return lead + 1 + 2 * countSquares(flipped);
    const int unplayed = lead > 0 ? lead + 1 : lead - 1;
    if (unplayed <= alpha) return unplayed;
    const uint64_t flipped = flips(afterPass(board), square);
    return flipped ? lead - 1 - 2 * countSquares(flipped) : unplayed;
  }

  // What the mover can reach at most, if that is no more than alpha.
  static IGN_INLINE int ceiling(ReversiBoard board, int alpha, int empties) {
    if (alpha < 2 * empties - 6 || 64 - 2 * countSquares(board.other) > alpha) return 65;
    return 64 - 2 * countSquares(stableOthers(board));
  }

  template <int kEmpties>
  static int unsorted(ReversiBoard board, int alpha, uint64_t odd) {
    if constexpr (kEmpties == 1) return lastSquare(board, alpha);
    else {
      if constexpr (kEmpties >= 4) {
        if (const int most = ceiling(board, alpha, kEmpties); most <= alpha) return most;
      }
      uint64_t moves = legalMoves(board);
      if (!moves) return legalMoves(afterPass(board)) ? -unsorted<kEmpties>(afterPass(board), ~alpha, odd) : finalScore(board);
      int best = kLost;
      do {
        uint64_t choice = moves;
        if constexpr (kEmpties > 2) {
          choice = choice & odd ? choice & odd : choice;
          choice = choice & kCorners ? choice & kCorners : choice;
        }
        const int square = firstSquare(choice);
        moves ^= uint64_t(1) << square;
        const ReversiBoard child = afterMove(board, square, flips(board, square));
        best = std::max(best, -unsorted<kEmpties - 1>(child, ~alpha, odd ^ kRays.quadrants[square]));
      } while (moves && best <= alpha);
      return best;
    }
  }

  int sorted(ReversiBoard board, int alpha, int empties, uint64_t odd, uint64_t moves) {
    if (!moves) {
      const uint64_t replies = legalMoves(afterPass(board));
      return replies ? -sorted(afterPass(board), ~alpha, empties, odd, replies) : finalScore(board);
    }
    if (const int most = ceiling(board, alpha, empties); most <= alpha) return most;
    int best = kLost, bestMove = 0;
    const auto search = [&](int square, uint64_t flipped) {
      const ReversiBoard child = afterMove(board, square, flipped);
      const uint64_t childOdd = odd ^ kRays.quadrants[square];
      const int score = empties - 1 == kUnsortedEmpties ? -unsorted<kUnsortedEmpties>(child, ~alpha, childOdd)
                                                        : -sorted(child, ~alpha, empties - 1, childOdd, legalMoves(child));
      bestMove = score > best ? square : bestMove;
      best = std::max(best, score);
    };

    BoundTable& table = empties > kSmallEmpties ? large_ : small_;
    const BoundTable::Entry known = table.find(board, empties);
    if (known.lower > alpha) return known.lower;
    if (known.upper <= alpha) return known.upper;
    const int first = moves & (moves - 1) ? known.move : firstSquare(moves);
    if (first != BoundTable::kNoMove) {
      search(first, flips(board, first));
      moves ^= uint64_t(1) << first;
    }
    if (best <= alpha && moves) {
      MoveList list;
      if (empties >= kGuidedEmpties && evaluator_.hasPatterns()) listByValue(board, empties, moves, list);
      else listByReplies(board, empties, odd, moves, list);
      while (!list.isEmpty() && best <= alpha) {
        const int square = list.takeCheapest();
        search(square, list.flipped(square));
      }
    }
    table.keep(known, alpha, alpha + 1, best, bestMove);
    return best;
  }

  // Moves that leave the fewest replies come first.
  IGN_INLINE int costOfReplies(ReversiBoard child, int empties) const {
    if (empties - 1 > kSmallEmpties) __builtin_prefetch(&large_.placeOf(child));
    const uint64_t replies = legalMoves(child);
    const int frontier = countSquares(besideAny(child.other) & emptySquares(child));
    return 12 * countSquares(replies) + 10 * countSquares(replies & kCorners) + 3 * frontier;
  }

  IGN_INLINE void listByReplies(ReversiBoard board, int empties, uint64_t odd, uint64_t moves, MoveList& list) const {
    for (; moves; moves &= moves - 1) {
      const int square = firstSquare(moves);
      const uint64_t flipped = flips(board, square);
      const int cost = costOfReplies(afterMove(board, square, flipped), empties);
      list.add(square, flipped, cost + kSquareCosts[square] - 4 * int(odd >> square & 1));
    }
  }

  __attribute__((noinline)) void listByValue(ReversiBoard board, int empties, uint64_t moves, MoveList& list) {
    PatternCodes codes;
    evaluator_.read(board, codes);
    const int depth = std::max(0, (empties - 15) / 3);
    for (; moves; moves &= moves - 1) {
      const int square = firstSquare(moves);
      const uint64_t flipped = flips(board, square);
      const int cost = costOfReplies(afterMove(board, square, flipped), empties);
      list.add(square, flipped, 20 * cost + midgame_.reply(board, codes, square, flipped, depth));
    }
  }

  PatternEvaluator& evaluator_;
  Midgame& midgame_;
  BoundTable small_, large_;
};
