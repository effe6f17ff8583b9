// The sums of a position's active rows. Each view keeps them for the last position that it saw, and adds and takes
// away only the rows by which the next one differs.

constexpr int kHalves = 2 * kLanes;

struct RowSums {
  explicit RowSums(int width) : values(width) {}

  IGN_INLINE void add(const NnuePlan& plan, const EvaluationTable& table, size_t row, int16_t sign) {
    const int width = plan.width, outputBuckets = plan.hasPsqt ? plan.outputBuckets : 0;
    const int16_t* weights = &table.rows[row * width];
    int16_t* const to = values.data();
    for (int i = 0; i < width; i += kHalves) store(to + i, load<Halves>(to + i) + load<Halves>(weights + i) * sign);
    for (int i = 0; i < outputBuckets; i++) psqt[i] += sign * table.psqt[row * outputBuckets + i];
  }

  std::vector<int16_t> values;
  int32_t psqt[32] = {};
};

// With sums for every king bucket, so that a king which returns to one needs no refresh.
class PieceSums {
 public:
  explicit PieceSums(const EvaluationNet& net) : net_(net) {
    const std::vector<int32_t>& masks = net.plan.anchorMasks;
    for (int view = 0; view < 128; view++) {
      int first = view & 64;
      while (net.anchorRows[first] != net.anchorRows[view] || masks[first] != masks[view]) first++;
      slotOf_[view] = first < view ? slotOf_[first] : slots_.size();
      if (first < view) continue;
      slots_.push_back({RowSums(net.plan.width)});
      std::copy_n(net.bias.data(), net.plan.width, slots_.back().sums.values.data());
    }
    for (int i = 0; i < 32; i++) inputPieces_[i >> 4] |= (net.plan.planes[i] >= 0) << (i & 15);
  }

  const RowSums& update(int view, const uint64_t* pieces) {
    const int colour = view >> 6, mask = net_.plan.anchorMasks[view];
    Slot& slot = slots_[slotOf_[view]];
    // Listing the pieces that moved first spares a branch, hard to predict, on each that did not.
    unsigned moved = 0;
    for (int piece = 0; piece < 16; piece++) moved |= (pieces[piece] != slot.pieces[piece]) << piece;
    for (moved &= inputPieces_[colour]; moved; moved &= moved - 1) {
      const int piece = __builtin_ctz(moved),
                plane = net_.anchorRows[view] + 64 * net_.plan.planes[16 * colour + piece];
      for (uint64_t squares = pieces[piece] ^ slot.pieces[piece]; squares; squares &= squares - 1) {
        const int square = __builtin_ctzll(squares);
        slot.sums.add(net_.plan, net_.tables[0], plane + (square ^ mask), 2 * (pieces[piece] >> square & 1) - 1);
      }
      slot.pieces[piece] = pieces[piece];
    }
    return slot.sums;
  }

 private:
  struct Slot {
    RowSums sums;
    uint64_t pieces[16] = {};
  };

  const EvaluationNet& net_;
  std::vector<Slot> slots_;
  uint8_t slotOf_[128];
  unsigned inputPieces_[2] = {};
};

// One colour's sums over threats or pawn pairs. The table itself says which squares a piece can relate to.
class RelationSums {
 public:
  RelationSums(const EvaluationNet& net, int number)
      : plan_(net.plan),
        relation_(net.plan.relations[number]),
        table_(net.tables[number + 1]),
        sums_(plan_.width),
        marks_(relation_.rows) {
    for (int entry = 0; entry < kRelationEntries; entry++) {
      if (relation_.rowOf[entry] >= 0) partners_[entry / 4096 / 12][entry / 64 % 64] |= 1ull << entry % 64;
    }
  }

  const RowSums& update(int view, const uint64_t* pieces) {
    previous_.swap(active_);
    findRows(view, pieces);
    for (const int row : active_) {
      if (marks_[row] == absent) sums_.add(plan_, table_, row, 1);
      marks_[row] = kept;
    }
    for (const int row : previous_) {
      if (marks_[row] != summed) continue;
      sums_.add(plan_, table_, row, -1);
      marks_[row] = absent;
    }
    for (const int row : active_) marks_[row] = summed;
    return sums_;
  }

 private:
  enum Mark : uint8_t { absent, summed, kept };

  static bool isBlocked(int from, int to, uint64_t occupied) {
    const int files = std::abs(to % 8 - from % 8), ranks = std::abs(to / 8 - from / 8);
    if (files * ranks == 2 || from == to) return false;
    const int step = (to - from) / std::max(files, ranks);
    for (int square = from + step; step > 0 ? square < to : square > to; square += step) {
      if (occupied >> square & 1) return true;
    }
    return false;
  }

  void findRows(int view, const uint64_t* pieces) {
    int seen[64];
    uint64_t occupied = 0;
    for (int piece = 0; piece < 12; piece++) {
      for (uint64_t left = pieces[8 * (piece / 6 ^ view >> 6) + piece % 6]; left; left &= left - 1) {
        const int square = __builtin_ctzll(left) ^ relation_.masks[view];
        seen[square] = piece;
        occupied |= 1ull << square;
      }
    }
    active_.clear();
    for (uint64_t left = occupied; left; left &= left - 1) {
      const int from = __builtin_ctzll(left);
      for (uint64_t others = partners_[seen[from]][from] & occupied; others; others &= others - 1) {
        const int to = __builtin_ctzll(others);
        const int row = relation_.rowOf[((12 * seen[from] + seen[to]) * 64 + from) * 64 + to];
        if (row >= 0 && (relation_.isPawnPairs || !isBlocked(from, to, occupied))) active_.push_back(row);
      }
    }
  }

  const NnuePlan& plan_;
  const NnueRelation& relation_;
  const EvaluationTable& table_;
  RowSums sums_;
  std::vector<Mark> marks_;
  std::vector<int32_t> active_, previous_;
  uint64_t partners_[12][64] = {};
};
