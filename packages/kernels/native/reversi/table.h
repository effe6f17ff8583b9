// Bounds and best moves that were found before. An entry holds its whole position, and its bounds serve only a search
// of the same depth, so the table saves time and never changes a value.

class BoundTable {
 public:
  static constexpr int kNoMove = 64, kNoBound = 30000;

  struct Entry {
    ReversiBoard board;
    int16_t lower, upper;
    uint8_t depth, move;
    // So that none lies across two cache lines.
    uint64_t padding = 0;
  };

  explicit BoundTable(int bits) : entries_(size_t(1) << bits), shift_(64 - bits) {}

  IGN_INLINE Entry& placeOf(ReversiBoard board) const {
    const uint64_t mixed = board.mover * 0x9E3779B97F4A7C15 ^ board.other;
    return entries_[(mixed ^ mixed >> 31) * 0xD6E8FEB86659FD93 >> shift_];
  }

  IGN_INLINE Entry find(ReversiBoard board, int depth) const {
    const Entry& entry = placeOf(board);
    const bool isSame = entry.board.mover == board.mover && entry.board.other == board.other;
    if (isSame && entry.depth == depth) return entry;
    return {board, -kNoBound, kNoBound, uint8_t(depth), uint8_t(isSame ? entry.move : kNoMove)};
  }

  IGN_INLINE void keep(Entry entry, int alpha, int beta, int best, int move) {
    if (best > alpha) entry.lower = int16_t(best);
    if (best < beta) entry.upper = int16_t(best);
    entry.move = uint8_t(move);
    placeOf(entry.board) = entry;
  }

 private:
  Buffer<Entry> entries_;
  const int shift_;
};

// Moves that are taken out by rising cost, which must lie within ±2^24.
class MoveList {
 public:
  IGN_INLINE void add(int square, uint64_t flipped, int cost) {
    keys_[size_++] = 64 * cost + square;
    flipped_[square] = flipped;
  }

  bool isEmpty() const { return size_ == 0; }
  uint64_t flipped(int square) const { return flipped_[square]; }

  IGN_INLINE int takeCheapest() {
    int cheapest = keys_[--size_];
    for (int i = 0; i < size_; i++) {
      const int key = keys_[i];
      keys_[i] = key > cheapest ? key : cheapest;
      cheapest = key > cheapest ? cheapest : key;
    }
    return cheapest & 63;
  }

 private:
  int size_ = 0, keys_[64];
  uint64_t flipped_[64];
};

// Corners first, and the squares that give them away last.
constexpr uint8_t kSquareCosts[64] = {
    0, 12, 6, 7, 7, 6, 12, 0, 12, 16, 10, 9, 9, 10, 16, 12, 6,  10, 7,  8, 8, 7,  10, 6,  7, 9,  8, 8, 8, 8, 9,  7,
    7, 9,  8, 8, 8, 8, 9,  7, 6,  10, 7,  8, 8, 7,  10, 6,  12, 16, 10, 9, 9, 10, 16, 12, 0, 12, 6, 7, 7, 6, 12, 0};
