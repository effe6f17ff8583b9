// A principal-variation search to a fixed depth, with no selective pruning. Values are in 1/128.

class Midgame {
  typedef std::chrono::steady_clock Clock;
  static constexpr int kInfinite = 65 * 128, kMaxEvaluation = 63 * 128, kNodesBetweenClocks = 32;

 public:
  explicit Midgame(PatternEvaluator& evaluator) : evaluator_(evaluator), table_(15) {}

  double value(ReversiBoard board, int depth, int alpha, int beta, double milliseconds) {
    isTimed_ = milliseconds < 1e9;
    isStopped_ = false;
    if (isTimed_) deadline_ = Clock::now() + std::chrono::microseconds(int64_t(1000 * std::max(0.0, milliseconds)));
    PatternCodes codes;
    evaluator_.read(board, codes);
    const int found = depth ? node(board, codes, depth, alpha, beta) : leaf(board, codes);
    return isStopped_ ? NAN : found;
  }

  // The worth of a move to the side that then has to answer it, searched `depth` further.
  IGN_INLINE int reply(ReversiBoard board, const PatternCodes& codes, int square, uint64_t flipped, int depth, int alpha = -kInfinite,
                       int beta = kInfinite) {
    PatternCodes after;
    evaluator_.play(codes, square, flipped, after);
    const ReversiBoard child = afterMove(board, square, flipped);
    return depth ? node(child, after, depth, alpha, beta) : leaf(child, after);
  }

  void removeDeadline() { isTimed_ = isStopped_ = false; }

 private:
  IGN_INLINE int leaf(ReversiBoard board, const PatternCodes& codes) {
    if (!emptySquares(board) || !board.mover) return 128 * finalScore(board);
    return clamp(evaluator_.value(board, codes), -kMaxEvaluation, kMaxEvaluation);
  }

  int node(ReversiBoard board, const PatternCodes& codes, int depth, int alpha, int beta) {
    const uint64_t moves = legalMoves(board);
    if (moves) return depth == 1 ? lastMove(board, codes, moves, beta) : inner(board, codes, moves, depth, alpha, beta);
    if (!legalMoves(afterPass(board))) return 128 * finalScore(board);
    PatternCodes passed;
    for (int i = 0; i < PatternCodes::kVectors; i++) {
      passed.mover[i] = codes.other[i];
      passed.other[i] = codes.mover[i];
    }
    return -node(afterPass(board), passed, depth, -beta, -alpha);
  }

  // A move that was best at this ply a moment ago is likely to be so again.
  IGN_INLINE uint32_t* lastBest(ReversiBoard board) { return lastBest_[countSquares(emptySquares(board))]; }
  IGN_INLINE int staleness(const uint32_t* times, int square) const { return int(std::min<uint32_t>(time_ - times[square], 1 << 20)); }

  int lastMove(ReversiBoard board, const PatternCodes& codes, uint64_t moves, int beta) {
    uint32_t* times = lastBest(board);
    MoveList list;
    for (; moves; moves &= moves - 1) list.add(firstSquare(moves), 0, staleness(times, firstSquare(moves)));
    int best = -kInfinite, bestMove = 0;
    while (!list.isEmpty() && best < beta) {
      const int square = list.takeCheapest();
      const int value = -reply(board, codes, square, flips(board, square), 0);
      if (value > best) {
        best = value;
        bestMove = square;
      }
    }
    times[bestMove] = ++time_;
    return best;
  }

  int inner(ReversiBoard board, const PatternCodes& codes, uint64_t moves, int depth, int alpha, int beta) {
    if (isTimed_ && ++nodes_ % kNodesBetweenClocks == 0 && Clock::now() > deadline_) isStopped_ = true;
    const BoundTable::Entry known = table_.find(board, depth);
    if (known.lower >= beta || known.lower == known.upper) return known.lower;
    if (known.upper <= alpha) return known.upper;

    uint32_t* times = lastBest(board);
    int best = -kInfinite, bestMove = 0;
    const auto search = [&](int square, uint64_t flipped) {
      const int floor = std::max(alpha, best);
      const bool scouts = best > -kInfinite && depth > 2 && beta > floor + 1;
      int value = scouts ? -reply(board, codes, square, flipped, depth - 1, -floor - 1, -floor) : 0;
      if (!scouts || (value > floor && value < beta)) value = -reply(board, codes, square, flipped, depth - 1, -beta, -floor);
      if (value <= best) return;
      best = value;
      bestMove = square;
    };
    if (known.move != BoundTable::kNoMove) {
      search(known.move, flips(board, known.move));
      moves ^= uint64_t(1) << known.move;
    }
    MoveList list;
    for (; moves && best < beta; moves &= moves - 1) {
      const int square = firstSquare(moves);
      const uint64_t flipped = flips(board, square);
      list.add(square, flipped, depth > 2 ? reply(board, codes, square, flipped, depth > 5 ? depth / 2 - 2 : 0) : staleness(times, square));
    }
    while (!list.isEmpty() && best < beta && !isStopped_) {
      const int square = list.takeCheapest();
      search(square, list.flipped(square));
    }
    if (isStopped_) return 0;
    if (best > alpha) times[bestMove] = ++time_;
    table_.keep(known, alpha, beta, best, bestMove);
    return best;
  }

  PatternEvaluator& evaluator_;
  BoundTable table_;
  uint32_t lastBest_[64][64] = {}, time_ = 0, nodes_ = 0;
  bool isTimed_ = false, isStopped_ = false;
  Clock::time_point deadline_;
};
